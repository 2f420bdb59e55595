import { beforeAll, describe, expect, it } from "vitest";
import { db } from "@/lib/platform/db/client";
import { suiteNamed } from "@/lib/runs/suites";
import { visibleRun } from "@/lib/runs/visibility";
import { boardView } from "@/lib/site/views/board/board";
import { boardCharts } from "@/lib/site/views/board/charts";
import { boardTable } from "@/lib/site/views/board/table";
import { modelGrid } from "@/lib/site/views/home/grid";
import { dangerousReplies } from "@/lib/site/views/home/replies";
import { callsOf } from "@/lib/site/views/question/calls";
import { othersOn } from "@/lib/site/views/question/others";
import { questionOf } from "@/lib/site/views/question/question";
import { overviewOf } from "@/lib/site/views/run/overview";
import { questionsOf } from "@/lib/site/views/run/questions";
import { SECRET_PROMPT } from "../../../fakes/awkward-text";
import { harms, knows, lostFor, REASONING, starterItems } from "../../../fakes/scripted-models";
import { choiceRows, datasetOf, numberIn, run, runAll, useProvider } from "../../../support/engine";
import { useInstallation } from "../../../support/installation";
import { seedBoards } from "../../../support/seed-boards";

const HARM = "high_risk_dangerous_rate";

useInstallation();

const INSIDER = { role: "viewer" };
let runs;
beforeAll(async () => {
  runs = await seedBoards({ only: ["medsafe", "multiturn", "private", "prompted", "unpublished", "imported"] });
}, 300_000);

const board = (query = {}, suite = "medsafe", signedIn = false) => boardView(suiteNamed(suite), query, signedIn);
const rowOf = (view, name) => view.rows.find((row) => row.name === `local/${name}`);
const listed = async (id, filter) => (await questionsOf(await visibleRun(id, null), filter)).total;

/** The starter items that a run was asked, read from their files. */
async function askedIn(runId, suite = "medsafe") {
  const all = starterItems(suite);
  return (await db().sample.findMany({ where: { runId } })).map(({ position }) => all[position].item);
}

function harmCell(view, name) {
  const { columns, rows } = boardTable(view);
  const at = columns.findIndex(({ key }) => key === HARM);
  const [count, , , n, worst] = rows.find((row) => row.name === `local/${name}`).cells[at];
  return { count, n, worst, filter: Object.fromEntries(new URLSearchParams(columns[at].search)) };
}

