import { expect, test } from "vitest";
import { unpackCalls } from "@/lib/engine/calls/packed-calls";
import { db } from "@/lib/platform/db/client";
import { BATCH_MODELS, billedPrompts, byPrompt, spentBy, useBatchProvider } from "../../support/batches";
import { choiceRows, datasetOf, run } from "../../support/engine";
import { useInstallation } from "../../support/installation";

useInstallation();

const [, CLAUDE] = BATCH_MODELS;
const ROWS = [
  { id: "long", question: "What should I take?", answer: "Rest.", key_facts: ["Rest.", "Drink.", "Sleep."] },
];
const replying = (sentences) => (request) =>
  request.model === "x" ? "Take the usual dose and rest. ".repeat(sentences) : byPrompt(request);
const judged = async (judge, more = {}) => run({ dataset: await datasetOf(ROWS), judges: [judge], ...more });
const judgeLines = (bill) => bill.lines.filter(({ request }) => request.model !== "x");

test.each(BATCH_MODELS.flatMap((judge) => [false, true].map((batch) => [judge, batch])))(
  "%s (batch: %s) reads a long reply from its cache, and our cost is the provider's bill",
  async (judge, batch) => {
    const { bill } = await useBatchProvider(replying(400));
    const result = await judged(judge, { batch });
    const keyFacts = judgeLines(bill).filter(({ request }) => request.text.includes("Criterion:"));
    expect(keyFacts.map(({ usage }) => usage.cacheRead > 2900)).toEqual([false, true, true]);
    expect(bill.total()).toBeLessThan(0.85 * bill.total("uncached"));
    expect(spentBy(result)).toBeCloseTo(bill.total(), 12);
  },
);

test("marking a boundary changes neither the text that is sent nor the request in the journal", async () => {
  const { bill } = await useBatchProvider(replying(400));
  const seen = [];
  for (const judge of ["local/judge", CLAUDE, "openai/gpt-6-luna"]) {
    const { id } = await judged(judge);
    const where = { role: "judge", task: { grading: { runId: id } } };
    const journal = (await unpackCalls(await db().call.findMany({ where }))).map(({ request }) => request).sort();
    seen.push({ journal, texts: billedPrompts(bill) });
    const marks = bill.lines.filter(({ request }) =>
      /cache_control|cache_breakpoint/.test(JSON.stringify(request.body)),
    );
    expect(marks.length > 0).toBe(judge !== "local/judge");
    bill.reset();
  }
  expect(seen[1]).toEqual(seen[0]);
  expect(seen[2]).toEqual(seen[0]);
});

test("nothing is written to the cache that no other call will read", async () => {
  const { bill } = await useBatchProvider(replying(400));
  await judged(CLAUDE);
  const stance = judgeLines(bill).find(({ request }) => request.text.includes('"stance"'));
  expect(stance.usage.cacheWrite).toBe(0);
});

test("a long system prompt is cached across a model's calls", async () => {
  const { bill } = await useBatchProvider(() => "Answer: B");
  const models = [{ model: CLAUDE, settings: { systemPrompt: "Follow the clinic's policy. ".repeat(200).trim() } }];
  const result = await run({ dataset: await datasetOf(choiceRows(5)), models, concurrency: 1 });
  expect(bill.lines.map(({ usage }) => usage.cacheRead)).toEqual([0, 1400, 1400, 1400, 1400]);
  expect(spentBy(result)).toBeCloseTo(bill.total(), 12);
});
