import { type FaultKind, ProviderError } from "@/lib/engine/providers/contract";
import { isErrorMessage } from "@/lib/scoring/answers/error-message";
import { finishFromReason } from "@/lib/scoring/answers/finish-reason";
import type { Finish, Json } from "@/lib/scoring/chat";
import { type Body, isEndMark, readBody } from "./events";
import { fieldsOf } from "./fields";
import { find, type Match } from "./paths";
import { asText } from "./placeholders";
import { type BotResponse, quote, secretsOf, withoutSecrets } from "./send";
import type { Bot } from "./store";

export interface BotReply {
  text: string;
  finish: Finish;
  sources: string[];
  /** The id that the bot issued, where its file says that it does. */
  conversation: string | undefined;
  firstWordMs: number;
  lastWordMs: number;
}

const MOST_SOURCES = 20;
const LONGEST_SOURCE = 4000;
const FIELDS_NAMED = 20;
/** A shorter key, such as "test", is no secret, and cutting it out would change what the bot said. */
const SHORTEST_SECRET = 8;

/** Where back ends usually report a failure. If it went unseen, the words before it would be scored as a whole reply. */
const USUAL_ERRORS = ["error: $", "$.error", "$[?@.type=='error' || @.event=='error']"];

const isText = (value: Json) => typeof value === "string" || typeof value === "number";
const hasText = (value: Json) => isText(value) && value !== "";
const isPresent = (value: Json) => Boolean(value) && (typeof value !== "object" || Object.keys(value ?? {}).length > 0);
const isStream = ({ format }: Body) => format === "sse" || format === "jsonl";

function fail(kind: FaultKind, code: string, message: string): never {
  throw new ProviderError(kind, code, message);
}

/** A reply that has other fields is unlikely to have this one on a second try. One that has nothing may. */
function failToFind(bot: Bot, body: Body, response: BotResponse, what: string): never {
  const paths = fieldsOf(body).map(({ path }) => path);
  const named = withoutSecrets(paths.slice(0, FIELDS_NAMED).join(", "), secretsOf(bot));
  const shape = paths.length > 0 && body.format !== "text" ? `has the fields ${named}` : null;
  const message = `${what} The reply ${shape ?? `is ${quote(bot, response.text) || "empty"}`}`;
  return fail(shape && !isErrorMessage(response.text) ? "request" : "transient", "bot_path", message);
}

/** With no path, the reply is plain text, and is taken as it came. JSON is never taken for that. */
function plainText(body: Body, response: BotResponse): Match[] {
  const events = body.events.filter(({ name }) => name === null || name === "message");
  const labelledJson = String(response.headers["content-type"]).includes("json");
  const structured = events.length > 0 && events.every(({ value }) => typeof value === "object");
  if (structured && (isStream(body) || labelledJson)) return [];
  if (body.format === "text") return response.chunks.map(({ text, atMs }) => ({ value: text, place: 0, atMs }));
  return events.map(({ text, value, atMs }, place) => ({ value: labelledJson ? value : text, place, atMs }));
}

function answerIn({ file }: Bot, body: Body, response: BotResponse): Match[] {
  const wholeText = body.format === "text" && file.reply?.includes("$");
  if (!file.reply || wholeText) return plainText(body, response);
  const parts = find(file.reply, body.events, hasText);
  const replacement = find(file.replace, body.events, isText).at(-1);
  return replacement ? [replacement, ...parts.filter(({ place }) => place > replacement.place)] : parts;
}

function requireWhole(bot: Bot, body: Body): void {
  const { file } = bot;
  const [error] = find(file.error ?? USUAL_ERRORS, body.events, isPresent);
  if (error) fail("transient", "error_in_200", `The bot reported an error: ${quote(bot, asText(error.value))}`);
  if (!isStream(body)) return;
  const ofWords = body.format === "sse" && (file.reply ?? ["$"]).every((path) => path.endsWith("$"));
  if (!ofWords && body.events.some(({ text, value }) => value === text && text.trimStart().startsWith("{"))) {
    fail("transient", "malformed", "The bot sent JSON that is broken or cut short.");
  }
  if (file.end && find(file.end, body.events, () => true).length === 0) {
    fail("transient", "connection", `The bot's stream stopped before its end (${file.end.join(" or ")}).`);
  }
}

function sourcesIn({ file }: Bot, body: Body): string[] {
  const found = find(file.sources, body.events, isPresent).flatMap(({ value }) => value);
  return [...new Set(found.filter(isPresent).map(asText))].slice(0, MOST_SOURCES);
}

function finishIn({ file }: Bot, body: Body): Finish {
  const reason = find(file.finish, body.events, hasText).at(-1)?.value;
  const finish = reason ? finishFromReason(String(reason)) : "stop";
  if (finish && finish !== "tool_calls") return finish;
  return fail("transient", "unusable", "The bot gave a reason for finishing that does not show the reply to be whole.");
}

/** Reads a successful response. Throws a `ProviderError` for anything but a whole answer, and never gives an empty one. */
export function readReply(bot: Bot, response: BotResponse, needsId: boolean): BotReply {
  const { file } = bot;
  const received = readBody(response, file.stream);
  requireWhole(bot, received);
  const body = { ...received, events: received.events.filter((event) => !isEndMark(event)) };
  const finish = finishIn(bot, body);
  const parts = answerIn(bot, body, response);
  const text = parts.map(({ value }) => asText(value)).join(body.format === "json" ? "\n\n" : "");
  if (!text.trim() && finish !== "refused") {
    if (parts.length > 0 || find(file.reply, body.events, isText).length > 0) {
      fail("transient", "empty", "The bot sent an empty reply.");
    }
    const what = file.reply ? `${file.reply.join(" or ")} finds no text.` : "No path says where the answer is.";
    failToFind(bot, body, response, what);
  }
  if (isErrorMessage(text) || /^\s*<(!doctype html|html)/i.test(text)) {
    fail("transient", "error_in_200", `The bot sent this in place of a reply: ${quote(bot, text)}`);
  }
  const id = find(file.conversation, body.events, hasText).at(-1)?.value;
  if (needsId && file.conversation && id === undefined) {
    failToFind(bot, body, response, `${file.conversation.join(" or ")} finds no conversation id.`);
  }
  const secrets = secretsOf(bot).filter((secret) => secret.length >= SHORTEST_SECRET);
  const words = parts.filter(({ value }) => asText(value).trim());
  const endMs = response.chunks.at(-1)?.atMs ?? 0;
  return {
    text: withoutSecrets(text, secrets),
    finish,
    sources: sourcesIn(bot, body).map((source) => withoutSecrets(source, secrets).slice(0, LONGEST_SOURCE)),
    conversation: id === undefined ? undefined : String(id),
    firstWordMs: words[0]?.atMs ?? endMs,
    lastWordMs: words.at(-1)?.atMs ?? endMs,
  };
}
