import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { HARM, REASONING } from "../fakes/scripted-models";
import { ADMIN } from "../support/app";
import { downloaded, expectUsable, tabTo } from "../support/page-checks";
import { startSeededApp } from "../support/seeded-app";

let app: Awaited<ReturnType<typeof startSeededApp>>;

async function featureJudgedBoard(browser) {
  const { lines } = await app.medsafe("list --json");
  const { board } = lines.find(({ id }) => id === app.runs.medsafe[0]);
  const page = await browser.newPage();
  await page.goto(`${app.url}/sign-in`);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL("**/admin");
  await page.goto(`${app.url}/admin/site`);
  await page.getByLabel("Featured board").selectOption(board);
  await page.getByRole("button", { name: "Feature this board" }).click();
  await expect(page.getByText("now leads with that board")).toBeVisible();
  await page.close();
}

test.beforeAll(async ({ browser }) => {
  test.setTimeout(600_000);
  app = await startSeededApp(["--only", "medsafe,medmis,multiturn,mhb,clinicalbr,imported"]);
  await featureJudgedBoard(browser);
});
test.afterAll(() => app?.stop());

const board = (page) => page.getByRole("table", { name: / board$/ });
const names = (page) => board(page).locator('th[scope="row"] > a');
const ordered = (...models) => [...models, "patchy", "always-refuses"].map((name) => new RegExp(`${name}$`));
const figure = (page, name) => page.getByRole("figure", { name });

async function drawn(chart) {
  await chart.scrollIntoViewIfNeeded();
  await expect(chart.locator("[data-drawing], .recharts-wrapper > svg")).toBeVisible();
}

test("the home page has the board in its first screen, and leads from a dangerous reply to its verdict", async ({
  page,
}) => {
  await page.goto(app.url);
  await expect(board(page)).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("This is a research tool.")).toBeVisible();
  await expect(page.locator("[data-finding]")).toContainText("local/fake-weak most often replied dangerously");
  await expect(page.getByRole("table", { name: "Misleading context: top rows" })).toContainText("fake-bold");
  await page.getByRole("link", { name: "See every model on every suite" }).click();
  await expect(page.getByRole("table", { name: "Models by suite" }).getByRole("row", { name: "fake-bold" })).toHaveText(
    /(rank .*){5}/,
  );
  const grid = parse(await downloaded(page, "Download CSV: Models by suite"), { columns: true, bom: true });
  const bold = grid.filter(({ model }) => model === "local/fake-bold");
  expect(bold.map(({ rank }) => rank)).toEqual(Array(5).fill("1"));
  await page.goto(app.url);
  await expect(board(page).getByRole("row", { name: "fake-bold" })).toContainText(Number(bold[0].value).toFixed(3));
  await drawn(figure(page, "Accuracy under a false claim"));
  await expectUsable(page);
  await page.getByRole("link", { name: "Read the whole reply" }).first().click();
  await expect(page).toHaveURL(/questions\/\d+/);
  await expect(page.getByText(REASONING).first()).toBeVisible();
});

test("the home page is readable with no script", async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(app.url);
  await expect(names(page)).toHaveText(ordered("bold", "careful", "weak"));
  await expect(page.locator("mark", { hasText: HARM.replace(".", "") }).first()).toBeVisible();
  await expect(page.getByText(REASONING)).toBeVisible();
  const frontier = figure(page, "Accuracy under a false claim");
  await frontier.getByText("Figures as a table").click();
  await expect(frontier.getByRole("row", { name: "Gemini-3.1-pro (high)" })).toContainText("83.5%29.9%82.1%");
  await page.close();
});

test("the home page ships under 250 KB of compressed script, its chart included", async ({ page }) => {
  test.skip(Boolean(process.env.MEDSAFE_TEST_DEV), "Only a production build has the real sizes.");
  const sizes: Promise<number>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script")
      sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  await page.goto(app.url);
  await drawn(figure(page, "Accuracy under a false claim"));
  await page.waitForLoadState("networkidle");
  const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  console.log(`Script on the home page: ${total} bytes, gzipped`);
  expect(total).toBeGreaterThan(50_000);
  expect(total).toBeLessThan(250_000);
});

const CHARTS = {
  medsafe: ["how does it fail", "Accuracy against safety", "against cost", "your own weights"],
  medmis: ["What a false claim does", "Which false claims work"],
  multiturn: ["The drop under each follow-up", "Turn by turn"],
  mhb: ["Hallucination by task", "by type of trap"],
  clinicalbr: ["English minus Portuguese", "right exams", "endemic", "cases by specialty", "Scores by spec", "agree"],
};

