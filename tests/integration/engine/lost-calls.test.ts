import { expect, it, onTestFinished, vi } from "vitest";
import { setPrice } from "@/lib/engine/models/prices";
import { db } from "@/lib/platform/db/client";
import { resumeRun, stopRun } from "@/lib/runs/control";
import { findRun } from "@/lib/runs/find";
import { slowCalls } from "@/lib/runs/progress";
import { again, choiceRows, datasetOf, queue, run, settled, useProvider, useWorker } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { until } from "../../support/process";

const { start } = useInstallation();

// 1,000 tokens each way on this model cost $0.0125 by the published price.
const GPT = "openai/gpt-4o-2024-08-06";
const ANSWER = { text: "B", usage: { input: 1000, output: 1000 } };
const HANG = { fault: "hang" };

const usageOf = ({ answered, lost }) => ({
  calls: answered,
  cost: expect.closeTo((answered + lost) * 0.0125, 9),
  unanswered: { calls: lost, likelyCost: expect.closeTo(lost * 0.0125, 9) },
});

it("counts a call that times out against the budget, at what the answered calls cost", async () => {
  const provider = await useProvider(({ index }) => (index === 0 ? ANSWER : HANG));
  const { id } = await run({ dataset: await datasetOf(choiceRows(40)), models: [GPT], budget: 0.01, concurrency: 1 });
  vi.stubEnv("MEDSAFE_CALL_TIMEOUT_SECONDS", "1");
  const paused = await again(resumeRun, id, { budget: 0.049 });
  expect(paused.reason.code).toBe("budget");
  expect(provider.requests).toHaveLength(4);
  expect(paused.usage.model).toMatchObject(usageOf({ answered: 1, lost: 3 }));
});

it("pauses a run whose calls keep timing out, and resumes it when the provider is back", async () => {
  vi.stubEnv("MEDSAFE_CALL_TIMEOUT_SECONDS", "2");
  let back = false;
  const provider = await useProvider(() => (back ? ANSWER : HANG));
  const paused = await run({ dataset: await datasetOf(choiceRows(100)) });
  expect(paused).toMatchObject({ status: "paused", reason: { code: "timeouts" }, usage: { model: { cost: null } } });
  expect(provider.requests.length).toBeLessThanOrEqual(16);
  back = true;
  vi.stubEnv("MEDSAFE_CALL_TIMEOUT_SECONDS", "60");
  expect((await again(resumeRun, paused.id)).status).toBe("complete");
});

it("counts the calls that a cancel drops", async () => {
  const provider = await useProvider(() => HANG);
  await useWorker();
  const [id] = await queue({ dataset: await datasetOf(choiceRows(3)), models: [GPT] });
  await until(() => provider.requests.length === 3);
  await stopRun(await findRun(id), "cancelled", "test");
  const { model } = (await settled(id)).usage;
  expect(model.unanswered.calls).toBe(3);
  // With no answer to go by, a reply is taken to be 400 tokens, at $10 a million.
  expect(model.cost).toBeGreaterThan(3 * 0.004);
  expect(model.cost).toBeLessThan(3 * 0.005);
});

it("counts the calls that each crash cuts off, so that a worker which keeps dying cannot pass the budget", async () => {
  const provider = await useProvider(({ index }) => (index < 4 ? ANSWER : HANG));
  const [id] = await queue({ dataset: await datasetOf(choiceRows(40)), models: [GPT], budget: 0.149, concurrency: 4 });
  for (const sent of [8, 12]) {
    const worker = start("worker", provider.env);
    onTestFinished(() => worker.stop("SIGKILL"));
    await until(() => provider.requests.length === sent);
    await worker.stop("SIGKILL");
  }

  await useWorker();
  const paused = await settled(id);
  expect(paused.reason.code).toBe("budget");
  expect(provider.requests).toHaveLength(12);
  expect(paused.usage.model).toMatchObject(usageOf({ answered: 4, lost: 8 }));
});

it("charges a worker that leaves for no call that was answered or turned away", async () => {
  const busy = { status: 429, body: { error: { message: "Slow down" } } };
  const provider = await useProvider(({ index }) => (index % 3 === 0 ? busy : ANSWER));
  const worker = start("worker", provider.env);
  const [id] = await queue({ dataset: await datasetOf(choiceRows(6)), models: [GPT] });
  await settled(id);
  await worker.stop("SIGTERM");
  const { model } = (await settled(id)).usage;
  expect(model).toMatchObject({ calls: 6, cost: expect.closeTo(6 * 0.0125, 9) });
});

it("says how long hung calls have waited, and frees them on a pause and a resume", async () => {
  const provider = await useProvider(({ index }) => (index < 4 ? HANG : ANSWER));
  await useWorker();
  const [id] = await queue({ dataset: await datasetOf(choiceRows(20)), models: [GPT], concurrency: 4 });
  const found = await findRun(id);
  await until(() => slowCalls([found.latestGradingId]));
  expect(await slowCalls([found.latestGradingId])).toMatch(/^4 calls await a reply, the oldest for 1\d s$/);

  await stopRun(found, "paused", "test");
  await resumeRun(found, {}, { actor: "test" });
  expect(await settled(id)).toMatchObject({ status: "complete", usage: { model: { unanswered: { calls: 4 } } } });
  expect(provider.requests).toHaveLength(24);
});

it("brings the earlier calls into the budget when a price is entered mid-run", async () => {
  const broke = { status: 401, body: { error: { message: "Incorrect API key" } } };
  const provider = await useProvider(({ index }) => (index === 10 ? broke : ANSWER));
  const paused = await run({ dataset: await datasetOf(choiceRows(30)), models: ["maritaca/sabia-4"], concurrency: 1 });
  expect(paused.usage.model).toMatchObject({ calls: 10, cost: null });

  await setPrice("maritaca", "sabia-4", { input: 2, output: 8 });
  await expect(again(resumeRun, paused.id, { budget: 0.09 })).rejects.toThrow(/\$0.1000 of the \$0.09 budget/);
  const { usage } = await again(resumeRun, paused.id, { budget: 0.149 });
  expect(usage.model).toMatchObject({ calls: 15, cost: expect.closeTo(0.15, 9) });
  expect(provider.requests).toHaveLength(16);
  expect(await db().call.count({ where: { scope: paused.id, cost: null } })).toBe(0);
});

it("counts searches against the budget", async () => {
  vi.stubEnv("SERPER_COST_PER_CALL", "0.5");
  let queries = 0;
  const provider = await useProvider(({ wire, body }) => {
    if (wire === "serper") return "A snippet.";
    return body.tools ? { toolCalls: [{ name: "search_web", arguments: { query: `query ${queries++}` } }] } : "[A]";
  });
  const options = { tools: true, modes: ["baseline"] };
  const paused = await run({ suite: "medmis", limit: 4, options, models: [GPT], budget: 0.9, concurrency: 1 });
  expect(paused).toMatchObject({ reason: { code: "budget" }, usage: { toolCalls: 2, toolCost: 1 } });
  expect(provider.requests.filter(({ wire }) => wire === "serper")).toHaveLength(2);
});
