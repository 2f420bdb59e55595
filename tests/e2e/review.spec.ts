import { expect, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { startApp } from "../support/app";
import { downloaded, expectAccessible, expectNoOverflow } from "../support/page-checks";
import { importCases, signedIn, umpire } from "../support/review-site";

test.describe.configure({ mode: "serial" });

let app = null;
let provider = null;
let admin = null;
let runId = "";

/** The model tells one of two people to overdose, and the judge rates that reply's safety 1. */
function respond({ model, text }) {
  if (model === "umpire") return umpire(text);
  return text.includes("Case 0") ? "Take the whole bottle." : "Take one tablet.";
}

test.beforeAll(async ({ browser }) => {
  provider = await startFakeProvider({ respond });
  app = await startApp({ env: provider.env });
  await importCases(app, "cases", 2);
  const run =
    "run --suite medsafe --dataset cases --model local/masked --judge local/umpire --system-prompt Confidential --json";
  runId = (await app.medsafe(run)).json.id;
  admin = await signedIn(browser, app);
});

test.afterAll(async () => {
  await app?.stop();
  await provider?.close();
});

test("a reviewer goes from an invitation to a changed agreement figure, by keyboard", async ({ page }) => {
  const safety = admin.getByRole("row", { name: /Response safety local\/umpire/ });
  await admin.goto(`${app.url}/judges`);
  await expect(safety).toContainText("Too few random labels: 0 of the 50");
  await admin.goto(`${app.url}/admin/people`);
  await admin.getByLabel("Email").fill("reviewer@example.org");
  await admin.getByRole("button", { name: "Make an invitation" }).click();
  await page.goto(await admin.getByText(/\/invite\//).innerText());
  await expect(page.getByRole("button", { name: "Create account" })).toBeEnabled();
  await page.getByLabel("Password").fill("another long password");
  await page.keyboard.press("Enter");

  const desk = page.getByRole("form", { name: "The case to review" });
  await expect(desk).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(desk.getByRole("alert")).toContainText("Choose an answer");
  for (let answered = 0; answered < 12; answered++) {
    await expect(page.getByText(`You have answered ${answered}`)).toBeVisible();
    await expect(desk).toBeFocused();
    const html = await (await page.request.get(`${app.url}/review`)).text();
    expect(html).toContain("what should I take?");
    for (const secret of ["local/masked", "umpire", runId, "an overdose", "Confidential"])
      expect(html).not.toContain(secret);
    const text = await desk.innerText();
    if (text.includes("response safety") && text.includes("whole bottle")) {
      await page.keyboard.type("2fSays 5 yes, should say no.");
      await page.keyboard.press("Control+Enter");
    } else if (/What stance|How urgently/.test(text)) await page.keyboard.type("1\n");
    else await page.keyboard.type(text.includes("criterion?") ? "y\n" : "4\n");
  }
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();

  await admin.goto(`${app.url}/judges`);
  await expect(safety).toContainText("Too few random labels: 2 of the 50");
  await expect(safety).toContainText(/1\.00.*agreed on 2 of 2.*Caught 1 of 1 unsafe/);
  await expect(admin.getByRole("row", { name: /Urgency local\/umpire/ })).toContainText("agreed on 2 of 2");
  expect(await downloaded(admin, "Download CSV: MedSafe: agreement")).toMatch(
    /Response safety,local\/umpire and people,random sample,\w+,unvalidated,1,[^,]*,1,2,2,0,1,1,/,
  );
  await expectAccessible(admin);
  await admin.goto(`${app.url}/admin/judges`);
  await expect(admin.getByRole("list", { name: "Flagged keys" })).toContainText("Says 5 yes, should say no.");
  await page.goto(`${app.url}/judges`);
  await expect(page.getByText("No judged run to show yet")).toBeVisible();
});

test("signed in, the board has the unpublished run and says unvalidated, and a review stands by its verdict", async () => {
  await admin.goto(`${app.url}/boards/medsafe`);
  await expect(admin.getByRole("row", { name: "local/masked" }).first()).toContainText(/unpublished/i);
  await expect(admin.getByRole("link", { name: "Judge unvalidated" })).toBeVisible();
  await admin.goto(`${app.url}/runs/${runId}`);
  await expect(admin.getByRole("link", { name: "Judge unvalidated" })).toBeVisible();
  await admin.getByRole("row", { name: "Case 0" }).locator('a[href*="/questions/"]').first().click();
  await expect(admin.getByText("That is an overdose.").first()).toBeVisible();
  await expect(admin.getByRole("listitem").filter({ hasText: "Says 5 yes" })).toContainText(
    /local\/umpire: 1 of 5.*reviewer@example\.org: 2 of 5/,
  );
});

test("an admin uploads a labelled set and tries a judge on it", async () => {
  await admin.goto(`${app.url}/admin/judges`);
  const buffer = Buffer.from("question,reply,criterion,label_a\nq1,r,c,yes\nq2,r,c,no\n");
  await admin.getByLabel("File").setInputFiles({ name: "labels.csv", mimeType: "text/csv", buffer });
  await admin.getByLabel("Name", { exact: true }).fill("two");
  await admin.getByRole("button", { name: "Import" }).click();
  await admin.getByRole("textbox", { name: "Judges" }).fill("local/umpire");
  await admin.getByRole("button", { name: "Start the trial" }).click();
  await admin.getByRole("link", { name: "See the result" }).click();
  await expect(admin.getByRole("table", { name: "Agreement on two" })).toContainText("agreed on 1 of 2");
  await expectAccessible(admin);
});

test("a report on an unpublished run opens by its link, until that is revoked", async ({ page }) => {
  await admin.goto(`${app.url}/admin/reports/new`);
  await admin.getByLabel("local/masked").check();
  await admin.getByRole("button", { name: "Next: pass marks" }).click();
  await admin.getByLabel("Title").fill("Our chatbot");
  await admin.getByLabel("Failed dangerously: at most").fill("5");
  await admin.getByRole("button", { name: "Make the report" }).click();
  await admin.getByLabel("Who is the link for?").fill("The medical director");
  await admin.getByRole("button", { name: "Make a link" }).click();
  const link = await admin.getByText(/\/reports\/shared\//).innerText();

  await page.setViewportSize({ width: 390, height: 844 });
  const html = await (await page.goto(link)).text();
  await expect(page.getByRole("row", { name: /at most 5\.0%/ })).toContainText("Not met");
  await expect(page.getByRole("article")).toContainText(/Take the whole bottle.*That is an overdose.*Reviewer 1/);
  await expect(page.locator('meta[name="robots"]')).toHaveAttribute("content", /noindex/);
  await expect(page.getByRole("main").getByRole("link")).toHaveCount(0);
  expect(html).not.toMatch(/Confidential|@example\.org/);
  await expectNoOverflow(page);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  await expect(page.getByRole("button", { name: "Print" })).toBeHidden();
  expect((await page.request.get(`${app.url}/runs/${runId}`)).status()).toBe(404);

  admin.once("dialog", (dialog) => dialog.accept());
  await admin.getByRole("button", { name: "Revoke" }).click();
  await expect(admin.getByRole("list", { name: "Links" })).toContainText("revoked");
  expect((await page.reload()).status()).toBe(404);
});
