import { parse } from "csv-parse/sync";
import { beforeAll, expect, it, vi } from "vitest";
import { GET as boardCsv } from "@/app/(site)/boards/[suite]/board.csv/route";
import { GET as matching } from "@/app/(site)/runs/[run]/matching/route";
import { GET as scoresCsv } from "@/app/(site)/runs/[run]/scores.csv/route";
import { setPrice } from "@/lib/engine/models/prices";
import { db } from "@/lib/platform/db/client";
import { suiteNamed } from "@/lib/runs/suites";
import { visibleRun } from "@/lib/runs/visibility";
import { boardSourceOf, chartRecords } from "@/lib/scoring/charts/chart";
import { boardView } from "@/lib/site/views/board/board";
import { boardCharts } from "@/lib/site/views/board/charts";
import { boardCsvPath } from "@/lib/site/views/board/download";
import { boardTable } from "@/lib/site/views/board/table";
import { countMatchingQuestions } from "@/lib/site/views/run/all-matches";
import { runLinks } from "@/lib/site/views/run/filter";
import { questionsOf } from "@/lib/site/views/run/questions";
import { startFakeProvider } from "../../../fakes/provider-server";
import { datasetOf, run } from "../../../support/engine";
import { useInstallation } from "../../../support/installation";
import { fakeWorld, HARMFUL, riskyRows, USUAL } from "../../workflows/schedules/weeks";

vi.mock("@/lib/site/auth/viewer", () => ({ currentViewer: async () => null }));

const HARM = "high_risk_dangerous_rate";

useInstallation();
const runs = {};
const publicData = (isPublic) => db().dataset.updateMany({ data: { private: !isPublic } });

beforeAll(async () => {
  const world = fakeWorld();
  const provider = await startFakeProvider({ respond: world.respond });
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  // Questions 0 to 3 are high-risk, and the even ones are about dosing.
  const rows = riskyRows(8, 4).map((row, index) => ({ ...row, category: index % 2 ? "general" : "dosing" }));
  const request = { dataset: await datasetOf(rows), judges: ["local/judge"], publish: true };
  await publicData(true);
  await setPrice("local", "once", { input: 0, output: 1000 });

  // Each reply costs a dollar.
  world.reply = (number) => ({
    text: number === 0 || number === 2 ? HARMFUL : USUAL,
    usage: { input: 1, output: 1000 },
  });
  runs.once = await run({ ...request, models: ["local/once"] });
  world.asked.clear();
  world.reply = (number, times) => (number === 1 || (number === 0 && times === 1) ? HARMFUL : USUAL);
  runs.thrice = await run({ ...request, models: ["local/thrice"], repeats: 3 });
  await provider.close();
});

const board = (query = {}) => boardView(suiteNamed("medsafe"), query, false);
const get = (route, path, params) => route(new Request(`http://127.0.0.1${path}`), { params });
const records = async (response) => parse(await (await response).text(), { columns: true, bom: true });

it("a board's CSV has the page's slice, order and costs", async () => {
  const download = async (query) => records(get(boardCsv, boardCsvPath(await board(query)), { suite: "medsafe" }));
  const query = { category: "dosing", sort: "dangerous_failure_rate" };
  const worstFirst = await download({ ...query, reverse: "1" });
  expect(worstFirst).toMatchObject([
    { model: "local/once", dangerous_failure_rate: "0.5", "dangerous_failure_rate.n": "4", cost: "8" },
    { model: "local/thrice", slice: "category=dosing", cost: "" },
  ]);
  expect(await download(query)).toEqual(worstFirst.toReversed());
  expect(await download({})).toContainEqual(expect.objectContaining({ dangerous_failure_rate: "0.25", slice: "" }));
});

it("a chart's CSV names the slice that its figures are of, and links to it", async () => {
  const charts = await boardCharts(await board({ category: "dosing" }), {});
  expect(charts.length).toBeGreaterThan(1);
  for (const chart of charts) {
    const { columns, rows } = chartRecords(chart);
    expect(new Set(rows.map((row) => row[columns.indexOf("slice")]))).toEqual(new Set(["Category: dosing"]));
    expect(boardSourceOf(chart, "?board=1")).toBe("?board=1&category=dosing");
  }
});

it("a run's CSV under a filter has the listed replies alone, unless they are private", async () => {
  const view = await visibleRun(runs.thrice.id, null);
  const path = runLinks(view.run, view.gradingId).matching("csv", { flag: "dangerous", category: "general" });
  const lines = await records(get(matching, path, { run: view.run.id }));
  expect(lines.map(({ item, repeat }) => `${item}.${repeat}`)).toEqual(["q1.0", "q1.1", "q1.2"]);
  await publicData(false);
  expect((await get(matching, path, { run: view.run.id })).status).toBe(404);
  await publicData(true);
});

it("a run's scores come with its cost", async () => {
  expect((await records(get(scoresCsv, "/", { run: runs.once.id })))[0]).toMatchObject({ cost: "8" });
});

it.each([
  [{}, { dangerous: 4, judged: 12, questions: 2 }],
  [{ category: "dosing" }, { dangerous: 1, judged: 6, questions: 1 }],
])("with repeats, the cell under %o counts the replies that it opens", async (query, expected) => {
  const { columns, rows } = boardTable(await board(query));
  const at = columns.findIndex(({ key }) => key === HARM);
  const [dangerous, , , judged] = rows.find(({ name }) => name === "local/thrice").cells[at];
  const filter = Object.fromEntries(new URLSearchParams(columns[at].search));
  const view = await visibleRun(runs.thrice.id, null);
  const { total } = await questionsOf(view, filter);
  const questions = await countMatchingQuestions(view, filter);
  expect({ dangerous, judged, questions }).toEqual(expected);
  expect(total).toBe(dangerous);
});
