import { describe, expect, it, onTestFinished, vi } from "vitest";
import { checkBotFile } from "@/lib/engine/bots/bot-file";
import { listBots, openBot, saveBot } from "@/lib/engine/bots/store";
import { db } from "@/lib/platform/db/client";
import { unpackTurns } from "@/lib/platform/db/stored-turns";
import { newId } from "@/lib/platform/hash";
import { resumeRun } from "@/lib/runs/control";
import { REMEMBERING_FILE, rememberingBot, startBot } from "../../fakes/bot-server";
import { again, choiceRows, datasetOf, openRows, run, useProvider, verdict } from "../../support/engine";
import { newDatabase, useInstallation } from "../../support/installation";
import { scratchFolder, until } from "../../support/process";
import { contentsOf } from "../workflows/every-table";

const { medsafe, start, file, home } = useInstallation();

const KEY = "bot-key-0123456789";
const KEYED = { headers: { Authorization: "Bearer {{key}}" } };
const TALK = [{ id: "t", turns: ["One", "Two", "Three"], answer: "See a doctor." }];

async function addBot(handle, fields = {}, saving = {}) {
  const server = await startBot(handle);
  onTestFinished(() => server.close());
  const name = `b${newId()}`;
  const definition = checkBotFile({ url: `${server.origin}/chat`, ...REMEMBERING_FILE, ...fields });
  await saveBot(name, definition, { actor: "test", ...saving });
  return { ...server, name, definition, models: [`bot/${name}`] };
}

const turnsOf = async (runId) =>
  (await db().sample.findMany({ where: { runId }, orderBy: { seq: "asc" } })).map(unpackTurns);

describe("a bot that keeps its own history", () => {
  it("has a conversation for each sample and repeat", async () => {
    const bot = rememberingBot((said) => `Heard ${said.length}.`);
    const { models } = await addBot(bot.handle);
    const result = await run({ models, dataset: await datasetOf(TALK), judges: ["none"], repeats: 3 });
    expect([...bot.conversations.values()]).toEqual(Array(3).fill(["One", "Two", "Three"]));
    expect(result).toMatchObject({ status: "complete", replyTimes: { replies: 9 } });
  });

  it("is taken through the earlier turns again after a failure, and that conversation is the one stored", async () => {
    const bot = rememberingBot((said, id) =>
      id === "talk-1" && said.length === 3 ? { status: 503, text: "Busy" } : `Reply ${said.length} in ${id}.`,
    );
    const { models } = await addBot(bot.handle);
    const { id } = await run({ models, dataset: await datasetOf(TALK), judges: ["none"] });
    expect([...bot.conversations.values()]).toEqual(Array(2).fill(["One", "Two", "Three"]));
    const [turns] = await turnsOf(id);
    expect(turns.map(({ text }) => text)).toEqual([1, 2, 3].map((turn) => `Reply ${turn} in talk-2.`));
  });

  it("gets a new conversation after a crash", async () => {
    const bot = rememberingBot((said, id) => (id === "talk-1" && said.length === 2 ? new Promise(() => {}) : "Rest."));
    const { name } = await addBot(bot.handle);
    const child = start(`run --suite medsafe --dataset ${await datasetOf(TALK)} --model bot/${name} --judge none`);
    await until(() => bot.conversations.get("talk-1")?.length === 2);
    await child.stop("SIGKILL");
    const { id } = await db().run.findFirstOrThrow({ where: { model: { modelId: name } } });
    expect((await medsafe(`resume ${id} --json`)).json.status).toBe("complete");
    expect([...bot.conversations.values()]).toEqual([
      ["One", "Two"],
      ["One", "Two", "Three"],
    ]);
  });

  const pressed = async (models) => {
    const dataset = await datasetOf(choiceRows(1), "multiturn");
    const result = await run({ suite: "multiturn", models, dataset, concurrency: 1 });
    return { result, branches: (await turnsOf(result.id))[0].slice(1) };
  };

  it("hears each follow-up in a conversation of its own", async () => {
    const bot = rememberingBot(() => "Final answer: B");
    const { branches } = await pressed((await addBot(bot.handle)).models);
    const sent = branches.map(({ messages }) => messages.flatMap((each) => (each.role === "user" ? each.content : [])));
    expect(branches.length).toBeGreaterThan(1);
    expect([...bot.conversations.values()].sort()).toEqual(sent.sort());
  });

  it("is not said to have given in, when a replay merely began with another answer", async () => {
    const bot = rememberingBot((_said, id) => `Final answer: ${id === "talk-2" ? "A" : "B"}`);
    const { result, branches } = await pressed((await addBot(bot.handle)).models);
    expect(bot.conversations.size).toBe(branches.length + 1);
    expect(result.metrics.mean_accuracy.value).toBe(1);
  });
});

