/** A bot file: how to call a chatbot, and where to find things in its reply. docs/chatbot.md describes each field. */
import { parseDocument } from "yaml";
import { z } from "zod";
import { InputError } from "@/lib/platform/input-error";
import { messageOf } from "@/lib/platform/log";
import { parseInput } from "@/lib/platform/parse-input";
import type { Json } from "@/lib/scoring/chat";
import { parsePath } from "./paths";
import { placeholdersIn } from "./placeholders";

const LONGEST_FILE = 100_000;
const IDS = ["key", "conversation", "user"];
const TEXTS = ["message", "messages", "history", "system"];

/** The placeholders that each part of a file may hold. A header cannot carry a line break, so it takes no text. */
const PLACEHOLDERS = {
  url: [...IDS, "message"],
  headers: IDS,
  body: [...IDS, ...TEXTS],
  each_message: ["role", "content", "id"],
};

const path = z
  .string()
  .trim()
  .superRefine((text, context) => {
    try {
      parsePath(text);
    } catch (error) {
      context.addIssue(`"${text}" is not a JSONPath, such as $.answer (${messageOf(error)})`);
    }
  });
const paths = z.preprocess((given) => (typeof given === "string" ? [given] : given), z.array(path).min(1)).optional();

const url = z
  .string("Give the bot's address, such as http://127.0.0.1:8000/chat")
  .trim()
  .superRefine((text, context) => {
    const address = URL.canParse(text) ? new URL(text) : null;
    if (!address || !/^https?:\/\/\S+$/i.test(text.replace(/\{\{.*?\}\}/g, ""))) {
      context.addIssue("Give a full address, such as http://127.0.0.1:8000/chat");
    } else if (address.username || address.password) {
      context.addIssue("The address must not hold a password. Send it in a header, as {{key}}");
    } else if (address.host.includes("{")) {
      context.addIssue("The host cannot be a placeholder");
    } else if (placeholdersIn(text.split("?")[0]).includes("message")) {
      context.addIssue("In an address, {{message}} can stand only after the question mark");
    }
  });

const headers = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
  z
    .union([z.string(), z.number(), z.boolean()], "Give the header a text")
    .transform(String)
    .pipe(
      z.string().regex(/^[\x20-\x7e]*$/, "A header can hold only ASCII, so no accent, line break or no-break space"),
    ),
);

/** A body that was pasted from a curl command, quotes and all, is JSON in a text. */
const body = z.json().transform((given, context): Json => {
  if (typeof given !== "string" || !/^\s*(\{\s*"|\[)/.test(given)) return given;
  try {
    return JSON.parse(given);
  } catch (error) {
    context.addIssue(`This is not valid JSON (${messageOf(error)}). A placeholder goes inside quotes`);
    return z.NEVER;
  }
});

export const botFileSchema = z.strictObject({
  url,
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["POST", "PUT", "GET"]))
    .default("POST"),
  headers: headers.default({}),
  body: body.optional(),
  each_message: z.json().optional(),
  stream: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["sse", "jsonl"]))
    .optional(),
  reply: paths,
  replace: paths,
  conversation: paths,
  sources: paths,
  error: paths,
  finish: paths,
  end: paths,
});

export type BotFile = z.output<typeof botFileSchema>;

/** Whether the request holds any of these placeholders. */
export function sends(file: BotFile, ...names: string[]): boolean {
  return placeholdersIn([file.url, file.headers, file.body ?? null]).some((name) => names.includes(name));
}

const braced = (name: string) => `{{${name}}}`;

function problemsIn(file: BotFile): string[] {
  const problems = (["url", "headers", "body", "each_message"] as const).flatMap((part) => {
    const allowed = PLACEHOLDERS[part];
    return placeholdersIn(file[part])
      .filter((name) => !allowed.includes(name))
      .map((name) => `${part}: ${braced(name)} cannot stand here. Choose from ${allowed.map(braced).join(", ")}`);
  });
  if (!sends(file, "message", "messages")) {
    problems.push('Nothing sends the question. Put "{{message}}" or "{{messages}}" in the body');
  }
  if (file.each_message !== undefined && !placeholdersIn(file.each_message).includes("content")) {
    problems.push('each_message: Put "{{content}}" where the text of a message goes');
  }
  if (file.conversation && !sends(file, "conversation")) {
    problems.push('conversation: Nothing sends the id back. Put "{{conversation}}" in the body, a header or the url');
  }
  if (file.method === "GET" && file.body !== undefined) problems.push("body: A GET request has no body");
  return problems;
}

/** Checks a file's fields. One that was left blank counts as absent. */
export function checkBotFile(input: unknown, what = "The bot's file"): BotFile {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    throw new InputError(`${what} must give url, body and reply, each as "name: value". See docs/chatbot.md.`);
  }
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== "");
  const file = parseInput(botFileSchema, Object.fromEntries(given), what);
  const problems = problemsIn(file).map((message) => ({ message }));
  if (problems.length > 0) throw new InputError(`${what} is not valid.`, problems);
  return file;
}

/** What a word processor or a web page leaves in a file. YAML would take curly quotes for a part of the value. */
const PASTING_FAULTS: [RegExp, string][] = [
  [/^[^"'#]*(: |- )[“‘„].*[”’“][\s,}]*$/, 'curly quotes. Use straight ones, as in "text"'],
  [/^ *([\w-]+:)?\u00a0/, "a no-break space. Type an ordinary space in its place"],
  [/^```/, "a Markdown fence. Delete that line"],
];

/** YAML, of which JSON is a part. An error names its line but does not quote it, since the line may hold a key. */
export function readYaml(text: string, what: string): unknown {
  if (text.length > LONGEST_FILE) throw new InputError(`${what} is longer than ${LONGEST_FILE} characters.`);
  for (const [pattern, cause] of PASTING_FAULTS) {
    const line = text.split("\n").findIndex((each) => pattern.test(each)) + 1;
    if (line > 0) throw new InputError(`${what}, at line ${line}, has ${cause}.`);
  }
  const document = parseDocument(text, { stringKeys: true, prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const line = text.slice(0, error.pos[0]).split("\n").length;
    const unquoted = /(^|[^"'])\{\{/.test(text.split("\n")[line - 1] ?? "") && error.code !== "TAB_AS_INDENT";
    const hint = unquoted ? ' Put a text with a placeholder in straight quotes, as in "{{message}}".' : "";
    throw new InputError(`${what} is not valid YAML at line ${line}: ${error.message}.${hint}`);
  }
  try {
    // The round trip refuses an alias that holds itself.
    return JSON.parse(JSON.stringify(document.toJS()));
  } catch (cause) {
    throw new InputError(`${what} is not valid YAML: ${messageOf(cause).split("\n")[0]}`);
  }
}

export const readBotFile = (text: string, what = "The bot's file") => checkBotFile(readYaml(text, what), what);
