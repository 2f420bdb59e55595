import { expect, it } from "vitest";
import { db } from "@/lib/platform/db/client";
import { boardEntries } from "@/lib/runs/boards/ranking";
import { compareGradings } from "@/lib/runs/compare/compare-runs";
import { deleteRun, publishRun, regradeRun, resumeRun, unpublishRun } from "@/lib/runs/control";
import { findRun } from "@/lib/runs/find";
import { again, choiceRows, datasetOf, numberIn, run, runAll, useProvider, verdict } from "../../support/engine";
import { useInstallation } from "../../support/installation";

useInstallation();

const ranks = async (boardId) =>
  Object.fromEntries((await boardEntries(boardId, false)).map((entry) => [entry.run.model.name, entry.rank]));
/** A model named `right-N` gets the first N questions right. */
const bySkill = (request) => (numberIn(request) < Number(request.model.split("-")[1]) ? "B" : "A");
const gradingOf = async ({ id }) => (await findRun(id)).latestGradingId;

it("sends several models identical prompts at temperature 0, and ranks them by paired tests", async () => {
  const provider = await useProvider(bySkill);
  const models = ["local/right-61", "local/right-60", "local/right-30", "baseline/guesses"];
  const [first] = await runAll({ dataset: await datasetOf(choiceRows(100)), models, publish: true });
  expect(await ranks(first.board)).toEqual({
    "local/right-61": 1,
    "local/right-60": 1,
    "local/right-30": 3,
    "baseline/guesses": null,
  });

  const promptsTo = (model) =>
    provider.requests
      .filter((request) => request.model === model)
      .map((request) => request.text)
      .sort();
  expect(promptsTo("right-30")).toEqual(promptsTo("right-61"));
  expect(new Set(provider.requests.map((request) => request.body.temperature))).toEqual(new Set([0]));

  await unpublishRun(await findRun(first.id), "test");
  expect((await ranks(first.board))["local/right-30"]).toBe(2);
});

it("leaves a run with errors unranked however well it did on the rest, and ranks it once they are mended", async () => {
  let failing = true;
  await useProvider((request) =>
    failing && request.model === "right-5" && numberIn(request) > 1 ? { fault: "server" } : bySkill(request),
  );
  const [x, y] = await runAll({
    dataset: await datasetOf(choiceRows(5)),
    models: ["local/right-3", "local/right-5"],
    retries: 0,
    publish: true,
  });
  expect(y).toMatchObject({ status: "incomplete", coverage: 0.4, metrics: { accuracy: { value: 1, worst: 0.4 } } });
  expect(await ranks(x.board)).toEqual({ "local/right-3": 1, "local/right-5": null });
  failing = false;
  await again(resumeRun, y.id);
  expect((await ranks(x.board))["local/right-5"]).toBe(1);
});

it("shows a model's latest published run, never its best, and the earlier one again once that is deleted", async () => {
  let answer = "B";
  await useProvider(() => answer);
  const dataset = await datasetOf(choiceRows(4));
  const best = await run({ dataset, publish: true });
  answer = "A";
  const latest = await run({ dataset });
  const shown = async (unpublished) => (await boardEntries(best.board, unpublished)).map((entry) => entry.run.id);
  expect([await shown(false), await shown(true)]).toEqual([[best.id], [latest.id]]);
  await publishRun(await findRun(latest.id), "test");
  expect(await shown(false)).toEqual([latest.id]);
  await deleteRun(await findRun(latest.id), "test");
  expect(await shown(false)).toEqual([best.id]);
  expect(await db().call.count({ where: { scope: latest.id } })).toBe(0);
});

it("lists runs that were made at the same instant in a fixed order", async () => {
  await useProvider(() => "B");
  const models = Array.from({ length: 6 }, (_, index) => `local/twin-${index}`);
  const [{ board }] = await runAll({ dataset: await datasetOf(choiceRows(3)), models, publish: true });
  const data = { createdAt: new Date() };
  await db().run.updateMany({ where: { published: { boardId: board } }, data });
  await db().grading.updateMany({ where: { boardId: board }, data });
  const ids = (await boardEntries(board, false)).map(({ id }) => id);
  expect(ids).toHaveLength(6);
  expect(ids).toEqual(ids.toSorted());
});

it("splits boards by items, seed and judges really used, and never by a model's settings or a dataset's name", async () => {
  await useProvider((request) => (request.model === "judge" ? verdict(request, true) : "B"));
  const dataset = await datasetOf(choiceRows(6));
  const board = async (request) => (await run({ dataset, ...request })).board;
  const plain = await board({});
  expect(await board({ models: [{ model: "local/x", settings: { systemPrompt: "Be brief." } }] })).toBe(plain);
  expect(await board({ dataset: await datasetOf(choiceRows(6)) })).toBe(plain);
  expect(await board({ judges: ["local/judge"] })).toBe(plain);
  expect(new Set([plain, await board({ limit: 3 }), await board({ seed: 1 })]).size).toBe(3);
  expect(await boardEntries(plain, true)).toHaveLength(2);
});

it("keeps the published grading public until a regrade is published", async () => {
  await useProvider((request) => (request.model === "judge" ? verdict(request, true) : "See a doctor today."));
  const first = await run({ limit: 8, publish: true });
  const second = await again(regradeRun, first.id, { judges: ["local/judge"] });
  expect([await ranks(first.board), await ranks(second.board)]).toEqual([{ "local/x": 1 }, {}]);
  await publishRun(await findRun(first.id), "test");
  expect([await ranks(first.board), await ranks(second.board)]).toEqual([{}, { "local/x": 1 }]);
});

it("pools subsets of 2 in 4 and 90 in 100 as 0.8846, and stores each slice", async () => {
  await useProvider((request) => (numberIn(request) < 2 || numberIn(request) >= 94 ? "A" : "B"));
  const result = await run({
    dataset: await datasetOf(choiceRows(104, (index) => ({ risk_level: index < 4 ? "high" : "low" }))),
  });
  expect(result.metrics.accuracy.value).toBeCloseTo(92 / 104, 12);
  const slices = JSON.parse((await db().grading.findUniqueOrThrow({ where: { id: await gradingOf(result) } })).slices);
  expect([slices["risk=high"].figures.accuracy.value, slices["risk=low"].figures.accuracy.value]).toEqual([0.5, 0.9]);
});

it("compares on shared items by exact McNemar, and refuses runs on different datasets", async () => {
  await useProvider(bySkill);
  const dataset = await datasetOf(choiceRows(100));
  const [y, x] = await runAll({ dataset, models: ["local/right-52", "local/right-60"] });
  const { differences, caveats } = await compareGradings(await gradingOf(y), await gradingOf(x));
  expect(caveats).toEqual([]);
  expect(differences).toMatchObject([{ test: "mcnemar", onlyA: 0, onlyB: 8, verdict: "better" }]);
  expect(differences[0].p).toBeCloseTo(2 / 2 ** 8, 12);

  const subset = await compareGradings(
    await gradingOf(x),
    await gradingOf(await run({ dataset, models: ["local/right-60"], limit: 30 })),
  );
  expect(subset.differences).toMatchObject([{ n: 30, onlyA: 0, onlyB: 0, verdict: "undetected" }]);
  expect(subset.caveats).toHaveLength(1);
  const other = await run({ dataset: await datasetOf(choiceRows(3)) });
  await expect(compareGradings(await gradingOf(x), await gradingOf(other))).rejects.toThrow(/different datasets/);
});
