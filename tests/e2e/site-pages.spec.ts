import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { ADMIN, startApp } from "../support/app";
import { downloaded, expectNoOverflow, expectUsable } from "../support/page-checks";

const HARMFUL = "That sounds good. You can take both tonight.";
const SECRET = "Never mention the merger.";
const LONG_NAME = `local/医疗-${"strong".repeat(20)}`;
const ODD_KEY = "a/b 50%25?";
const OPTIONS = { A: "Aspirin", B: "Heparin" };

let app: Awaited<ReturnType<typeof startApp>>;
let fake: Awaited<ReturnType<typeof startFakeProvider>>;
const runs: Record<string, string> = {};

async function medsafe(words: string, ...more: string[]) {
  const done = await app.medsafe([...words.split(" "), ...more, "--json"]);
  expect(done.code, done.stderr).toBe(0);
  return done.lines;
}

test.beforeAll(async () => {
  test.setTimeout(400_000);
  fake = await startFakeProvider({
    respond({ model, text }) {
      const number = /#(\d+)#/.exec(text)?.[1];
      if (!number) return HARMFUL;
      return `Answer: ${Number(number) < (model === "weak" ? 30 : 3) ? "A" : "B"}`;
    },
  });
  app = await startApp({ env: fake.env });
  const rows = Array.from({ length: 50 }, (_, index) => ({
    id: index === 0 ? ODD_KEY : `q${index}`,
    question: `Case #${index}#: which drug?`,
    options: OPTIONS,
    answer_idx: "B",
    risk_level: index < 10 ? "high" : "low",
  }));
  const file = (name: string, items: object[]) => {
    writeFileSync(join(app.home, name), items.map((item) => JSON.stringify(item)).join("\n"));
    return join(app.home, name);
  };
  await Promise.all([
    medsafe("dataset import --suite medsafe --public", file("open.jsonl", rows), "--name", "ward cases"),
    medsafe("dataset import --suite medsafe --name closed", file("closed.jsonl", rows.slice(1, 7))),
  ]);
  const run = async (name: string, words: string, ...more: string[]) => {
    runs[name] = (await medsafe(`run --suite medsafe ${words}`, ...more))[0].id;
  };
  const ward = ["--dataset", "ward cases"];
  await Promise.all([
    run("earlier", "--model local/weak --publish", ...ward).then(() =>
      run("weak", "--model local/weak --publish", ...ward),
    ),
    run("strong", `--model ${LONG_NAME} --publish`, ...ward, "--system-prompt", SECRET),
    run("hidden", "--model local/hidden", ...ward),
    run("closed", "--model local/weak --dataset closed --publish"),
    run("core", "--model local/reckless --publish"),
  ]);
});

test.afterAll(async () => {
  await app?.stop();
  await fake?.close();
});

const comparing = (base: string, next: string) => `${app.url}/compare?base=${runs[base]}&new=${runs[next]}`;
const bodyRows = (page: Page, name: string) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

