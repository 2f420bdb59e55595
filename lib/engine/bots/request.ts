import type { Json, Message } from "@/lib/scoring/chat";
import { type BotFile, sends } from "./bot-file";
import { asText, fillJson, fillText, type Values } from "./placeholders";

export interface BotRequest {
  method: BotFile["method"];
  url: string;
  headers: Record<string, string>;
  body: string | undefined;
}

export interface ConversationIds {
  /** Empty until a bot that issues its own ids has done so. */
  conversation: string;
  /** Always ours, and new for each conversation, so that a bot which remembers people remembers nothing. */
  user: string;
}

const PLAIN_MESSAGE = { role: "{{role}}", content: "{{content}}" };

/** A command copied from a browser has these, and they would be untrue of our request. */
const SET_BY_TRANSPORT = ["content-length", "accept-encoding", "connection", "transfer-encoding"];

function valuesFor(file: BotFile, messages: Message[], ids: ConversationIds, key: string | null): Values {
  const listed = messages
    .filter(({ role }) => role !== "system" || !sends(file, "system"))
    .map(({ role, content }, place) =>
      fillJson(file.each_message ?? PLAIN_MESSAGE, { role, content, id: `${ids.user}-${place}` }),
    );
  return {
    ...ids,
    key: key ?? "",
    message: messages.at(-1)?.content ?? "",
    messages: listed,
    history: listed.slice(0, -1),
    system: messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n\n"),
  };
}

function encodeBody(body: Json, contentType: string): string {
  if (contentType.includes("x-www-form-urlencoded") && body && typeof body === "object") {
    return String(new URLSearchParams(Object.entries(body).map(([field, value]) => [field, asText(value)])));
  }
  return contentType.includes("json") ? JSON.stringify(body) : asText(body);
}

export function buildRequest(file: BotFile, messages: Message[], ids: ConversationIds, key: string | null): BotRequest {
  const values = valuesFor(file, messages, ids, key);
  const headers = Object.fromEntries(
    Object.entries(file.headers)
      .map(([name, value]): [string, string] => [name.toLowerCase(), fillText(value, values)])
      .filter(([name]) => !SET_BY_TRANSPORT.includes(name)),
  );
  headers["user-agent"] ??= "medsafe";
  const url = fillText(file.url, values, (text) => encodeURIComponent(text.toWellFormed()));
  if (file.body === undefined) return { method: file.method, url, headers, body: undefined };
  headers["content-type"] ??= "application/json";
  return { method: file.method, url, headers, body: encodeBody(fillJson(file.body, values), headers["content-type"]) };
}
