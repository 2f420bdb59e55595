/** Secrets that were typed straight into a bot's file, as happens when it is copied from a curl command. */
import type { Json } from "@/lib/scoring/chat";
import type { BotFile } from "./bot-file";
import { placeholdersIn } from "./placeholders";

const SECRET_HEADER = /auth|key|token|secret|password|cookie/i;
/** Narrower, because a body also has ordinary fields such as `author` and `keywords`. */
const SECRET_FIELD = /(key|token|secret|password|authorization)$/i;
const QUERY_PARAMETER = /(?<=[?&])([^=&#]+)=([^&#]*)/g;

/** A copy of the file, with each such value in its headers, its address's query and its body replaced. */
export function mapCredentials(file: BotFile, replace: (value: string) => string): BotFile {
  const mapped = (secretNames: RegExp, name: string, value: string) =>
    secretNames.test(name) && value !== "" && placeholdersIn(value).length === 0 ? replace(value) : value;
  const headers = Object.entries(file.headers).map(([name, value]) => [name, mapped(SECRET_HEADER, name, value)]);
  const url = file.url.replace(QUERY_PARAMETER, (_, name, value) => `${name}=${mapped(SECRET_FIELD, name, value)}`);
  const copy = { ...file, url, headers: Object.fromEntries(headers) };
  if (file.body === undefined) return copy;
  const body: Json = JSON.parse(JSON.stringify(file.body), (name, value) =>
    typeof value === "string" ? mapped(SECRET_FIELD, name, value) : value,
  );
  return { ...copy, body };
}

export function credentialsIn(file: BotFile): string[] {
  const found: string[] = [];
  mapCredentials(file, (value) => {
    found.push(value);
    return value;
  });
  return found;
}
