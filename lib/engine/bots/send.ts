import type { IncomingHttpHeaders } from "node:http";
import { attempt } from "@/lib/engine/providers/attempt";
import { BOT_PROVIDER } from "@/lib/engine/providers/catalogue";
import { scrub } from "@/lib/engine/providers/classify";
import { type CallOptions, type FaultKind, ProviderError } from "@/lib/engine/providers/contract";
import { limited, throwTransportFailure } from "@/lib/engine/providers/transport";
import { waitHint } from "@/lib/engine/providers/wait-hint";
import { outboundDispatcher } from "@/lib/platform/outbound";
import { credentialsIn } from "./credentials";
import type { BotRequest } from "./request";
import type { Bot } from "./store";

export interface BotResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** The body as it arrived, each piece with its time since the request. */
  chunks: { text: string; atMs: number }[];
  text: string;
}

const LONGEST_QUOTE = 300;

/** Makes one request, and follows no redirect. Throws a `ProviderError` unless a whole response arrives. */
export function send(bot: Bot, request: BotRequest, options: CallOptions): Promise<BotResponse> {
  const { origin } = new URL(bot.file.url);
  const { pathname, search } = new URL(request.url);
  const service = { provider: { ...BOT_PROVIDER, label: "The bot" }, baseUrl: origin, apiKey: bot.key };
  return attempt(service, options, async (signal, keepWaiting) => {
    const dispatcher = await outboundDispatcher();
    const started = performance.now();
    const { statusCode, headers, body } = await dispatcher
      .request({
        origin,
        path: pathname + search,
        method: request.method,
        headers: request.headers,
        body: request.body,
        signal,
        headersTimeout: 0,
        bodyTimeout: 0,
      })
      .catch(throwTransportFailure);
    const decoder = new TextDecoder(/charset="?([\w-]+)/i.exec(String(headers["content-type"]))?.[1]);
    const chunks: BotResponse["chunks"] = [];
    for await (const bytes of limited(body)) {
      keepWaiting();
      chunks.push({ text: decoder.decode(bytes, { stream: true }), atMs: Math.round(performance.now() - started) });
    }
    return { status: statusCode, headers, chunks, text: chunks.map(({ text }) => text).join("") };
  });
}

/** The key, and any credential that was typed into the file in its place. */
export function secretsOf({ file, key }: Bot): string[] {
  const typed = credentialsIn(file).map((value) => value.replace(/^(Bearer|Basic|Token) /i, ""));
  return key ? [key, ...typed] : typed;
}

export const withoutSecrets = (text: string, secrets: string[]) =>
  secrets.reduce((clean, apiKey) => scrub(clean, { apiKey }), text);

/** The start of something that the bot said, for an error message. */
export const quote = (bot: Bot, text: string) =>
  withoutSecrets(text, secretsOf(bot))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, LONGEST_QUOTE);

function faultOf(status: number, midConversation: boolean): [FaultKind, code: string] {
  if (status < 400) return ["account", "redirect"];
  if (status === 401 || status === 403) return ["account", "bot_key"];
  if (status === 402) return ["account", "quota"];
  if (status === 429) return ["rate_limit", "rate_limit"];
  if (status === 408 || status === 409 || status >= 500) return ["transient", "server"];
  if (![404, 405, 410].includes(status)) return ["request", "bot_request"];
  // A bot that has restarted no longer knows the conversation, and the next try begins a new one.
  return midConversation ? ["transient", "server"] : ["account", "bot_address"];
}

export function requireSuccess(bot: Bot, { status, headers, text }: BotResponse, midConversation: boolean): void {
  if (status >= 200 && status < 300) return;
  const [kind, code] = faultOf(status, midConversation);
  const reason = quote(bot, code === "redirect" ? `it redirects to ${headers.location}` : text) || "no reason given";
  throw new ProviderError(kind, code, `The bot answered with HTTP ${status}: ${reason}`, {
    retryAfterMs: waitHint(headers, ""),
  });
}