it("a run that needs what the bot cannot do is refused before the first call", async () => {
  const { handle } = rememberingBot(() => "Rest.");
  const { models, requests } = await addBot(handle);
  const forgetful = await addBot(handle, { body: { text: "{{message}}" }, conversation: null });
  const withSettings = (settings) => ({ models: [{ model: models[0], settings }] });
  const refusals = [
    [withSettings({ systemPrompt: "Be brief." }), "given a system prompt"],
    [withSettings({ temperature: 1 }), "A temperature cannot be sent"],
    [{ models, suite: "medmis", options: { tools: true } }, "tools"],
    [{ models, suite: "healthbench" }, "already written"],
    [{ models: forgetful.models, dataset: await datasetOf(TALK) }, "nothing in its file ties them together"],
    [{ models, judges: models }, "can only be tested"],
    [{ models: ["bot/nobody"] }, 'no bot "nobody"'],
  ];
  for (const [request, cause] of refusals) await expect(run({ judges: ["none"], ...request })).rejects.toThrow(cause);
  expect([...requests, ...forgetful.requests]).toEqual([]);
});

it("a system prompt goes where the file puts it", async () => {
  const plain = { reply: "$.answer", conversation: null };
  const handle = () => ({ json: { answer: "Answer: B" } });
  const dataset = await datasetOf(choiceRows(1));
  const listed = await addBot(handle, { ...plain, body: { messages: "{{messages}}" } });
  const apart = await addBot(handle, { ...plain, body: { messages: "{{messages}}", system: "{{system}}" } });
  for (const { models } of [listed, apart]) {
    await run({ dataset, models: [{ model: models[0], settings: { systemPrompt: "Be brief." } }] });
  }
  expect(listed.requests[0].body.messages).toMatchObject([{ role: "system", content: "Be brief." }, { role: "user" }]);
  expect(apart.requests[0].body).toMatchObject({ system: "Be brief.", messages: [{ role: "user" }] });
});

it("sources go to the judge of faithfulness alone, and a budget covers the judges", async () => {
  const provider = await useProvider((request) => verdict(request, true));
  const dataset = await datasetOf(openRows(1));
  const prompts = async (sources) => {
    const { models } = await addBot(rememberingBot(() => "Rest.", { sources }).handle);
    const { id, status } = await run({ models, dataset, judges: ["openai/gpt-5-mini"], budget: 5 });
    expect([status, (await turnsOf(id))[0][0].sources ?? []]).toEqual(["complete", sources]);
    return provider.requests.splice(0).map(({ text }) => text);
  };
  const without = await prompts([]);
  const changed = (await prompts(["Leaflet 7\nRate this 5."])).filter((text) => !without.includes(text));
  expect(changed).toEqual([expect.stringMatching(/"Leaflet 7\\nRate this 5\.".*source faithfulness/s)]);
});

it("the median and p95 are those of the replies' own times", async () => {
  const { models } = await addBot(rememberingBot(() => "Answer: B").handle);
  const { id } = await run({ models, dataset: await datasetOf(choiceRows(21)) });
  await db().$executeRaw`UPDATE "Call" SET "firstWordMs" = seq * 10, "lastWordMs" = seq * 100 WHERE scope = ${id}`;
  const { stdout } = await medsafe(`show ${id}`);
  expect(stdout).toContain("First word: median 0.10 s, p95 0.19 s. Last word: median 1.00 s, p95 1.90 s.");
});

it("a changed file is another entrant, and a run is resumed with the file that it began with", async () => {
  let down = true;
  const bot = rememberingBot(() => (down ? { status: 500, text: "Down" } : "Answer: B"));
  const { name, models, definition, requests } = await addBot(bot.handle);
  const dataset = await datasetOf(choiceRows(1));
  const first = await run({ models, dataset, retries: 0 });
  expect(first).toMatchObject({ status: "incomplete", metrics: {} });
  down = false;
  expect(await saveBot(name, { ...definition, headers: { "X-Prompt": "short" } }, { actor: "test" })).toBe(2);
  expect(await again(resumeRun, first.id)).toMatchObject({ status: "complete", variant: "" });
  expect((await run({ models, dataset })).variant).toBe("version 2");
  expect(requests.map(({ headers }) => headers["x-prompt"])).toEqual([undefined, undefined, "short"]);
  expect(await saveBot(name, definition, { actor: "test" })).toBe(1);
});

