import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { checkBotFile } from "@/lib/engine/bots/bot-file";
import { saveBot } from "@/lib/engine/bots/store";
import { currentEndpoint, saveAccount } from "@/lib/engine/models/accounts";
import { connect, db, disconnect, pool } from "@/lib/platform/db/client";
import { openDatabase } from "@/lib/platform/db/open";
import { signIn } from "@/lib/site/auth/session";
import { addUser } from "@/lib/site/auth/users";
import { addWebhook } from "@/lib/workflows/alerts/webhooks";
import { restore } from "@/lib/workflows/backup/restore";
import { startFakeProvider } from "../../fakes/provider-server";
import { choiceRows, datasetOf, eightyPercent, queue, run, summary } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { scratchFolder } from "../../support/process";
import { contentsOf, fillTable, TABLES } from "./every-table";

const { home, env, file, medsafe } = useInstallation();
const oldHome = scratchFolder();
const backup = join(home, "all.backup");
const secretless = join(home, "secretless.backup");
const person = { email: "ann@example.org", password: "correct horse battery", role: "admin" };
/** They describe live processes and their caches. */
const LEFT_OUT = ["Worker", "Share", "Gate", "SentCall", "PublicVersion"];
const CARRIED = TABLES.filter((table) => !LEFT_OUT.includes(table));
let [provider, before, finished, unfinished] = [];

async function contentsAt(connectionString) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return contentsOf(client, CARRIED).finally(() => client.end());
}

beforeAll(async () => {
  provider = await startFakeProvider({ respond: eightyPercent });
  await disconnect();
  process.env.MEDSAFE_HOME = oldHome;
  const embedded = await openDatabase();
  await addUser(person, "test");
  await saveAccount("local", { baseUrl: `${provider.url}/v1`, apiKey: "stored-key" }, "test");
  const bot = { url: provider.url, headers: { Authorization: "Bearer {{key}}" }, body: { text: "{{message}}" } };
  await saveBot("desk", checkBotFile(bot), { actor: "test", key: "the-bot-key" });
  await addWebhook(`${provider.url}/hook`, "test");
  const dataset = await datasetOf(choiceRows(5, (n) => ({ question: `#${n}# é 中\u2028"\\N"\n?` })));
  finished = await run({ dataset, publish: true });
  [unfinished] = await queue({ dataset, models: ["local/y"] });
  await db().$executeRaw`UPDATE "Task" SET status = 'paused' WHERE status = 'queued'`;
  for (const table of CARRIED) await fillTable(pool(), table);
  before = await contentsAt(embedded.url);
  await db().$executeRaw`UPDATE "Task" SET status = 'queued' WHERE status = 'paused'`;
  const inOldHome = { MEDSAFE_HOME: oldHome, DATABASE_URL: "" };
  const made = await medsafe(["backup", backup, "--with-secret"], inOldHome);
  await medsafe(["backup", secretless], inOldHome);
  await embedded.close();
  expect(made.code, made.stderr).toBe(0);
  process.env.MEDSAFE_HOME = home;
  connect(env.DATABASE_URL);
});

afterAll(async () => {
  await provider?.close();
  rmSync(oldHome, { recursive: true, force: true });
});

