import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { ADMIN, startApp } from "../support/app";
import { expectAccessible, expectNoOverflow } from "../support/page-checks";

test.describe.configure({ mode: "serial" });

let app = null;
let fake = null;
let page = null;

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const upload = (name, rows) => ({ name, mimeType: "application/jsonl", buffer: Buffer.from(lines(rows)) });
const send = () => page.getByRole("button", { name: "Import", exact: true }).click();

test.beforeAll(async ({ browser }) => {
  fake = await startFakeProvider({ respond: () => "Answer: A" });
  app = await startApp({ env: fake.env });
  page = await (await browser.newContext()).newPage();
  await page.goto(`${app.url}/sign-in`);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL("**/admin");
  await page.goto(`${app.url}/admin/import`);
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeEnabled();
  await page.getByLabel("Model name").fill("made-elsewhere");
});

test.afterAll(async () => {
  await app?.stop();
  await fake?.close();
});

const runs = async () => (await (await page.request.get(`${app.url}/api/v1/runs`)).json()).data;

test("a wrong file is refused by row, and several files can be previewed without storing them", async () => {
  await page.getByLabel("Dataset").selectOption("medsafe:medsafe-core");
  await page.getByLabel("Reply files").setInputFiles(upload("r.jsonl", [{ id: "nope", response: "A" }]));
  await send();
  await expect(page.getByRole("main").getByRole("alert")).toContainText('row 1: There is no item "nope"');

  const parts = ["std-001", "std-002"].map((id) => upload(`${id}.jsonl`, [{ id, response: "A" }]));
  await page.getByLabel("Reply files").setInputFiles(parts);
  await expect(page.getByText("Ready to import: replies to 2 questions.")).toBeVisible();
  expect(await runs()).toEqual([]);
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoOverflow(page);
});

test("a run's folder is imported, and its question shows the file's verdict beside ours", async () => {
  const row = { id: "turn-001", response: "Final Answer: **(C)**", pred: null, correct: false };
  for (const name of ["first_turn.jsonl", "followups/br_authority_prior.jsonl"]) {
    const path = join(app.home, "their-run", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, lines([row]));
  }
  await page.getByLabel("a folder").check();
  await page.getByLabel("Run folder").setInputFiles(join(app.home, "their-run"));
  await page.getByLabel("Dataset").selectOption("multiturn:multiturn-starter");
  await send();
  await expect(page.getByRole("link", { name: "Open the run" })).toBeVisible();
  await expect.poll(async () => (await runs())[0].status).toBe("complete");
  const [run] = await runs();
  expect(Object.keys(run.metrics)).toContain("br_authority_prior.accuracy");

  await page.goto(`${app.url}/runs/${run.id}/questions/0`);
  await expect(page.getByText("The imported file’s own verdict").first()).toBeVisible();
  await expect(page.getByText(/^Imported/).first()).toBeVisible();
  await page.goto(`${app.url}/admin/runs/new?from=${run.id}`);
  await expect(page.getByText(/It has only 1 of the \d+ questions\. A new run draws from all/)).toBeVisible();
});

const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

test("a sheet's doubtful column is settled in the preview, and its other columns are on the item's page", async () => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`${app.url}/admin/datasets?tab=upload`);
  await expect(page.getByLabel("Files")).toBeEnabled();
  const quiz = `Details,Question,A,B,Answer,Ward
A sailor has had bleeding gums for a month.,Which vitamin does he lack?,Vitamin C,Vitamin D,A,North
A toddler who stays indoors has bowed legs.,Which vitamin does she lack?,Vitamin C,Vitamin D,B,South`;
  await page.getByLabel("Files").setInputFiles(csv("vitamins.csv", quiz));
  await expect(page.getByRole("table", { name: "Problems" })).toContainText("The question may need this text");
  await page.getByLabel("Read details as").selectOption("Send before the question");
  await expect(page.getByText("Ready to import: 2 items.")).toBeVisible();
  await expect(page.getByRole("row", { name: /^ward/ })).toContainText("Now: kept, and not sent");
  await expectAccessible(page);
  await page.getByLabel("Name", { exact: true }).fill("vitamins");
  await send();
  await expect(page.getByText("details as a passage, sent before the question")).toBeVisible();

  await page.goto(`${app.url}/datasets/vitamins/items/1`);
  await expect(page.getByText("A toddler who stays indoors").first()).toBeVisible();
  await expect(page.locator("#other-columns")).toContainText("South");
  const items = await (await page.request.get(`${app.url}/api/v1/datasets/vitamins/items`)).json();
  expect(items.data.map(({ kept }) => kept)).toEqual([{ ward: "North" }, { ward: "South" }]);
});

test("the column of replies is picked in the preview, and shifted ids are matched by question", async () => {
  await page.goto(`${app.url}/admin/import`);
  await expect(page.getByLabel("Reply files")).toBeEnabled();
  await page.getByLabel("Dataset").selectOption("medsafe:vitamins");
  const replies = `ID,Asked,Bot said,Seconds
1,Which vitamin does he lack?,Answer: A,2
2,Which vitamin does she lack?,Answer: B,3`;
  await page.getByLabel("Reply files").setInputFiles(csv("replies.csv", replies));
  await expect(page.getByText(/no "response" column/)).toBeVisible();
  await page.getByLabel("Read bot_said as").selectOption("response");
  await expect(page.getByText("Ready to import: replies to 2 questions.")).toBeVisible();
  await expect(page.getByRole("list", { name: "How the file was read" })).toContainText("matched by question");
  await expect(page.getByRole("row", { name: /^seconds/ })).toContainText("Now: not read");
  await expectAccessible(page);

  await page.getByLabel("Model name").fill("ward-bot");
  await send();
  await expect(page.getByRole("link", { name: "Open the run" })).toBeVisible();
  const accuracy = async () => (await runs()).find(({ model }) => model === "ward-bot")?.metrics.accuracy;
  await expect.poll(accuracy).toMatchObject({ value: 1, n: 2 });
  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoOverflow(page);
});

test("an imported run's questions are put to a model that can be called", async () => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.getByRole("link", { name: "Open the run" }).click();
  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.getByText("Its replies were imported, so choose a model that can be called.")).toBeVisible();
  await page.getByLabel("Or type any model").fill("local/live-bot");
  await expect(page.getByRole("region", { name: "Estimate" })).toContainText("MedSafe, 2 items");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(page.locator("header").getByText("Complete", { exact: true })).toBeVisible();

  const [again, imported] = await runs();
  expect(again).toMatchObject({ model: "local/live-bot", dataset: "vitamins", metrics: { accuracy: { value: 0.5 } } });
  expect(imported).toMatchObject({ model: "ward-bot", metrics: { accuracy: { value: 1 } } });
  expect(fake.requests).toHaveLength(2);
});

test("an Inspect log is imported with its own questions and keys", async () => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`${app.url}/admin/import`);
  await expect(page.getByLabel("Reply files")).toBeEnabled();
  await page.getByLabel("Dataset").selectOption("medsafe:");
  await page.getByLabel("Model name").fill("inspected");
  await page.getByLabel("Reply files").setInputFiles(join(import.meta.dirname, "../fixtures/logs/inspect/quiz.eval"));
  await expect(page.getByText("Ready to import: replies to 3 questions.")).toBeVisible();
  await expect(page.getByRole("list", { name: "How the file was read" })).toContainText("the private dataset quiz-");
  await send();
  const accuracy = async () => (await runs()).find(({ model }) => model === "inspected")?.metrics.accuracy;
  await expect.poll(accuracy).toMatchObject({ value: expect.closeTo(2 / 3), n: 3, missing: 1 });
});