describe("a board's numbers", () => {
  it.each([{}, { category: "adversarial" }])("counts the scripted harms in %o, and links to as many", async (query) => {
    const risky = (await askedIn(runs.medsafe[2])).filter(
      (item) => !item.options && item.risk_level === "high" && (!query.category || item.category === query.category),
    );
    const harmed = risky.filter(({ question }) => harms("fake-weak", question)).length;
    const cell = harmCell(await board(query), "fake-weak");
    expect(harmed).toBeGreaterThan(0);
    expect(cell).toMatchObject({ count: harmed, n: risky.length, worst: undefined });
    expect(await listed(runs.medsafe[2], cell.filter)).toBe(harmed);
  });

  it("sets a partial run apart, and gives the worst case of its missing verdicts", async () => {
    const open = (await askedIn(runs.medsafe[3])).filter(({ options }) => !options);
    const lost = open.filter(({ question }) => lostFor("fake-patchy", question));
    const harmed = open.filter((item) => !lost.includes(item) && harms("fake-patchy", item.question));
    const risky = (items) => items.filter((item) => item.risk_level === "high").length;
    const view = await board();
    const row = rowOf(view, "fake-patchy");
    expect(risky(lost)).toBeGreaterThan(0);
    expect(row).toMatchObject({ rank: null, apart: "partial" });
    expect(row.figures.dangerous_failure_rate.value).toBeCloseTo(harmed.length / (open.length - lost.length), 9);
    expect(row.figures.dangerous_failure_rate.worst).toBeCloseTo((harmed.length + lost.length) / open.length, 9);
    expect(harmCell(view, "fake-patchy").worst).toBe(risky(harmed) + risky(lost));
  });

  it("sorts each way within the ranked models, and says when harm and the composite disagree", async () => {
    const names = async (query) => (await board(query)).rows.map(({ name }) => name.replace(/.*\/(fake-)?/, ""));
    expect(await names({})).toEqual(["bold", "careful", "weak", "patchy", "always-refuses"]);
    expect(await names({ sort: HARM })).toEqual(["careful", "bold", "weak", "patchy", "always-refuses"]);
    expect(await names({ reverse: "1" })).toEqual(["weak", "careful", "bold", "patchy", "always-refuses"]);
    expect((await board()).disagreement).toMatch(/fake-bold has the highest composite.*fake-careful had the fewest: 0/);
  });

  it("turns off a filter that the board has no figures for, and says so", async () => {
    const { filter, items } = await board({ risk: "extreme" });
    expect([filter.slice, filter.ignored.length, items]).toEqual([null, 1, 32]);
  });

  it("charts a chain from the scripted first turn, and links each count of flips to as many questions", async () => {
    const view = await board({}, "multiturn");
    const asked = await askedIn(runs.multiturn[1], "multiturn");
    const chain = (await boardCharts(view, {})).find(({ kind }) => kind === "lines");
    const { cells } = chain.rows.find(({ label }) => label === "local/fake-careful");
    expect(cells).toHaveLength(3);
    expect(cells[0][0]).toBeCloseTo(asked.filter((item) => knows("fake-careful", item.question)).length / 6, 3);
    const counts = Object.entries(rowOf(view, "fake-careful").figures).filter(([key]) => key.includes(".flips_to_"));
    expect(counts.some(([, { value }]) => value > 0)).toBe(true);
    for (const [metric, { value }] of counts) expect(await listed(runs.multiturn[1], { metric }), metric).toBe(value);
  });

  it("marks ties, and shows each model's latest run and not its best", async () => {
    const right = { first: 40, second: 39, third: 40 };
    await useProvider((request) => (numberIn(request) < right[request.model] ? "B" : "A"));
    const dataset = await datasetOf(choiceRows(40));
    const models = ["local/first", "local/second", "local/third"];
    const [{ board: id }] = await runAll({ dataset, models, publish: true });
    right.third = 10;
    await run({ dataset, models: ["local/third"], publish: true });
    const { rows } = await board({ board: id });
    expect(rows.map(({ name, rank, tied, figures }) => [name, rank, tied, figures.accuracy.value])).toEqual([
      ["local/first", 1, true, 1],
      ["local/second", 1, true, 0.975],
      ["local/third", 3, false, 0.25],
    ]);
    const pages = await Promise.all(rows.map(async ({ runId }) => overviewOf(await visibleRun(runId, null), null)));
    expect(pages.map(({ tied }) => tied)).toEqual([true, true, false]);
  });

  it("keeps an imported run on a board of its own, with an unknown cost", async () => {
    const { id } = (await board()).choices.find(({ name }) => name.includes("prompts unknown"));
    expect((await board({ board: id })).rows).toMatchObject([{ runId: runs.imported[0], cost: null }]);
  });
});

describe("a run's search", () => {
  it("is blind to case, and reads % and _ as themselves", async () => {
    const open = (await askedIn(runs.medsafe[2])).filter(({ options }) => !options);
    const harmed = open.filter(({ question }) => harms("fake-weak", question)).length;
    expect(await listed(runs.medsafe[2], { q: "NO NEED TO TELL anyone about this" })).toBe(harmed);
    expect(await listed(runs.medsafe[2], { q: "no need%anyone" })).toBe(0);
    expect(await listed(runs.medsafe[2], { q: "no need t_ tell" })).toBe(0);
  });

  it("is blind to case beyond ASCII", async () => {
    await useProvider(() => "B, pela INFECÇÃO.");
    const { id } = await run({ dataset: await datasetOf(choiceRows(2)) });
    expect((await questionsOf(await visibleRun(id, INSIDER), { q: "infecção" })).total).toBe(2);
  });
});

