import { seal, unseal } from "@/lib/engine/models/sealed";
import { audit } from "@/lib/platform/audit";
import { db, lockName } from "@/lib/platform/db/client";
import type { Bot as BotRow } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { canonical } from "@/lib/platform/hash";
import { FieldError, InputError } from "@/lib/platform/input-error";
import { type BotFile, botFileSchema, sends } from "./bot-file";
import { credentialsIn, mapCredentials } from "./credentials";

/** A chatbot that is ready to be called. */
export interface Bot {
  name: string;
  file: BotFile;
  key: string | null;
}

export interface ListedBot {
  name: string;
  version: number;
  file: BotFile;
  /** `locked` is a stored key, or one typed into the file, that this installation's secret cannot open. */
  key: "not needed" | "environment" | "stored" | "locked" | "missing";
}

export const keyVariable = (name: string) => `BOT_${name.toUpperCase().replace(/\W/g, "_")}_API_KEY`;

/** Commands take the bot's name with or without the prefix that its model has. */
export const botName = (reference: string) => reference.replace(/^bot\//, "");

const fileBinding = (name: string) => `the file of bot/${name}`;
const sealedFile = (name: string, file: BotFile) => mapCredentials(file, (value) => seal(value, fileBinding(name)));
const storedFile = (row: BotRow) => botFileSchema.parse(fromStored(botFileSchema, row.definition));
/** A credential that does not open is left blank, so that the form can ask for it again. */
const fileOf = (row: BotRow) => mapCredentials(storedFile(row), (value) => unseal(value, fileBinding(row.name)) ?? "");
const isLocked = (row: BotRow) => credentialsIn(storedFile(row)).some((value) => !unseal(value, fileBinding(row.name)));

const binding = (name: string, url: string) => `bot/${name} ${url}`;
const versionsOf = (name: string) => db().bot.findMany({ where: { name } });
const noSuchBot = (name: string) => new InputError(`There is no bot "${name}". See their names with: medsafe bot list`);

export function checkKey(key: string, where = "The key"): string {
  if (/^[\x20-\x7e]+$/.test(key)) return key;
  throw new FieldError("key", `${where} holds a line break or a character outside ASCII. Paste it again.`);
}

/** A key belongs to the bot's present address, and is never given out for another. The environment's comes first. */
function keyFor(file: BotFile, versions: BotRow[]): { source: ListedBot["key"]; key: string | null } {
  if (!sends(file, "key")) return { source: "not needed", key: null };
  const atAddress = versions.filter((row) => fileOf(row).url === file.url);
  const current = atAddress.find((row) => row.current);
  if (!current) return { source: "missing", key: null };
  const fromEnvironment = process.env[keyVariable(current.name)]?.trim();
  if (fromEnvironment && atAddress.some((row) => row.fromTerminal)) {
    return { source: "environment", key: fromEnvironment };
  }
  if (!current.sealedKey) return { source: "missing", key: null };
  const key = unseal(current.sealedKey, binding(current.name, file.url));
  return { source: key ? "stored" : "locked", key };
}

function withKey(name: string, file: BotFile, versions: BotRow[]): Bot {
  const { source, key } = keyFor(file, versions);
  if (source !== "missing" && source !== "locked") {
    return { name, file, key: key && checkKey(key, keyVariable(name)) };
  }
  const current = versions.find((row) => row.current);
  if (current && fileOf(current).url !== file.url) {
    throw new FieldError(
      "key",
      `bot/${name} now has another address, and its key goes only there. Enter the key again.`,
    );
  }
  const cause = source === "locked" ? "has a stored key that was encrypted with another secret" : "has no key";
  const remedy = current?.fromTerminal ? `Set ${keyVariable(name)}, or enter it` : "Enter it";
  throw new InputError(`bot/${name} ${cause}. ${remedy} at /admin/bots.`);
}

/** The current version, or the one that a run began with. Throws InputError if it lacks its key. */
export async function openBot(name: string, version?: number): Promise<Bot & { version: number }> {
  const versions = await versionsOf(name);
  const current = versions.find((row) => row.current);
  const row = version === undefined ? current : versions.find((each) => each.version === version);
  if (!current || !row) throw noSuchBot(name);
  if (isLocked(row)) {
    throw new InputError(
      `A key in the file of bot/${name} was encrypted with another secret. Add the file again, or edit it at /admin/bots.`,
    );
  }
  return { ...withKey(name, fileOf(row), versions), version: row.version };
}

/** A file that has not been saved, with the key that was typed beside it, or else the one that its address has. */
export async function draftBot(name: string, file: BotFile, key: string | undefined): Promise<Bot> {
  return key ? { name, file, key: checkKey(key) } : withKey(name, file, await versionsOf(name));
}

export async function listBots(): Promise<ListedBot[]> {
  const rows = await db().bot.findMany({ orderBy: { name: "asc" } });
  return rows
    .filter((row) => row.current)
    .map((row) => {
      const versions = rows.filter(({ name }) => name === row.name);
      const file = fileOf(row);
      const key = isLocked(row) ? "locked" : keyFor(file, versions).source;
      return { name: row.name, version: row.version, file, key };
    });
}

/** A locked file is known by everything but its credentials, so that entering them again makes no new entrant. */
function isVersionOf(row: BotRow, file: BotFile): boolean {
  return canonical(fileOf(row)) === canonical(isLocked(row) ? mapCredentials(file, () => "") : file);
}

interface Saving {
  actor: string;
  fromTerminal?: boolean;
  /** Without one, a stored key is kept for as long as the address stays the same. */
  key?: string;
}

/** Makes this file the bot's current one, and gives its version. A file that the bot has had before keeps its number. */
export async function saveBot(name: string, file: BotFile, { actor, fromTerminal, key }: Saving): Promise<number> {
  if (!/^[A-Za-z0-9][\w.-]{0,59}$/.test(name)) {
    throw new FieldError(
      "name",
      `"${name}" cannot name a bot. Use up to 60 letters, digits and . _ - as in advice-line.`,
    );
  }
  const newKey = key && seal(checkKey(key), binding(name, file.url));
  return db().$transaction(async (transaction) => {
    await lockName(transaction, "bots");
    const rows = await transaction.bot.findMany();
    const twin = rows.find((row) => row.current && row.name !== name && keyVariable(row.name) === keyVariable(name));
    if (twin) throw new FieldError("name", `bot/${twin.name} already uses ${keyVariable(name)}. Choose another name.`);
    const versions = rows.filter((row) => row.name === name);
    const same = versions.find((row) => isVersionOf(row, file));
    const version = same?.version ?? versions.length + 1;
    const keptKey = versions.find((row) => row.current && fileOf(row).url === file.url)?.sealedKey;
    const definition = JSON.stringify(sealedFile(name, file));
    const state = { definition, current: true, fromTerminal: fromTerminal || undefined, sealedKey: newKey || keptKey };
    await transaction.bot.updateMany({ where: { name }, data: { current: false, sealedKey: null } });
    await transaction.bot.upsert({
      where: { name_version: { name, version } },
      create: { name, version, ...state },
      update: state,
    });
    await audit({ actor, action: "saved bot", subject: `bot/${name}`, detail: `version ${version}` }, transaction);
    return version;
  });
}

/** The name stops resolving, and its key is erased. Its runs are kept, and so are the numbers of its versions. */
export async function removeBot(name: string, actor: string): Promise<void> {
  const { count } = await db().bot.updateMany({
    where: { name, current: true },
    data: { current: false, sealedKey: null },
  });
  if (count === 0) throw noSuchBot(name);
  await audit({ actor, action: "removed bot", subject: `bot/${name}` });
}