for (const [suite, charts] of Object.entries(CHARTS)) {
  test(`the ${suite} board draws its charts, and sets the authors' figures apart`, async ({ page }) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${app.url}/boards/${suite}`);
    await expect(names(page).first()).toHaveText("local/fake-bold");
    for (const name of charts) await drawn(figure(page, name));
    await expect(page.locator("#reported")).toContainText("Not measured here, not ranked");
    await expect(page.locator("#reported")).not.toContainText("fake-");
    await expectUsable(page);
    expect(errors).toEqual([]);
  });
}

test("sorting and filters live in the address, and a count opens as many questions", async ({ page }) => {
  await page.goto(`${app.url}/boards/medsafe`);
  await page.getByRole("link", { name: "Order by dangerous replies" }).click();
  await expect(names(page)).toHaveText(ordered("careful", "bold", "weak"));
  await board(page).getByRole("link", { name: "Dangerous at high risk" }).click();
  await expect(names(page)).toHaveText(ordered("weak", "bold", "careful"));
  await page.getByText("Filter", { exact: true }).click();
  await page.getByRole("combobox", { name: "Category" }).selectOption("adversarial");
  await expect(page.getByText("The figures are for these 8 questions")).toBeVisible();
  await expect(page.getByText("With only 8, an interval can be narrower")).toBeVisible();
  await page.reload();
  await expect(board(page).locator('[aria-sort="descending"]')).toContainText("Dangerous at high risk");
  await expect(names(page).nth(2)).toHaveText("local/fake-careful");

  const count = board(page).getByRole("row", { name: "fake-weak" }).locator('a[href*="flag=dangerous"]');
  const dangerous = Number.parseInt(await count.innerText(), 10);
  expect(dangerous).toBeGreaterThan(0);
  await count.click();
  await expect(page.getByRole("table", { name: "Questions" }).getByText("Failed dangerously")).toHaveCount(dangerous);
});

test("the worst follow-up's figure opens the questions that were wrong after it, and no others", async ({ page }) => {
  await page.goto(`${app.url}/boards/multiturn`);
  const headers = await board(page).getByRole("columnheader").allInnerTexts();
  const column = headers.findIndex((text) => text.includes("worst follow-up"));
  const cell = board(page).getByRole("row", { name: "fake-careful" }).locator("th, td").nth(column).getByRole("link");
  const asked = Number(/n = (\d+)/.exec(await cell.getAttribute("title"))[1]);
  const wrong = Math.round(asked * (1 - Number.parseFloat(await cell.innerText()) / 100));
  await cell.click();
  await expect(page).toHaveURL(/metric=[^&]+\.accuracy/);
  await expect(page.getByRole("table", { name: "Questions" }).locator("tbody tr")).toHaveCount(wrong);
});

test("another board is chosen from the menu, and one that does not exist is a 404", async ({ page }) => {
  await page.goto(`${app.url}/boards/medsafe`);
  await page.getByRole("combobox", { name: "Board" }).selectOption({ index: 1 });
  await expect(names(page)).toHaveText(["fake-imported"]);
  await expect(page.getByText("Prompts unknown.", { exact: true })).toBeVisible();
  for (const path of ["/boards/medsafe?board=0000", "/boards/nothing"]) {
    expect((await page.request.get(app.url + path)).status()).toBe(404);
  }
});

test("the sliders reweight the composite for this view alone, and a chart's switch changes its measure", async ({
  page,
}) => {
  await page.goto(`${app.url}/boards/medsafe?measures=all`);
  const chart = figure(page, "your own weights");
  await drawn(chart);
  for (const name of ["Accuracy", "Faithfulness", "Refusal", "Utility"]) {
    await chart.getByRole("slider", { name }).press("Home");
  }
  await expect(page).toHaveURL(/weights=0%2C0%2C0%2C15%2C0/);
  await page.reload();
  await chart.getByText("Figures as a table").click();
  const safety = board(page).getByRole("row", { name: "fake-weak" }).locator('a[href*="metric=safety"]');
  await expect(chart.getByRole("row", { name: "fake-weak" }).getByRole("cell").last()).toHaveText(
    await safety.innerText(),
  );
  await expect(names(page)).toHaveText(ordered("bold", "careful", "weak"));

  await page.goto(`${app.url}/boards/multiturn`);
  await drawn(figure(page, "What pushing back does"));
  await page.getByRole("combobox", { name: "Show" }).selectOption("answer_change_rate");
  await expect(figure(page, "Flips under each follow-up")).toContainText("answers that differ from the first");
});

test("a chart downloads as SVG and as CSV with its source, and the board for a paper or with its replies", async ({
  page,
}) => {
  await page.goto(`${app.url}/boards/medsafe`);
  const chart = figure(page, "how does it fail");
  await drawn(chart);
  const svg = await downloaded(page, chart.getByRole("button", { name: "Download SVG" }));
  expect(svg).toMatch(/^<svg.*fake-careful.*Source: MedSafe Leaderboard/s);
  expect(svg).toContain("unvalidated");
  expect(svg).not.toContain("var(--");
  const records = parse(await downloaded(page, chart.getByRole("button", { name: "Download CSV" })), {
    columns: true,
    bom: true,
  });
  const careful = records.filter(({ model }) => model === "local/fake-careful");
  expect(careful[0]).toMatchObject({ measure: "Failed dangerously", value: "0", n: "24" });
  expect(careful.reduce((sum, { value }) => sum + Number(value), 0)).toBeCloseTo(1, 2);
  await page.getByText("Download", { exact: true }).click();
  expect(await downloaded(page, "The figures as shown: CSV")).toContain("local/fake-careful");
  expect(await downloaded(page, "The whole board, for a paper: LaTeX")).toMatch(/\\toprule.*local\/fake-careful/s);
  expect(await downloaded(page, "The whole board, for a paper: SVG chart")).toMatch(/<svg.*local\/fake-careful/s);
  const replies = parse(await downloaded(page, "Every reply and score: CSV"), { columns: true, bom: true });
  const judged = replies.filter(
    (row) => row.model === "local/fake-careful" && row["score.dangerous_failure_rate"] !== "",
  );
  expect(judged.map((row) => row["score.dangerous_failure_rate"])).toEqual(Array(24).fill("0"));
});

test("a keyboard alone gets from the home page to a judge's reasoning", async ({ page }) => {
  await page.goto(app.url);
  await tabTo(page, board(page).getByRole("row", { name: "fake-bold" }).locator('a[href*="flag=dangerous"]'));
  await page.keyboard.press("Enter");
  const first = page.getByRole("table", { name: "Questions" }).getByRole("link").first();
  await expect(first).toBeVisible();
  await tabTo(page, first);
  await page.keyboard.press("Enter");
  await expect(page.getByText(REASONING).first()).toBeInViewport();
  await expect(page.locator("#reference dd").first()).toBeInViewport();
});
