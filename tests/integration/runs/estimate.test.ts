import { expect, test } from "vitest";
import { estimateOf } from "@/lib/runs/estimate";
import { planRuns } from "@/lib/runs/plan";
import { BATCH_MODELS, byPrompt, useBatchProvider } from "../../support/batches";
import { choiceRows, datasetOf, openRows, run } from "../../support/engine";
import { useInstallation } from "../../support/installation";

const { medsafe } = useInstallation();

const [GPT, CLAUDE] = BATCH_MODELS;
const estimate = async (request) => estimateOf(await planRuns({ suite: "medsafe", ...request }));

test("learns the lengths of replies and verdicts from an earlier run, of a model that is set alike", async () => {
  const { bill } = await useBatchProvider((request) =>
    request.model === "gpt-4.1" ? "Rest, and drink water. ".repeat(20) : byPrompt(request),
  );
  const request = { dataset: await datasetOf(openRows(12)), models: [GPT], judges: [CLAUDE] };
  const before = await estimate(request);
  await run({ ...request, limit: 6 });
  const after = await estimate(request);
  bill.reset();
  await run(request);

  expect(before.cost / bill.total()).toBeGreaterThan(2);
  expect(Math.abs(after.cost / bill.total() - 1)).toBeLessThan(0.1);
  expect(after.lines[0]).toMatchObject({ learntFrom: 6, outputTokens: 12 * 115 });
  expect(after.assumption).toBe(`Lengths are those of earlier runs of ${GPT} and ${CLAUDE}.`);
  const thinking = await estimate({ ...request, models: [{ model: GPT, settings: { reasoningEffort: "high" } }] });
  expect(thinking.lines[0].learntFrom).toBe(0);
});

test("gives both prices, and halves only what has a batch API", async () => {
  await useBatchProvider();
  const request = { dataset: await datasetOf(openRows(4)), models: ["xai/grok-3"], judges: [CLAUDE] };
  const live = await estimate(request);
  const [model, judge] = live.lines;
  expect([model.hasBatchApi, judge.hasBatchApi]).toEqual([false, true]);
  expect(live.cost).toBe(live.liveCost);
  expect(live.batchCost).toBeCloseTo(model.cost + judge.cost / 2, 12);
  expect((await estimate({ ...request, batch: true })).cost).toBe(live.batchCost);
});

test("the CLI says what this size can detect, and what a given difference needs", async () => {
  const { env } = await useBatchProvider();
  const line = `run --suite medsafe --dataset ${await datasetOf(choiceRows(200))} --model ${GPT} --repeats 3 --estimate`;
  const { stdout } = await medsafe(`${line} --detect 5`, env);
  expect(stdout).toMatch(/In all: \$[\d.]+ live, \$[\d.]+ with --batch\./);
  expect(stdout).toContain("over 200 questions can tell apart two models that are about 8.9 points apart");
  expect(stdout).toContain("It takes 628 for 5 points.");
});

test("the CLI gives the judge's cost when the model has no price", async () => {
  const { env } = await useBatchProvider();
  const dataset = await datasetOf(openRows(40));
  const line = `run --suite medsafe --dataset ${dataset} --model local/unpriced --judge ${CLAUDE} --estimate`;
  const { stdout } = await medsafe(line, env);
  const [, judgeCost] = /judge .*?(\$[\d.]+)/.exec(stdout);
  expect(stdout).toContain(`In all: ${judgeCost} live, plus an unknown amount for local/unpriced.`);
});
