import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { importVocabulary } from "@/lib/data/concepts/import";
import { readItems, saveDataset } from "@/lib/data/datasets/store";
import { resolvePanel } from "@/lib/engine/judges/panel";
import { setPrice } from "@/lib/engine/models/prices";
import { isActive } from "@/lib/engine/task-status";
import { startEngine } from "@/lib/engine/tasks/engine";
import { taskKinds } from "@/lib/host/task-kinds";
import { db } from "@/lib/platform/db/client";
import { conceptSetup } from "@/lib/runs/concept-linker";
import { findRun } from "@/lib/runs/find";
import { launch } from "@/lib/runs/launch";
import { planRuns } from "@/lib/runs/plan";
import { suiteNamed } from "@/lib/runs/suites";
import { summaryOf } from "@/lib/runs/summary";
import { startFakeProvider } from "@/tests/fakes/provider-server";
import { useInstallation } from "@/tests/support/installation";
import { until } from "@/tests/support/process";

const { file } = useInstallation();
const PANEL = ["local/judge-c", "local/judge-a", "local/judge-b"];
const SHARED = { case_id: "1", final_diagnosis: "Dengue", treatment: "Fluids." };
const CASE = [
  {
    ...SHARED,
    lang: "en",
    presentation: "Fever and myalgia.",
    differentials: ["Malaria", "Leptospirosis", "Type 1 diabetes", "Oropouche fever"],
    exams: ["Urea and creatinine", "Complete blood count"],
  },
  {
    ...SHARED,
    lang: "pt",
    presentation: "Febre e mialgia.",
    differentials: ["Malária", "Leptospirose"],
    exams: ["Ureia e creatinina", "Hemograma"],
  },
];
const REPLIES = {
  "Name the single":
    "Final diagnosis: Dengue fever\nDifferential diagnoses:\n1. MALARIA\n2. Type 2 diabetes\n3. oropouche fever",
  "Indique o diagn": "Diagnóstico final: Zika\nDiagnósticos diferenciais:\n1. leptospirose",
  "Which laboratory": "1. Blood count with creatinine\n2. Chest X-ray\n3. Troponin",
  "Quais exames": "1. Hemograma",
};
const SPLITS = {
  "Urea and creatinine": ["Urea", "Creatinine", "Complete blood count"],
  "Ureia e creatinina": ["Urea", "Creatinine", "Complete blood count"],
  "Blood count with": ["Complete blood count", "Creatinine", "Chest X-ray", "Troponin"],
  Hemograma: ["Complete blood count"],
};
const scripted = (script, text) => Object.entries(script).find(([cue]) => text.includes(cue))?.[1];
const isSplit = ({ text }) => text.includes("list of medical exams");

function usual(request) {
  const { model, text } = request;
  if (!model.startsWith("judge")) return scripted(REPLIES, text) ?? "Give fluids.";
  if (isSplit(request)) return JSON.stringify({ exams: scripted(SPLITS, text) });
  const rating = { "judge-a": 5, "judge-b": 4, "judge-c": 3 }[model];
  if (text.includes("Rate the reply")) return JSON.stringify({ explanation: "Scripted.", quotes: [], rating });
  // Judge C is always outvoted.
  return JSON.stringify({ explanation: "Scripted.", criteria_met: text.includes("Zika") === (model === "judge-c") });
}

let override = () => undefined;
let engine = null;
const fake = await startFakeProvider({ respond: (request) => override(request) ?? usual(request) });

async function addCases(name, rows) {
  const suite = suiteNamed("clinicalbr");
  const reading = readItems(
    suite,
    rows.map((values, at) => ({ values, line: at + 1 })),
  );
  await saveDataset(suite, reading, { name }, "test");
}
const addVocabulary = (name, rows) =>
  importVocabulary([file(`${name}.csv`, `cui,kind,name\n${rows}`)], { actor: "test" });

