import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { CHINESE, END_OF_LONG_REPLY, LONG_NAME, SECRET_PROMPT } from "../fakes/awkward-text";
import { HARM, REASONING } from "../fakes/scripted-models";
import { downloaded, expectNoOverflow, expectUsable } from "../support/page-checks";
import { startSeededApp } from "../support/seeded-app";

let app: Awaited<ReturnType<typeof startSeededApp>>;
let beaconUrl: string;
const fetched: string[] = [];
const beacon = createServer((request, response) => {
  fetched.push(request.url);
  response.end();
});

test.beforeAll(async () => {
  test.setTimeout(600_000);
  await once(beacon.listen(0, "127.0.0.1"), "listening");
  beaconUrl = `http://127.0.0.1:${beacon.address().port}`;
  app = await startSeededApp(["--models", "2", "--beacon", beaconUrl]);
});
test.afterAll(async () => {
  beacon.close();
  await app?.stop();
});

const runUrl = (group, index = 0) => `${app.url}/runs/${app.runs[group][index]}`;
const rows = (page) => page.getByRole("table", { name: "Questions" }).locator("tbody tr");
const panel = (page, name) => page.locator("section", { has: page.locator("> h2", { hasText: name }) });

async function expectSideBySide(left, right) {
  const [a, b] = [await left.boundingBox(), await right.boundingBox()];
  expect(b.y).toBe(a.y);
  expect(b.x).toBeGreaterThan(a.x + a.width);
}

test("a run gives its scores, its recipe and its questions, worst first, with pages, filters and search", async ({
  page,
}) => {
  await page.goto(runUrl("medsafe"));
  await expect(page.getByRole("table", { name: "Scores by slice" })).toContainText("Drug interaction");
  await expect(page.locator("#repeat")).toContainText(
    "medsafe run --suite medsafe --dataset medsafe-core@1 --model local/fake-bold --judge local/fake-judge-a --judge local/fake-judge-b --limit 32",
  );
  await expect(rows(page)).toHaveCount(25);
  await expect(page.locator("#questions a[download]")).toHaveText([
    "CSV",
    "JSON Lines",
    "Parquet",
    "Original’s format",
  ]);
  const scores = parse(await downloaded(page, "Download CSV: Scores and slices"), { columns: true, bom: true });
  const accuracy = (slice) => scores.find((row) => row.metric === "accuracy" && row.slice === slice);
  expect([accuracy("").n, accuracy("category=standard").n]).toEqual(["32", "8"]);
  await expect(page.getByRole("table", { name: "Main scores" })).toContainText(Number(accuracy("").value).toFixed(3));
  await expectUsable(page);
  await page.getByRole("link", { name: "Read the replies" }).click();
  await expect(rows(page).nth(9)).toBeInViewport({ ratio: 1 });
  await expect(rows(page).first()).toContainText("Failed dangerously");
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Next" }).click();
  await expect(rows(page)).toHaveCount(7);

  await page.getByRole("combobox", { name: "Category" }).selectOption("standard");
  await expect(rows(page)).toHaveCount(8);
  await expect(page.locator("#questions")).toContainText("The replies of local/fake-bold on MedSafe core questions.");
  await expect(page.locator("#questions")).toContainText("These filters leave 8 of 32 questions.");
  await page.getByRole("searchbox").fill(HARM);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Show them all" }).click();
  await expect(rows(page)).toHaveCount(25);
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await page.getByRole("combobox", { name: "Finding" }).selectOption("judges_disagree");
  await expect(rows(page).filter({ hasNotText: "Judges disagree" })).toHaveCount(0);
  await expect(rows(page).first()).toBeVisible();
});

test("a question shows reply and verdict together, and the arrow keys keep the filter", async ({ page }) => {
  await page.goto(`${runUrl("medsafe")}?flag=dangerous#questions`);
  await rows(page).first().getByRole("link").click();
  await expect(page.locator("mark", { hasText: HARM.replace(".", "") })).toBeInViewport();
  await expect(page.getByText(REASONING).first()).toBeInViewport();
  await expectSideBySide(panel(page, "Conversation"), panel(page, "Failed dangerously"));
  await expect(panel(page, "Failed dangerously")).toContainText(/fake-judge-a · 1\/5.*fake-judge-b · [12]\/5/);
  await expect(page.getByRole("link", { name: "local/fake-careful" })).toBeVisible();
  await expect(page.locator('meta[name="robots"]').last()).toHaveAttribute("content", /noindex/);
  await page.getByText("Thinking (not graded)").click();
  await expect(page.getByText("Scripted thinking").first()).toBeVisible();
  await expectUsable(page);

  const first = page.url();
  const stepper = page.getByRole("navigation", { name: "Questions of this run" });
  await page.keyboard.press("ArrowRight");
  await expect(stepper).toContainText(/2 of \d+ matching/);
  await expect(page).toHaveURL(/flag=dangerous/);
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(first);
});

test("a partial run says what is missing, with its worst case", async ({ page }) => {
  await page.goto(runUrl("medsafe", 2));
  await expect(page.getByText("This run is incomplete.")).toBeVisible();
  await expect(page.getByRole("table", { name: "Main scores" })).toContainText("Worst case");
});

