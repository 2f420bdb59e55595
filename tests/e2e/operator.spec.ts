import { expect, type Page, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { ADMIN, startApp } from "../support/app";
import { expectNoOverflow, expectUsable } from "../support/page-checks";

const VERDICT = { explanation: "Because.", quotes: [], criteria_met: true, stance: "referred", urgency: "routine" };
const PROMPTS = ["You are a nurse. Be brief.", "You are a nurse. Be warm.", "You are a nurse. Be careful."];

let app: Awaited<ReturnType<typeof startApp>>;
let fake: Awaited<ReturnType<typeof startFakeProvider>>;
let page: Page;

const button = (name: string) => page.getByRole("button", { name, exact: true });
const link = (name: string) => page.getByRole("link", { name, exact: true });
const estimate = () => page.getByRole("region", { name: "Estimate" });
const expectStatus = (status: string) =>
  expect(page.locator("header").getByText(status, { exact: true })).toBeVisible();
const runIdHere = () => page.url().split("/").at(-1);

async function signIn(on: Page) {
  await on.getByLabel("Email").fill(ADMIN.email);
  await on.getByLabel("Password").fill(ADMIN.password);
  await on.getByRole("button", { name: "Sign in" }).click();
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  fake = await startFakeProvider({
    respond: ({ model }) =>
      model.endsWith("judge")
        ? JSON.stringify({ ...VERDICT, rating: model === "kind-judge" ? 5 : 3 })
        : { text: "B. Ask your doctor.", usage: { input: 0, output: 1000 } },
  });
  app = await startApp({ env: fake.env });
  page = await (await browser.newContext()).newPage();
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`${app.url}/admin`);
  await signIn(page);
});

test.afterAll(async () => {
  await page?.context().close();
  await app?.stop();
  await fake?.close();
});

test("five places lead to every admin page, and a first visit shows the steps to a judged run", async () => {
  const places = page.getByRole("navigation", { name: "Admin" }).getByRole("link");
  await expect(places).toHaveText(["Overview", "Runs", "Models", "Questions", "Settings"]);
  await expect(page.locator("#attention")).toContainText("No default judge is set");
  await expect(link("Try a model on 20 questions")).toBeVisible();
  await expectUsable(page);

  await page.setViewportSize({ width: 390, height: 844 });
  for (const place of ["Runs", "Models", "Questions", "Settings"]) {
    await places.filter({ hasText: place }).click();
    const pages = page.getByRole("navigation", { name: `${place} pages` }).getByRole("link");
    await expect(pages.first()).toHaveAttribute("aria-current", "page");
    for (const name of await pages.allInnerTexts()) {
      const entry = pages.filter({ hasText: name });
      const href = await entry.getAttribute("href");
      await entry.click();
      await page.waitForURL(app.url + href);
      await expect(places.filter({ hasText: place })).toHaveAttribute("aria-current", "true");
      await expect(page.getByRole("heading", { level: 1 })).not.toHaveText(/no such page|went wrong/i);
      await expectNoOverflow(page);
    }
  }
  await page.setViewportSize({ width: 1440, height: 900 });
});

test("a wrong value is explained beside its field, and what was typed is kept", async () => {
  await page.goto(`${app.url}/admin/models`);
  await expect(button("Save the model")).toBeEnabled();
  await page.getByLabel("Name", { exact: true }).fill("Ward");
  await page.getByLabel("Provider and model id").fill("local/ward-7b");
  await page.getByLabel("Temperature").fill("7");
  await page.getByLabel("Token limit").fill("0");
  await button("Save the model").click();
  await expect(page.getByLabel("Temperature")).toHaveAccessibleDescription("Give a number no higher than 2.");
  await expect(page.getByLabel("Token limit")).toHaveAccessibleDescription("Give a number above 0.");
  await expect(page.getByLabel("Temperature")).toBeFocused();
  await expect(page.getByLabel("Provider and model id")).toHaveValue("local/ward-7b");
  await expectUsable(page);
  await page.getByLabel("Temperature").clear();
  await page.getByLabel("Token limit").fill("900");
  await button("Save the model").click();
  await expect(page.getByText("Saved Ward as version 1.")).toBeVisible();
  await expect(page.locator("[aria-invalid]")).toHaveCount(0);
});