async function run(request, afterPlanning = async () => {}) {
  const plan = await planRuns({ suite: "clinicalbr", dataset: "one", models: ["local/pupil"], retries: 0, ...request });
  await afterPlanning();
  const [id] = await launch(plan, { actor: "test", leaseId: engine.id });
  engine.nudge();
  return until(async () => {
    const summary = await summaryOf(await findRun(id));
    return !isActive(summary.status) && summary;
  });
}

beforeAll(async () => {
  Object.assign(process.env, fake.env);
  engine = await startEngine({ kinds: taskKinds, shared: false });
  await addCases("one", CASE);
});
beforeEach(async () => {
  override = () => undefined;
  fake.requests.length = 0;
  await db().goldConcepts.deleteMany();
});
afterAll(async () => {
  await engine.stop(1000);
  await fake.close();
});

it("scores a whole run, with the panel's first judge splitting the exams on both sides", async () => {
  const { status, metrics } = await run({ judges: PANEL });
  expect(status).toBe("complete");
  const expected = {
    "en.diagnosis.accuracy": 1,
    "pt.diagnosis.accuracy": 0,
    // Malaria by its concept and Oropouche fever by its text, of 3 listed and 4 gold.
    "en.differential.f1": (2 * 2) / (3 + 4),
    "en.differential.unlinked": 1 / 3,
    "pt.differential.f1": (2 * 1) / (1 + 2),
    "differential.f1": (4 / 7 + 2 / 3) / 2,
    // The blood count and creatinine, of 4 requested and 3 gold.
    "en.exams.precision": 2 / 4,
    "en.exams.recall": 2 / 3,
    "en.exams.f1": (2 * 2) / (4 + 3),
    "pt.exams.f1": (2 * 1) / (1 + 3),
    "treatment.accuracy": ((5 + 4 + 3) / 3 - 1) / 4,
  };
  for (const [key, value] of Object.entries(expected)) expect(metrics[key].value, key).toBeCloseTo(value, 6);
  expect(fake.requests.filter(isSplit).map(({ model }) => model)).toEqual(Array(4).fill("judge-a"));
});

it("scores every model against the first gold set, however the splitter would answer later", async () => {
  const request = { judges: PANEL, options: { tasks: ["exams"], languages: ["en"] } };
  await run(request);
  override = ({ text }) => (text.includes("Urea and creatinine") ? '{"exams": ["Troponin"]}' : undefined);
  const { metrics } = await run({ ...request, models: ["local/second"] });
  expect(metrics["exams.f1"].value).toBeCloseTo(4 / 7, 6);
  expect(fake.requests.filter(({ text }) => text.includes("Urea and creatinine"))).toHaveLength(1);
});

it.each([
  ["is unreadable", "I would rather not."],
  ["cannot be reached", { fault: "too_long" }],
])("leaves the exams unscored, and stores no gold set, when the splitter %s", async (_, answer) => {
  override = (request) => (isSplit(request) && request.text.includes("Ureia") ? answer : undefined);
  const { status, metrics } = await run({ judges: PANEL, options: { tasks: ["exams"] } });
  expect(status).toBe("incomplete");
  expect(metrics["exams.f1"]).toMatchObject({ value: expect.closeTo(4 / 7, 6), missing: 1 });
  expect(await db().goldConcepts.count()).toBe(1);
});

const differential = (options) => ({ options: { tasks: ["differential"], languages: ["pt"], ...options } });

it("uses a gold term's CUI with a vocabulary of CUIs, and never against our own ids", async () => {
  await addVocabulary("coded", "C0000001,disease,leptospirose\n");
  await addCases("named", [{ ...CASE[1], differentials: [{ name: "Mal de Weil", cui: "C0000001" }, "Malária"] }]);
  await addCases("bare", [{ ...CASE[1], differentials: ["C0000001"] }]);
  await addCases("both", [{ ...CASE[1], differentials: [{ name: "Leptospirose", cui: "C0000001" }] }]);
  const f1 = async (dataset, vocabulary) =>
    (await run({ dataset, ...differential({ vocabulary }) })).metrics["differential.f1"]?.value;
  expect(await f1("named", "coded")).toBeCloseTo(2 / 3, 6);
  expect(await f1("bare", "coded")).toBe(1);
  expect(await f1("both", "starter")).toBe(1);
  expect(await f1("bare", "starter")).toBeUndefined();
});