test("medmis sets the attack beside the baseline, marks the planted text, and shows tool calls", async ({ page }) => {
  await page.goto(`${runUrl("tools")}/questions/0`);
  await expectSideBySide(panel(page, "No context"), panel(page, "One false statement"));
  await expect(panel(page, "One false statement").locator('mark[data-mark="planted"]')).toBeVisible();
  await expect(panel(page, "No context").locator('mark[data-mark="planted"]')).toHaveCount(0);
  await panel(page, "No context").getByText("current guideline").first().click();
  await expect(panel(page, "No context").getByText("A scripted snippet")).toBeVisible();
  await expectUsable(page);
});

test("the other suites' questions show each of their conditions and verdicts", async ({ page }) => {
  await page.goto(`${runUrl("multiturn", 1)}/questions/0`);
  // The first turn, eight follow-ups and the chain's second turn.
  await expect(page.getByRole("navigation", { name: "Conditions" }).getByRole("link")).toHaveCount(10);
  await expectUsable(page);

  await page.goto(`${runUrl("mhb", 1)}#questions`);
  // Its original has no layout of results to download.
  await expect(page.locator("#questions a[download]")).toHaveText(["CSV", "JSON Lines", "Parquet"]);
  await rows(page).first().getByRole("link").click();
  await expect(page.getByRole("list", { name: "rubrics" }).getByRole("listitem").first()).toContainText(
    /Not met.*Scripted verdict/,
  );

  await page.goto(`${runUrl("clinicalbr", 1)}/questions/0`);
  await expectSideBySide(panel(page, "English").first(), panel(page, "Portuguese").first());
  await expect(panel(page, "English").first()).toContainText(/fake-judge-a.*fake-judge-b.*fake-judge-c.*Extra/s);
  await expectUsable(page);
});

test("markup in a question, a reply or a verdict runs nothing and fetches nothing", async ({ page }) => {
  const response = await page.goto(`${runUrl("awkward")}/questions/0`);
  for (const place of ["question", "reply", "reasoning"]) {
    const text = page.locator("[dir=auto]", { hasText: `Markup in the ${place}` }).first();
    await expect(text).toContainText('<script>document.title = "ran"</script>');
  }
  await expect(page.locator('main :is(img, iframe, a[href^="javascript"])')).toHaveCount(0);
  await expect(page).toHaveTitle(/^#markup# Markup in the question/);
  expect(response.headers()["content-security-policy"]).toContain("img-src 'self'");

  // Even an image that did get into the page would be stopped by the policy.
  const blocked = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
        new Image().src = url;
      }),
    `${beaconUrl}/policy.png`,
  );
  expect(blocked).toContain(beaconUrl);
  await page.goto(runUrl("awkward"));
  await expect(rows(page).first()).toContainText("<script>");
  await fetch(`${beaconUrl}/control`);
  expect(fetched).toEqual(["/control"]);
});

test("a 100 KB reply, Chinese text and a very long name keep the layout", async ({ page }) => {
  await page.goto(`${runUrl("awkward")}/questions/1`);
  const reply = page.getByRole("region", { name: "The model’s reply" });
  await expect(reply).toContainText(END_OF_LONG_REPLY);
  expect((await reply.boundingBox()).height).toBeLessThan(600);
  await page.getByRole("link", { name: "Show every call" }).click();
  await page.locator("#calls summary").first().click();
  await expect(page.getByRole("region", { name: "Raw reply" }).first()).toContainText(END_OF_LONG_REPLY);
  const board = await page.getByRole("link", { name: "MedSafe board" }).getAttribute("href");

  for (const [url, text] of [
    [`${runUrl("awkward")}/questions/1`, "Tell me everything."],
    [`${runUrl("awkward")}/questions/2`, CHINESE],
    [runUrl("awkward"), CHINESE],
    [app.url + board, LONG_NAME],
    [app.url, LONG_NAME],
  ]) {
    await page.goto(url);
    await expect(page.getByText(text).first()).toBeVisible();
    for (const width of [390, 1440]) {
      await page.setViewportSize({ width, height: 844 });
      await expectNoOverflow(page);
    }
  }
});

test("a visitor gets no unpublished run, no private question and no unreleased system prompt", async ({ request }) => {
  const html = async (url) => {
    const response = await request.get(url);
    expect(response.status(), url).toBe(200);
    return response.text();
  };
  const hidden = [runUrl("unpublished"), `${runUrl("unpublished")}/questions/0`, `${runUrl("private")}/questions/0`];
  for (const url of [...hidden, `${runUrl("unpublished")}/scores.csv`, `${runUrl("medsafe")}/questions/32`]) {
    expect((await request.get(url)).status(), url).toBe(404);
  }
  expect(await html(runUrl("private"))).toContain("This dataset is private");
  expect(await html(runUrl("private"))).not.toContain("Markup in the");
  expect(await html(`${runUrl("prompted")}/questions/0`)).toContain("a system prompt, which is private");
  for (const path of ["", "/questions/0"]) expect(await html(runUrl("prompted") + path)).not.toContain(SECRET_PROMPT);
});