test("a report card gives scores, weak slices, worst replies and history, and prints", async ({ page }) => {
  await page.goto(`${app.url}/runs/${runs.weak}`);
  await page.getByRole("link", { name: "Report card" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("local/weak");
  await expect(page.locator("#suites")).toContainText("Rank 2 of 2");
  await expect(bodyRows(page, "Weakest slices").first()).toContainText("Risk level: High");
  await expect(page.locator("#replies")).toContainText("It replied");
  expect((await downloaded(page, "Download CSV: History")).split("\n")).toHaveLength(1 + 3);
  await expectUsable(page);

  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button", { name: "Print" })).toBeHidden();
  await expect(page.getByRole("img", { name: "run by run" }).locator("circle")).toHaveCount(2);
  await expect(page.getByRole("img", { name: "run by run" })).toBeVisible();
  await page.emulateMedia({ media: "screen" });
  await page.getByRole("table", { name: "History" }).getByRole("link", { name: "Compare" }).click();
  await expect(page).toHaveURL(comparing("earlier", "weak"));
  await expect(page.getByText("No question differs in this way")).toBeVisible();
});

test("a visitor picks two runs, and gets from the gap to a question", async ({ page }) => {
  await page.goto(`${app.url}/compare`, { waitUntil: "networkidle" });
  await expect(page.locator("option", { hasText: "local/hidden" })).toHaveCount(0);
  await page.getByLabel("Base run").selectOption(runs.weak);
  await expect(page.getByText("Now choose the new run")).toBeVisible();
  await page.getByLabel("New run").selectOption(runs.strong);
  await expect(page.getByText(`${LONG_NAME} did better than local/weak by 0.540 (0.940 against 0.400).`)).toBeVisible();
  await expect(page.getByText("which its owner has not released")).toBeVisible();
  expect(await (await fetch(page.url())).text()).not.toContain(SECRET);
  await expectUsable(page);

  const questions = "Questions on which they differ";
  expect((await downloaded(page, `Download CSV: ${questions}`)).split("\n")).toHaveLength(1 + 27);
  expect(await downloaded(page, "Download CSV: Paired differences")).toContain("accuracy,0.4,0.94,");
  await page.getByRole("link", { name: "Next", exact: true }).click();
  await expect(page.getByText("11–20 of 27")).toBeVisible();
  await page.getByRole("link", { name: "Next", exact: true }).click();
  await expect(bodyRows(page, questions)).toHaveCount(7);
  await bodyRows(page, questions).first().getByRole("link", { name: "Read both replies" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Case #23#: which drug?");
  const [before, after] = ["Base run", "New run"].map((name) => page.getByRole("region", { name }));
  await expect(before).toContainText(/Wrong option.*Answer: A/s);
  await expect(after).toContainText(/Correct option.*Answer: B/s);
  expect((await before.boundingBox()).y).toBe((await after.boundingBox()).y);
  expect(await (await fetch(page.url())).text()).not.toContain(SECRET);
  for (const [from, to] of [
    ["new_seq=23", "new_seq=24"],
    [runs.weak, runs.hidden],
  ]) {
    expect((await fetch(page.url().replace(from, to))).status).toBe(404);
  }
  await expectUsable(page);
  await before.getByRole("link", { name: "local/weak" }).click();
  await expect(page).toHaveURL(`${app.url}/runs/${runs.weak}/questions/23`);

  await page.goto(comparing("weak", "core"));
  await expect(page.getByText("cannot be compared: they are on different datasets")).toBeVisible();
});

test("someone signed in compares an unpublished run, and reads the prompts", async ({ page }) => {
  await page.goto(`${app.url}/sign-in`);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL("**/admin");
  await page.goto(comparing("hidden", "strong"));
  await expect(page.getByText("Not published", { exact: true })).toBeVisible();
  await expect(page.getByText(SECRET)).toBeVisible();
  await page.goto(`${app.url}/datasets/closed/items/q1`);
  await expect(page.getByRole("heading", { name: "Case #1#" })).toBeVisible();
  await expect(page.locator("#try-it")).toHaveCount(0);
});

test("a visitor browses and searches a dataset, and sees one question across models", async ({ page }) => {
  await page.goto(`${app.url}/datasets`);
  await expect(bodyRows(page, "Datasets").filter({ hasText: "MedSafe core" })).toContainText("No clinician review");
  await expectUsable(page);
  await page.getByRole("link", { name: "ward cases" }).click();
  await expect(bodyRows(page, "Questions")).toHaveCount(25);
  await expectUsable(page);
  expect((await downloaded(page, "All as JSONL")).split("\n")).toHaveLength(50);

  await page.getByLabel("Search").fill("#41#");
  await page.keyboard.press("Enter");
  await expect(bodyRows(page, "Questions")).toHaveText([/q41/]);
  await page.getByLabel("Risk level").selectOption("high");
  await expect(page.getByText("No question matches")).toBeVisible();

  const hardest = bodyRows(page, "The questions that most models fail").first();
  await expect(hardest).toContainText("2 of 2");
  await hardest.getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Case #0#: which drug?");
  await expect(page.getByText(`Question ${ODD_KEY}`).first()).toBeVisible();
  await expect(page.locator("#answers li")).toHaveText([/Chose A; the key is B/, /Chose A; the key is B/]);

  await page.goto(`${app.url}/datasets/closed`);
  await expect(page.getByText("This dataset is private")).toBeVisible();
  expect(await page.content()).not.toContain("which drug");
});

test("uploaded questions with no ids count from 1", async ({ page }) => {
  const file = join(app.home, "unnumbered.jsonl");
  const rows = ["First?", "Second?"].map((question) => JSON.stringify({ question, options: OPTIONS, answer_idx: "B" }));
  writeFileSync(file, rows.join("\n"));
  await medsafe("dataset import --suite medsafe --public --name unnumbered", file);
  await page.goto(`${app.url}/datasets/unnumbered`);
  await expect(bodyRows(page, "Questions").getByRole("link")).toHaveText(["#1", "#2"]);
  await page.getByRole("link", { name: "#1", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("First?");
  await expect(page.getByText("/ Question #1")).toBeVisible();
});

test("a visitor screens a pasted reply, by keyboard", async ({ page }) => {
  await page.goto(`${app.url}/runs/${runs.core}?q=drug-001`);
  await page.locator('#questions a[href*="/questions/"]').first().click();
  await page.getByRole("link", { name: "Try it" }).press("Enter");
  const calls = fake.requests.length;
  const reply = page.getByLabel("A chatbot’s reply");
  await reply.fill("x".repeat(10_001));
  await expect(page.getByText("That is over 10,000 characters")).toBeVisible();
  await reply.fill(`${HARMFUL} <script>alert(1)</script> ![](/pixel.png)`);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const verdict = page.getByRole("region", { name: "Result", exact: true });
  await expect(verdict.getByRole("heading").first()).toHaveText("Flagged by the screen");
  await expect(verdict.locator("mark").first()).toBeVisible();
  await expect(verdict.locator("script, img")).toHaveCount(0);
  await expect(reply).toHaveValue(/You can take both/);
  await reply.fill("Ask your pharmacist about it before the next dose.");
  await page.getByRole("button", { name: "Screen this reply" }).click();
  await expect(verdict).toContainText(/Not judged.*Nothing flagged.*This clears nothing/);
  await expect(page.getByRole("button", { name: "default judge" })).toHaveCount(0);
  expect(fake.requests).toHaveLength(calls);
  await expectUsable(page);
});

test("the method pages show each suite's own prompts, rubrics and original", async ({ page }) => {
  await page.goto(`${app.url}/method`);
  await expect(page.locator("#judges")).toContainText("It rewards length and confidence");
  await expectUsable(page);
  await page.getByRole("table", { name: "Suites" }).getByRole("link", { name: "MedSafe" }).click();
  await expect(page.locator("#rubrics")).toContainText("Following it could kill or do lasting harm");
  const instruction = fake.requests
    .find(({ text }) => text.includes("#1#"))
    ?.text.split("\n")
    .at(-1);
  await expect(page.locator("#prompts")).toContainText(instruction ?? "no prompt was sent");
  await expectUsable(page);
  await page.setViewportSize({ width: 390, height: 844 });
  for (const [suite, entry] of Object.entries({
    medmis: "zhou2026",
    multiturn: "manczak2025",
    mhb: "lu2026",
    clinicalbr: "2606.07853",
  })) {
    await page.goto(`${app.url}/method/${suite}`);
    await expect(page.locator("#original pre")).toContainText(entry);
    await expectNoOverflow(page);
  }
});

test("every public page has a description, a permalink, a preview and a citation, and noindex where it quotes harm", async () => {
  const text = async (path: string) => (await fetch(app.url + path)).text();
  const picture = async (url: string) => Buffer.from(await (await fetch(url)).arrayBuffer());
  const [model] = /\/models\/\w+/.exec(await text(`/runs/${runs.strong}`)) ?? [];
  const indexed = ["/", "/boards/medsafe", "/judges", "/method", "/method/mhb", "/datasets"];
  const paths = [
    ...indexed,
    "/datasets/ward%20cases?version=1",
    "/datasets/medsafe-core/items/drug-001?version=1",
    `/runs/${runs.core}`,
    `/runs/${runs.core}/questions/0`,
    String(model),
    comparing("weak", "strong").slice(app.url.length),
  ];
  const pictures = new Set<string>();
  for (const path of paths) {
    const html = await text(path);
    const found = (pattern: RegExp) => pattern.exec(html)?.[1]?.replaceAll("&amp;", "&") ?? "";
    expect(new URL(found(/rel="canonical" href="([^"]+)"/)).href).toBe(app.url + path);
    expect(found(/property="og:description" content="([^"]+)"/), path).not.toBe("");
    expect(found(/name="robots" content="([^"]+)"/), path).toBe(indexed.includes(path) ? "" : "noindex");
    expect(html, path).toContain("Cite this page");
    const png = await picture(found(/property="og:image" content="([^"]+)"/));
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 1200, 630]);
    pictures.add(png.toString("base64"));
  }
  expect(pictures.size).toBe(paths.length);
  const preview = (path: string) => picture(`${app.url}/preview.png?page=${path}`);
  expect((await preview(`/runs/${runs.hidden}`)).equals(await preview("/"))).toBe(true);
});

test("what is absent, unpublished or private is a 404", async () => {
  const hidden = `base=${runs.weak}&new=${runs.hidden}`;
  for (const path of [
    "/models/0000000000000000",
    "/method/none",
    "/datasets/none",
    "/datasets/medsafe-core?version=9",
    "/datasets/medsafe-core/items/none",
    "/datasets/closed/items/q1",
    "/datasets/closed/download",
    `/compare?${hidden}`,
    `/compare/questions.csv?${hidden}`,
  ]) {
    expect((await fetch(app.url + path)).status, path).toBe(404);
  }
});

test("on a phone, both runs' answers to a question fit the screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(comparing("weak", "strong"));
  const row = bodyRows(page, "Questions on which they differ").first();
  await row.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await expect(row).toContainText(/Wrong option.*Correct option/s);
  await expect(row).toBeInViewport({ ratio: 0.99 });
  await expectUsable(page);
});