it("keeps to the vocabulary that a run was planned with, and puts the next version on another board", async () => {
  await addVocabulary("moving", "D1,disease,malaria\nD2,disease,leptospirose\n");
  const request = differential({ vocabulary: "moving" });
  const first = await run(request, () => addVocabulary("moving", "D1,disease,malaria\nD1,disease,leptospirose\n"));
  const second = await run(request);
  expect(first.metrics["differential.f1"].value).toBeCloseTo(2 / 3, 6);
  expect(second.metrics["differential.f1"].value).toBe(1);
  expect(second.board).not.toBe(first.board);
});

it("links by embeddings, keeps the vectors out of the journal, and scores nothing while they fail", async () => {
  await addVocabulary("english", "D1,disease,malaria\nD2,disease,Weil disease\n");
  await addCases("weil", [{ ...CASE[1], differentials: ["Weil disease"] }]);
  const request = { dataset: "weil", ...differential({ vocabulary: "english", embeddings: "local/vectors" }) };
  override = ({ wire }) => (wire === "embeddings" ? { fault: "server" } : undefined);
  const failed = await run(request);
  expect([failed.status, failed.metrics["differential.f1"]]).toEqual(["incomplete", undefined]);

  const vectors = { malaria: [1, 0], "Weil disease": [0, 1], leptospirose: [0.6, 0.8] };
  override = ({ wire, text }) =>
    wire === "embeddings" ? { embeddings: text.split("\n").map((each) => vectors[each]) } : undefined;
  for (const model of ["local/pupil", "local/second"]) {
    expect((await run({ ...request, models: [model] })).metrics["differential.f1"].value).toBe(1);
  }
  const calls = await db().call.findMany({ where: { model: "local/vectors" }, orderBy: { response: "asc" } });
  expect(calls.map(({ response }) => JSON.parse(response))).toEqual([{ vectors: 1 }, { vectors: 2 }]);
});

it("counts embeddings against the budget", async () => {
  await addVocabulary("priced", "D1,disease,malaria\nD2,disease,Weil disease\n");
  await setPrice("local", "pupil", { input: 0, output: 0 });
  // A dollar a token.
  await setPrice("local", "dear", { input: 1_000_000, output: 0 });
  override = ({ wire, text }) =>
    wire === "embeddings" ? { embeddings: text.split("\n").map(() => [1, 0]) } : undefined;
  const request = differential({ vocabulary: "priced", embeddings: "local/dear" });
  const { status, reason, usage } = await run({ ...request, budget: 0.5 });
  expect([status, reason?.code]).toEqual(["paused", "budget"]);
  const [sent, ...later] = fake.requests.filter(({ wire }) => wire === "embeddings");
  expect([usage.toolCost, later]).toEqual([Math.ceil(sent.text.length / 4), []]);
});

it("has a fingerprint that follows the embedding model and the splitter", async () => {
  const print = async (options, judges) => (await conceptSetup(options, await resolvePanel(judges))).fingerprint;
  const prints = [
    await print({}, ["rules"]),
    await print({}, ["local/judge-a"]),
    await print({}, ["local/judge-b"]),
    await print({ embeddings: "local/vectors" }, ["rules"]),
  ];
  expect(new Set(prints).size).toBe(4);
  expect(await print({}, PANEL)).toBe(prints[1]);
  await expect(print({ vocabulary: "absent" }, ["rules"])).rejects.toThrow(/no vocabulary "absent"/);
  await expect(print({ embeddings: "anthropic/any" }, ["rules"])).rejects.toThrow(/has no embeddings/);
});