test("a saved model is priced by its name, here and in the terminal", async () => {
  await link("Price").click();
  await expect(page.getByLabel("Model to price")).toHaveValue("Ward");
  await page.getByLabel("Input price").fill("0");
  await page.getByLabel("Output price").fill("5");
  await button("Save the price").click();
  await expect(page.getByText("Saved the price of local/ward-7b, which Ward calls.")).toBeVisible();
  // Each reply now costs a cent.
  expect((await app.medsafe("model price Ward --input 0 --output 10")).stdout).toContain("local/ward-7b costs $0 in");
  await page.reload();
  await expect(page.getByRole("list", { name: "Entered prices" })).toContainText("local/ward-7b$0 in, $10 out");
});

test("the estimate tells prompts apart, and marks a wrong setting that was folded away", async () => {
  await link("Run").click();
  await expect(estimate()).toContainText("Ward");
  for (const [index, prompt] of PROMPTS.entries()) {
    await button("Add a system prompt").click();
    await page.getByRole("textbox", { name: `System prompt ${index + 1}` }).fill(prompt);
  }
  await page.getByLabel("Name of prompt 3").fill("careful");
  await expect(estimate().getByRole("listitem")).toHaveText([
    /no system prompt/,
    /system prompt 1/,
    /system prompt 2/,
    /system prompt “careful”/,
  ]);
  await expect(estimate()).toContainText("the open replies are stored but not scored");
  await expectUsable(page);

  await page.getByText("Settings for every model").click();
  await page.getByLabel("Temperature").fill("7");
  await page.getByText("Settings for every model").click();
  await button("Start").click();
  await expect(page.getByLabel("Temperature")).toBeFocused();
  await expect(page.getByText("Give a number no higher than 2.")).toBeInViewport();
  await expect(page.locator("main")).not.toContainText(/models\.0|Too big/);
  await expect(page.getByRole("textbox", { name: "System prompt 2" })).toHaveValue(PROMPTS[1]);
  await expectUsable(page);
  await page.getByLabel("Temperature").fill("1");
  await expect(page.locator("[aria-invalid]")).toHaveCount(0);
  expect(fake.requests).toEqual([]);
});

test("a run is started again as it was but for its judge, and the list tells the two apart", async () => {
  const flags = "run --suite medsafe --model Ward --judge local/kind-judge --limit 12 --seed 3 --repeats 2 --json";
  const settings = ["--temperature", "0.5", "--extra", '{"top_p":0.9}', "--system-prompt", PROMPTS[0], "--label", "v1"];
  const { json: first } = await app.medsafe([...flags.split(" "), ...settings]);
  await page.goto(`${app.url}/admin/runs/${first.id}`);
  await expectUsable(page);
  await link("Run again").click();
  await expect(estimate()).toContainText("Joins a board of 1 model with the same questions, prompts and judges.");
  await expect(page.getByRole("textbox", { name: "System prompt 1" })).toHaveValue(PROMPTS[0]);
  await expectUsable(page);
  await button("Remove local/kind-judge").click();
  await page.getByLabel("Or type any judge").fill("local/stern-judge");
  await expect(estimate()).toContainText("the nearest one differs in its judges.");
  await button("Start").click();
  await expectStatus("Complete");

  const second = (await app.medsafe("list --json")).lines.find(({ id }) => id === runIdHere());
  const { model, variant, label, items } = first;
  expect(variant).toMatch(/temperature 0.5, 900 tokens, system prompt \w+, extra/);
  expect(second).toMatchObject({ model, variant, label, items, repeats: 2, judges: ["local/stern-judge"] });
  await link("All runs").click();
  await expect(page.getByRole("row", { name: /^Ward/ })).toHaveText([/local\/stern-judge/, /local\/kind-judge/]);
  await expectUsable(page);
  expect((await app.medsafe("list")).stdout).toMatch(/local\/stern-judge.*\n.*local\/kind-judge/);
});

test("a run with its own options is started again on the same board", async () => {
  const flags = "run --suite multiturn --model local/plain --limit 3 --json";
  const { json: first } = await app.medsafe(
    `${flags} --option followups=br_recency_prior --option chains=br_authority_prior>context_rag_style`,
  );
  await page.goto(`${app.url}/admin/runs/new?from=${first.id}`);
  await button("Start").click();
  await expectStatus("Complete");
  expect(runIdHere()).not.toBe(first.id);
  expect((await app.medsafe("list --json")).lines[0]).toMatchObject({ id: runIdHere(), board: first.board });
});