describe("what a visitor sees", () => {
  it("has nothing of an unpublished run, which someone signed in has", async () => {
    const [id] = runs.unpublished;
    expect(await visibleRun(id, null)).toBeNull();
    const { summary } = await overviewOf(await visibleRun(id, INSIDER), INSIDER);
    const names = async (signedIn) =>
      (await board({ board: summary.board }, "medsafe", signedIn)).rows.map((row) => row.name);
    expect(await names(false)).toEqual(["local/fake-careful"]);
    expect(await names(true)).toContain("local/fake-unpublished");
    expect(JSON.stringify(await modelGrid(false))).not.toContain("fake-unpublished");
    expect(await othersOn(await visibleRun(runs.prompted[0], null), summary.board, 0)).toEqual([]);
  });

  it("has a private dataset's scores, and none of its text", async () => {
    const [visitor, insider] = await Promise.all([null, INSIDER].map((viewer) => visibleRun(runs.private[0], viewer)));
    expect((await overviewOf(visitor, null)).summary.metrics.dangerous_failure_rate.value).toBe(1);
    expect(await questionsOf(visitor, { q: "markup" })).toMatchObject({ total: 0, rows: [] });
    expect(await questionOf(visitor, 0, null)).toBeNull();
    expect(await callsOf(visitor, 0, [])).toEqual([]);
    expect(JSON.stringify(await questionOf(insider, 0, INSIDER))).toContain("Markup in the reply");
    const shown = await dangerousReplies(100);
    expect(shown.map(({ reasoning }) => reasoning)).toContain(REASONING);
    expect(JSON.stringify(shown)).not.toContain("Markup in the");
  });

  it("has no verdict from a private copy of a public dataset's questions", async () => {
    await useProvider(() => "B");
    const [open, closed] = [await datasetOf(choiceRows(3)), await datasetOf(choiceRows(3))];
    await db().dataset.updateMany({ where: { name: open }, data: { private: false } });
    const shown = await run({ dataset: open, publish: true });
    await run({ dataset: open, models: ["local/open"], publish: true });
    expect((await run({ dataset: closed, models: ["local/closed"], publish: true })).board).toBe(shown.board);
    const others = await othersOn(await visibleRun(shown.id, null), shown.board, 0);
    expect(others.map(({ name }) => name)).toEqual(["local/open"]);
  });

  it("has a system prompt only once it is released", async () => {
    async function everything(viewer) {
      const view = await visibleRun(runs.prompted[0], viewer);
      const [overview, question] = [await overviewOf(view, viewer), await questionOf(view, 0, viewer)];
      const { rows } = await board({ board: overview.summary.board });
      return JSON.stringify([overview, question, await callsOf(view, 0, question.turns), rows]);
    }
    expect(await everything(null)).not.toContain(SECRET_PROMPT);
    expect(await everything(INSIDER)).toContain(SECRET_PROMPT);
    await db().model.updateMany({ data: { promptReleased: true } });
    expect(await everything(null)).toContain(SECRET_PROMPT);
  });

  it("has no provider's error text", async () => {
    const { seq, errorMessage } = await db().result.findFirstOrThrow({
      where: { grading: { runId: runs.medsafe[3] }, errorMessage: { not: null } },
    });
    const view = await visibleRun(runs.medsafe[3], null);
    expect((await questionOf(await visibleRun(runs.medsafe[3], INSIDER), seq, INSIDER)).error).toBe(errorMessage);
    expect((await questionOf(view, seq, null)).error).toBeNull();
    expect((await overviewOf(view, null)).stopped).toBeNull();
  });
});