it("moves every table of an embedded database to a server, with unfinished work paused", async () => {
  expect(statSync(backup).mode & 0o077).toBe(0);
  await pool().query(`CREATE TABLE status (note text)`);
  const restored = await medsafe(["restore", backup]);
  expect(restored.code, restored.stderr).toBe(0);
  const after = await contentsAt(env.DATABASE_URL);
  for (const table of CARRIED) expect(before[table], table).not.toEqual([]);
  const withoutReason = (rows) => rows.map((row) => row.replace(/requested,"It was under way[^"]*"/, ",")).sort();
  const earlier = after.AuditEvent.filter((row) => !row.includes("restored backup"));
  expect({ ...after, Task: withoutReason(after.Task), AuditEvent: earlier }).toEqual(before);
  expect(after.AuditEvent).toHaveLength(earlier.length + 1);
  expect(await summary(finished.id)).toMatchObject({ metrics: finished.metrics, published: true });
  // Another application's table is left alone, even when it has the name of one of our columns.
  await pool().query("DROP TABLE status");
});

it("leaves passwords and stored keys working in the new home", async () => {
  expect((await signIn(person.email, person.password, new Headers())).viewer.role).toBe("admin");
  const resumed = await medsafe(`resume ${unfinished} --json`);
  expect(resumed.json, resumed.stderr).toMatchObject({ status: "complete", metrics: { accuracy: { value: 0.8 } } });
  expect(provider.requests.at(-1)).toMatchObject({ model: "y", headers: { authorization: "Bearer stored-key" } });
});

const edited = (change) => (bytes) => gzipSync(change(gunzipSync(bytes).toString()));
const otherSecret = edited((text) => text.replace(/"secret":"\w+"/, `"secret":"${"0".repeat(64)}"`));

it.each([
  ["a database that holds data", (bytes) => bytes, false, /already holds data \(.*Run.*--replace/],
  ["a file that is cut short", (bytes) => bytes.subarray(0, -200), true, /damaged or cut short/],
  ["a wrong checksum", (bytes) => Buffer.from(bytes).fill(0, bytes.length - 8, bytes.length - 4), true, /damaged/],
  ["a spoilt value", edited((text) => text.replace('"complete"', '"spoilt"')), true, /damaged/],
  ["a lost row", edited((text) => text.replace(/\n\[.*/, "")), true, /damaged/],
  ["another kind of file", () => "id,response\n", true, /not a MedSafe backup/],
  ["another release's backup", edited((text) => text.replace("0001_", "0009_")), true, /newer release/],
])("refuses %s, and changes nothing", async (_what, spoil, replace, message) => {
  const state = async () => [await contentsAt(env.DATABASE_URL), readFileSync(join(home, "secret"), "utf8")];
  const held = await state();
  const path = file("spoilt.backup", spoil(otherSecret(readFileSync(backup))));
  await expect(restore(path, { replace, actor: "test" })).rejects.toThrow(message);
  expect(await state()).toEqual(held);
});

it("replaces what a database holds when told to", async () => {
  const later = await datasetOf(choiceRows(1));
  expect((await medsafe(["restore", backup, "--replace"])).code).toBe(0);
  expect(await db().dataset.count({ where: { name: later } })).toBe(0);
  expect((await summary(unfinished)).status).toBe("paused");
});

describe("a backup made without --with-secret", () => {
  it("holds neither the secret nor a key", () => {
    const secret = readFileSync(join(oldHome, "secret"), "utf8");
    const text = (path) => gunzipSync(readFileSync(path)).toString();
    expect([backup, secretless].map((path) => text(path).includes(secret))).toEqual([true, false]);
    expect(text(secretless)).not.toContain("stored-key");
  });

  it("restores everything else under another secret, and names what to enter again", async () => {
    vi.stubEnv("MEDSAFE_SECRET", "1".repeat(64));
    const { notes } = await restore(secretless, { replace: true, actor: "test" });
    expect(notes.join("\n")).toMatch(
      /Enter these keys again.*: local\.\n.*chatbots.*: desk\.\n.*webhooks.*: 127\.0\.0\.1:\d+\./,
    );
    const after = await contentsAt(env.DATABASE_URL);
    expect({ ...after, Task: [], AuditEvent: [] }).toEqual({ ...before, Task: [], AuditEvent: [] });
    expect((await signIn(person.email, person.password, new Headers())).viewer.role).toBe("admin");
  });

  it("loses no key where the secret is the same", async () => {
    vi.stubEnv("MEDSAFE_SECRET", readFileSync(join(oldHome, "secret"), "utf8"));
    const { notes } = await restore(secretless, { replace: true, actor: "test" });
    expect(notes.join()).not.toMatch(/keys|webhooks/);
    expect((await currentEndpoint("local")).apiKey).toBe("stored-key");
  });
});