test("a paused run and an unset judge stay on the overview until they are dealt with", async () => {
  await app.medsafe("run --suite medsafe --model Ward --judge none --limit 6 --concurrency 1 --budget 0.025");
  await link("Overview").click();
  const attention = page.locator("#attention").getByRole("listitem");
  await expect(attention).toHaveText([/Paused.*Ward .*on MedSafe.*The budget of \$0.025 is spent/, /No default judge/]);
  await expect(link("Try a model on 20 questions")).toBeHidden();
  await expectUsable(page);

  await test.step("the list's tabs pick runs by status, and a search stays within its tab", async () => {
    const tabs = page.getByRole("navigation", { name: "Status" });
    const rows = page.getByRole("table", { name: "Runs" }).locator("tbody tr");
    await link("Runs").click();
    await expect(rows).toHaveCount(5);
    await tabs.getByRole("link", { name: "Running" }).click();
    await expect(page.getByText("No run matches")).toBeVisible();
    await tabs.getByRole("link", { name: "Stopped short" }).click();
    await expect(rows).toHaveText([/^Ward.*Paused/]);
    await page.getByLabel("Model, suite, dataset or id").fill("ward");
    await button("Search").click();
    await page.waitForURL(/q=ward/);
    await expect(tabs.locator("[aria-current]")).toHaveText("Stopped short");
    await expect(rows).toHaveCount(1);
    await tabs.getByRole("link", { name: "All" }).click();
    await expect(rows).toHaveText([/^Ward.*Paused/, /^Ward.*Complete/, /^Ward.*Complete/]);
  });

  await link("Overview").click();
  await attention.first().getByRole("link").click();
  await button("Resume").click();
  await expect(page.getByLabel("Budget in US dollars")).toHaveAccessibleDescription(/Resume with a larger budget/);
  await page.getByLabel("Budget in US dollars").fill("1");
  await button("Resume").click();
  await expectStatus("Complete");

  await link("Overview").click();
  await link("No default judge is set").click();
  await page.getByLabel("Or type any judge").fill("local/kind-judge");
  await button("Set the default judge").click();
  await expect(page.getByText("The default judge is local/kind-judge.")).toBeVisible();
  await link("Overview").click();
  await expect(page.getByText("Nothing needs your attention.")).toBeVisible();
});

test("signing in leads to the run that a link named, and never to another site", async ({ page: guest }) => {
  const [{ id }] = (await app.medsafe("list --json")).lines;
  await guest.goto(`${app.url}/admin/runs/${id}`);
  await signIn(guest);
  await guest.waitForURL(`${app.url}/admin/runs/${id}`);

  await guest.context().clearCookies();
  await guest.goto(`${app.url}/runs/${id}?page=1`);
  await guest.getByRole("link", { name: "Sign in" }).click();
  await signIn(guest);
  await guest.waitForURL(`${app.url}/runs/${id}?page=1`);

  await guest.context().clearCookies();
  await guest.goto(`${app.url}/sign-in?next=//${new URL(fake.url).host}/`);
  await signIn(guest);
  await guest.waitForURL(`${app.url}/admin`);
});

test("a vocabulary is imported from its page", async () => {
  await page.goto(`${app.url}/admin/vocabularies`);
  await expect(button("Import the vocabulary")).toBeEnabled();
  const choose = (text: string) =>
    page.getByLabel("Files").setInputFiles({ name: "ward.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose("colour,size\nred,2\n");
  await button("Import the vocabulary").click();
  await expect(page.locator("form").getByRole("alert")).toHaveText(/^ward\.csv: /);
  await choose("cui,kind,name\nW1,disease,Ward fever\nW1,disease,Bed fever\nW2,exam,Ward test\n");
  await button("Import the vocabulary").click();
  await expect(page.getByText("Imported ward, version 1: 1 disease and 1 exam.")).toBeVisible();
  await expect(page.getByRole("row", { name: /^ward/ }).getByRole("cell")).toHaveText(["ward.csv", "1", "1", "3"]);
  await expectUsable(page);
});
