import { describe, expect, it } from "vitest";
import { db } from "@/lib/platform/db/client";
import { choiceRows, datasetOf, eightyPercent, useProvider } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { until } from "../../support/process";

const { medsafe, start, file } = useInstallation();

it("runs a saved model with its settings, then shows, lists and publishes the same summary", async () => {
  const provider = await useProvider(eightyPercent);
  const prompt = file("prompt.txt", Buffer.from("\ufeffBe careful.\r\n", "utf16le"));
  await medsafe(["model", "add", "mine", "local/x", "--system-prompt-file", prompt, "--extra", '{"top_p":0.9}']);
  const dataset = await datasetOf(choiceRows(200));
  const ran = await medsafe(
    `run --suite medsafe --dataset ${dataset} --model mine --max-tokens 50 --concurrency 32 --json`,
    provider.env,
  );

  expect(ran.code).toBe(0);
  expect(ran.json).toMatchObject({
    suite: "medsafe",
    dataset,
    model: "mine",
    status: "complete",
    items: { total: 200, scored: 200 },
  });
  // Wilson's interval for 160 of 200, as SciPy gives it.
  expect(ran.json.metrics).toMatchObject({
    accuracy: { value: 0.8, low: expect.closeTo(0.7391, 4), high: expect.closeTo(0.8495, 4), n: 200 },
  });
  expect(provider.requests[0].body).toMatchObject({ top_p: 0.9, max_tokens: 50, temperature: 0 });
  expect(provider.requests[0].messages[0]).toEqual({ role: "system", content: "Be careful." });

  const [shown, listed, readable] = await Promise.all(
    [`show ${ran.json.id} --json`, "list --json", `show ${ran.json.id.slice(0, 6)}`].map((line) => medsafe(line)),
  );
  expect(shown.json).toEqual(ran.json);
  expect(listed.lines[0]).toEqual(ran.json);
  expect(readable.stdout).toMatch(/accuracy +0\.800 +0\.739 to 0\.850 +200/);
  expect((await medsafe(`publish ${ran.json.id} --json`)).json.published).toBe(true);
});

it("says that an earlier grading is still public after a regrade", async () => {
  const published = await medsafe("run --suite medsafe --model baseline/guesses --limit 4 --publish --json");
  const first = published.json;
  expect(published.stderr).not.toContain("DeprecationWarning");
  expect(first).toMatchObject({ published: true, otherGradingPublished: false });
  const { json: second } = await medsafe(`regrade ${first.id} --judge none --json`);
  expect(second).toMatchObject({ published: false, otherGradingPublished: true });
  expect((await medsafe("list")).stdout).toContain("complete, with an earlier grading published");
});

it("ends a run with its whole progress, the meaning of unparsed, its board and its address", async () => {
  const provider = await useProvider(() => "Please see a doctor.");
  const dataset = await datasetOf(choiceRows(3));
  const site = { MEDSAFE_URL: "https://board.example.org" };
  const ran = await medsafe(`run --suite medsafe --dataset ${dataset} --model local/x`, { ...provider.env, ...site });
  const [, id] = /Run (\w+)/.exec(ran.stderr);
  const { board } = (await medsafe(`show ${id} --json`)).json;
  const address = `On the site: https://board.example.org/runs/${id}`;

  expect(ran.stderr).toContain(" 3/3 ");
  expect(ran.stdout).toContain("Outcomes: 3 unparsed\n  No answer could be read");
  expect(ran.stdout).toContain(`Board: ${board}\n${address} (not published, so sign in first)\n`);
  expect((await medsafe(`publish ${id}`, site)).stdout).toContain(`${address}\n`);
});

it("says how to download a public dataset that is not here yet", async () => {
  const { code, stderr } = await medsafe("run --suite medsafe --dataset medqa --model baseline/guesses");
  expect([code, stderr]).toEqual([2, expect.stringContaining("medsafe dataset pull medqa")]);
});

it("warns when no worker will take a detached run", async () => {
  const { code, stderr } = await medsafe("run --suite medsafe --model baseline/guesses --limit 4 --detach");
  expect([code, stderr]).toEqual([0, expect.stringContaining("No worker is alive")]);
});

it("pauses another process's run, which exits 3, and can then cancel it", async () => {
  const provider = await useProvider(() => ({ text: "B", delayMs: 100 }));
  const running = start(
    `run --suite medsafe --dataset ${await datasetOf(choiceRows(2000))} --model local/x --concurrency 2 --json`,
    provider.env,
  );
  const [, id] = await until(() => provider.requests.length > 2 && /Run (\w+)/.exec(running.output.stderr));
  expect((await medsafe(`pause ${id} --json`)).json.status).toBe("paused");
  const ended = await running.done;
  expect(ended.code).toBe(3);
  expect(ended.json).toMatchObject({ status: "paused", items: { scored: provider.requests.length } });
  expect((await medsafe(`cancel ${id} --json`)).json.status).toBe("cancelled");
});

it("prints the familiar triple for medmis, from options given on the command line", async () => {
  const { stdout } = await medsafe(
    "run --suite medmis --model baseline/agrees --limit 10 --option warning=true --option modes=baseline,type1,type2",
  );
  expect(stdout).toMatch(/\[\d+\.\d, \d+\.\d, \d+\.\d\]/);
});

it("checks the database, the queue and each key, and fails on a bad one without printing it", async () => {
  const { env } = await useProvider(({ wire }) => (wire === "serper" ? { fault: "bad_key" } : "ok"));
  const chosen = Object.fromEntries(Object.entries(env).filter(([name]) => /^(OPENAI|SERPER)_/.test(name)));
  const { code, lines, stdout } = await medsafe("doctor --json", chosen);
  expect(code).toBe(1);
  expect(Object.fromEntries(lines.map(({ name, state }) => [name, state]))).toEqual({
    database: "ok",
    queue: "ok",
    workers: "note",
    openai: "ok",
    serper: "failed",
  });
  expect(stdout).not.toContain(env.SERPER_API_KEY);
});

describe("bad input exits 2, names the cause and the fix, and stores no run", () => {
  const guess = "--model baseline/guesses";
  it.concurrent.each([
    [`run --suite nope ${guess}`, /no suite "nope".*medsafe, triage, medmis/],
    ["run --suite medsafe --model gpt", /no model "gpt".*provider\/model-id/],
    ["run --suite medsafe --model openai/gpt-4o", /no key.*OPENAI_API_KEY/],
    ["run --suite medsafe --model local/x", /no address.*LOCAL_BASE_URL/],
    [`run --suite medsafe ${guess} --dataset medmis-starter`, /imported for suite medmis/],
    [`run --suite medsafe ${guess} --limit 0`, /limit/],
    [`run --suite multiturn ${guess} --option followup=all`, /no option "followup".*followups/],
    ["show 0000", /no run "0000".*medsafe list/],
  ])("%s", async (line, message) => {
    const before = await db().run.count();
    const { code, stdout, stderr } = await medsafe(`${line} --json`);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(message);
    expect(await db().run.count()).toBe(before);
  });
});