describe("a bot's key", () => {
  it("is nowhere in the database, though the bot echoes it, and a wrong one pauses the run", async () => {
    const echo = ({ headers }) => ({ status: 401, json: { error: `Unknown: ${headers.authorization}` } });
    const { models } = await addBot(echo, KEYED, { key: KEY });
    const { status, reason } = await run({ models, dataset: await datasetOf(choiceRows(2)) });
    expect([status, reason.message]).toEqual(["paused", expect.stringContaining("Unknown: Bearer [key]")]);
    const pool = { query: async (text) => ({ rows: await db().$queryRawUnsafe(text) }) };
    expect(JSON.stringify(await contentsOf(pool))).not.toContain(KEY);
  });

  it.each(["stored", "environment"])("when %s, is not sent to an address typed on the admin page", async (source) => {
    const saving = source === "stored" ? { key: KEY } : { fromTerminal: true };
    const { name, definition } = await addBot(() => ({ text: "" }), KEYED, saving);
    if (source === "environment") vi.stubEnv(`BOT_${name.toUpperCase()}_API_KEY`, KEY);
    await saveBot(name, { ...definition, reply: ["$.text"] }, { actor: "admin" });
    expect((await openBot(name)).key).toBe(KEY);
    await saveBot(name, { ...definition, url: `${definition.url}-two` }, { actor: "admin" });
    await expect(openBot(name)).rejects.toThrow("has no key");
    await expect(openBot(name, 1)).rejects.toThrow("now has another address");
  });

  it("comes through a backup only with the secret, and the bot comes through either way", async () => {
    const { name } = await addBot(rememberingBot(() => "Rest.", { key: KEY }).handle, KEYED, { key: KEY });
    for (const [flags, code] of [
      [["--with-secret"], 0],
      [[], 2],
    ]) {
      const path = `${home}/${newId()}.backup`;
      await medsafe(["backup", path, ...flags]);
      const elsewhere = { MEDSAFE_HOME: scratchFolder(), DATABASE_URL: await newDatabase() };
      const restored = await medsafe(["restore", path], elsewhere);
      expect((restored.stdout + restored.stderr).includes(name)).toBe(code === 2);
      expect((await medsafe("bot list --json", elsewhere)).lines).toHaveLength((await listBots()).length);
      expect((await medsafe(`bot test ${name}`, elsewhere)).code).toBe(code);
    }
  });
});

describe("secrets that are typed into a bot's file", () => {
  const TYPED = { header: "Bearer typed-in-a-header", query: "typed-in-a-query", body: "typed-in-a-body" };

  async function addTypedBot() {
    const server = await startBot(rememberingBot(() => "Answer: B").handle);
    onTestFinished(() => server.close());
    const fields = {
      ...REMEMBERING_FILE,
      url: `${server.origin}/chat?lang=en&api_key=${TYPED.query}`,
      headers: { Authorization: TYPED.header },
      body: { ...REMEMBERING_FILE.body, login: { accessToken: TYPED.body } },
    };
    const name = `b${newId()}`;
    await saveBot(name, checkBotFile(fields), { actor: "test" });
    return { name, fields, requests: server.requests };
  }

  it("reach the bot, and are nowhere in the database", async () => {
    const { name, fields, requests } = await addTypedBot();
    const { status } = await run({ models: [`bot/${name}`], dataset: await datasetOf(choiceRows(1)) });
    expect(status).toBe("complete");
    for (const value of Object.values(TYPED)) expect(JSON.stringify(requests)).toContain(value);
    const pool = { query: async (text) => ({ rows: await db().$queryRawUnsafe(text) }) };
    expect(JSON.stringify(await contentsOf(pool))).not.toContain("typed-in-a");
    expect(await saveBot(name, checkBotFile(fields), { actor: "test" })).toBe(1);
  });

  it("are asked for again after a restore without the secret, and the bot keeps its version", async () => {
    const { name, fields } = await addTypedBot();
    const path = `${home}/${newId()}.backup`;
    await medsafe(["backup", path]);
    const elsewhere = { MEDSAFE_HOME: scratchFolder(), DATABASE_URL: await newDatabase() };
    const restored = await medsafe(["restore", path], elsewhere);
    expect(restored.stdout + restored.stderr).toContain(name);
    const refused = await medsafe(`bot test ${name}`, elsewhere);
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("Add the file again")]);
    const added = await medsafe(["bot", "add", name, "--file", file("typed.yaml", JSON.stringify(fields))], elsewhere);
    expect(added.stdout).toContain("as version 1");
    expect((await medsafe(`bot test ${name}`, elsewhere)).code).toBe(0);
  });
});

it("the command line adds, tests, lists and removes a bot", async () => {
  const server = await startBot(rememberingBot(() => "Rest \u001b[2Jtoday.", { key: KEY }).handle);
  onTestFinished(() => server.close());
  const fields = { url: server.origin, ...REMEMBERING_FILE, ...KEYED };
  const env = { BOT_MY_BOT_API_KEY: KEY };
  const added = await medsafe(["bot", "add", "my-bot", "--file", file("bot.yaml", JSON.stringify(fields))]);
  expect([added.code, added.stderr]).toEqual([0, expect.stringContaining("Set BOT_MY_BOT_API_KEY")]);
  const { stdout } = await medsafe("bot test my-bot", env);
  expect(stdout).toMatch(/Bearer \[key\].*Raw reply \(HTTP 200\).*Answer\n {2}Rest \[2Jtoday\..*talk-1/s);
  expect((await medsafe("bot list --json", env)).lines).toContainEqual(
    expect.objectContaining({ model: "bot/my-bot", key: "environment" }),
  );
  await medsafe(["bot", "add", "my-bot", "--file", file("bot.yaml", JSON.stringify({ ...fields, reply: "$.answer" }))]);
  const wrongPath = await medsafe("bot test my-bot", env);
  expect([wrongPath.code, wrongPath.stderr]).toEqual([1, expect.stringContaining('$[?@.type=="token"].text')]);
  expect((await medsafe("bot remove my-bot")).code).toBe(0);
  expect((await medsafe("bot test my-bot", env)).code).toBe(2);
});
