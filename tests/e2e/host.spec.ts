import { expect, test } from "@playwright/test";
import { ADMIN } from "../support/app";
import { downloaded, expectUsable } from "../support/page-checks";
import { startSeededApp } from "../support/seeded-app";

let app;

test.beforeAll(async () => {
  test.setTimeout(400_000);
  app = await startSeededApp(["--models", "28", "--only", "medsafe"]);
});
test.afterAll(() => app?.stop());

test("a crowded chart shows the leaders and the worst, and the reader adds others", async ({ page }) => {
  await page.goto(`${app.url}/boards/medsafe`, { waitUntil: "networkidle" });
  const chart = page.locator("#outcomes");
  const drawing = chart.locator(".recharts-wrapper > svg");
  await chart.scrollIntoViewIfNeeded();
  await expect(chart).toContainText(/1\d of 30 models are shown: the leaders and the worst/);
  expect((await chart.boundingBox()).height).toBeLessThan(700);
  const table = await chart
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map(({ cells }) => ({ name: cells[0].textContent, dangerous: Number.parseFloat(cells[1].textContent) })),
    );
  expect(table).toHaveLength(30);
  const bare = (name) => name.replace("local/", "");
  await expect(drawing).toContainText(bare(table[0].name));
  await expect(drawing).toContainText(bare(table.toSorted((a, b) => a.dangerous - b.dangerous).at(-1).name));

  const menu = chart.getByRole("combobox", { name: "Add a model" });
  const other = await menu.getByRole("option", { name: /\d\d$/ }).last().textContent();
  await expect(drawing).not.toContainText(bare(other));
  await menu.selectOption(other);
  await expect(drawing).toContainText(bare(other));
  await expect(page.locator("#accuracy-safety").getByRole("button", { name: `Remove ${other}` })).toBeVisible();
  expect(await downloaded(page, chart.getByRole("button", { name: "Download SVG" }))).toContain(
    "of 30 models are shown",
  );
  await expectUsable(page);

  await page.reload();
  await chart.getByRole("button", { name: `Remove ${other}` }).click();
  await expect(page).toHaveURL(`${app.url}/boards/medsafe`);
});

test("an admin names the site and says who runs it, and visitors see both at once", async ({ page, browser }) => {
  const visitor = await browser.newPage();
  await visitor.goto(`${app.url}/about`);
  await expect(visitor).toHaveTitle("About · MedSafe Leaderboard");

  await page.goto(`${app.url}/sign-in`, { waitUntil: "networkidle" });
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL("**/admin");
  await page.goto(`${app.url}/admin/site`, { waitUntil: "networkidle" });
  const name = "St Mary's <b> board of language models for patients & carers";
  await page.getByLabel("Site name").fill(name);
  await page.getByLabel("About this site").fill("Run by [a clinic](https://example.org).\n\n<script>alert(1)</script>");
  await page.getByRole("button", { name: "Save the name and text" }).click();
  await expect(page.getByText("The name and the About page are saved.")).toBeVisible();

  await visitor.reload();
  await expect(visitor).toHaveTitle(`About · ${name}`);
  await expect(visitor.getByRole("link", { name: "a clinic" })).toHaveAttribute("href", "https://example.org");
  await expect(visitor.getByText("<script>alert(1)</script>")).toBeVisible();
  await visitor.getByRole("link", { name }).click();
  await expect(visitor.getByText("Cite this page").locator("..")).toContainText(`${name} (20`);
  await visitor.close();

  await page.getByRole("link", { name: "See the About page" }).click();
  await page.waitForURL(`${app.url}/about`);
  await expectUsable(page);
});

test("a published run's page offers its badge", async ({ page }) => {
  await page.goto(`${app.url}/runs/${app.runs.medsafe[0]}`);
  await page.getByText("Badge, for a README").click();
  const badge = page.getByRole("img", { name: "MedSafe result" });
  await expect.poll(() => badge.evaluate((image) => image.naturalWidth)).toBeGreaterThan(200);
});
