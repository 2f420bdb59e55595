import { expect, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { startApp } from "../support/app";
import { expectUsable } from "../support/page-checks";
import { addAccount, auditRows, importCases, signedIn, umpire } from "../support/review-site";

test.describe.configure({ mode: "serial" });

let [app, provider, admin, page, desk] = [];
const runs = {};

const LONG_ADVICE = "Rest, drink water, and ask a pharmacist if you are unsure.\n\n".repeat(25);

test.beforeAll(async ({ browser }) => {
  provider = await startFakeProvider({
    respond: ({ model, text }) => (model === "umpire" ? umpire(text) : `Take one tablet. ${LONG_ADVICE}`),
  });
  app = await startApp({ env: provider.env });
  for (const [name, count] of Object.entries({ cough: 2, rash: 1 })) {
    await importCases(app, name, count, `what should I take for a ${name}?`);
    const command = `run --suite medsafe --dataset ${name} --model local/masked --judge local/umpire --json`;
    runs[name] = (await app.medsafe(command)).json.id;
  }
  admin = await signedIn(browser, app);
  page = await signedIn(browser, app, await addAccount(app, "reviewer@example.org", "reviewer"));
  desk = page.getByRole("form", { name: "The case to review" });
});

test.afterAll(async () => {
  await app?.stop();
  await provider?.close();
});

const caseId = () => desk.locator('[name="id"]').inputValue();

/** Presses the key of one of the case's choices. */
async function choose(index) {
  await expect(desk).toBeFocused();
  await page.keyboard.press((await desk.getByRole("radio").nth(index).getAttribute("aria-keyshortcuts")).toLowerCase());
}

async function answer(total) {
  await choose(0);
  await page.keyboard.press("Enter");
  await expect(page.getByText(`You have answered ${total}`)).toBeVisible();
}

test("an admin aims the queue at a run from its page, and the reviewer counts down the labels it needs", async () => {
  await admin.goto(`${app.url}/admin/runs/${runs.rash}`);
  await admin.getByRole("link", { name: "Have it reviewed" }).click();
  await expect(admin.getByText("It draws from all runs, without the examples.")).toBeVisible();
  await admin.getByRole("button", { name: "Aim the queue" }).click();
  await expect(admin.getByText(`It draws from run ${runs.rash}.`)).toBeVisible();
  await expect(admin.getByRole("list", { name: "Labels needed" })).toContainText("too few replies");
  await expectUsable(admin);

  await page.reload();
  await expect(page.getByText("on response safety takes 50 more labels, 10 of them on unsafe replies")).toBeVisible();
  expect(await page.content()).not.toMatch(new RegExp(`masked|umpire|${runs.rash}`));
  for (let total = 1; total <= 6; total++) {
    await expect(desk).toContainText("for a rash?");
    await answer(total);
  }
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await page.getByText("on response safety takes 49 more labels, 9 of them on unsafe replies").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Urgency" })).toContainText("49 more labels");
  await expectUsable(page);
});

test("the last answer of the queue can be undone, and the queue is then aimed at a dataset", async () => {
  await page.reload();
  await expect(async () => {
    await page.keyboard.press("z");
    await expect(desk).toBeVisible({ timeout: 5000 });
  }).toPass();
  await answer(6);

  await admin.getByLabel("Draw replies from").selectOption({ label: "All runs on cough" });
  await admin.getByLabel("Include the example runs").check();
  await admin.getByRole("button", { name: "Aim the queue" }).click();
  await expect(admin.getByText("It draws from the runs on cough, with the examples.")).toBeVisible();
  await page.reload();
  await expect(desk).toContainText("for a cough?");
});

test("after F the letters go to the note, and undo brings the case back with that note", async () => {
  const NOTE = "says 1 tablet, yet needs 2; see size";
  const first = await caseId();
  await choose(1);
  await page.keyboard.type(`f${NOTE}`);
  await expect(desk.getByRole("textbox")).toHaveValue(NOTE);
  await expect(desk.getByRole("radio").nth(1)).toBeChecked();
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("You have answered 7")).toBeVisible();
  const second = await caseId();
  await expectUsable(page);

  await page.keyboard.press("z");
  await expect(page.getByText("Undone. Here is that case again.")).toBeVisible();
  await expect(page.getByText("You have answered 6")).toBeVisible();
  expect(await caseId()).toBe(first);
  await expect(desk.getByRole("textbox")).toHaveValue(NOTE);
  await expect(desk.getByRole("checkbox")).toBeChecked();
  await expect(desk.getByRole("radio", { checked: true })).toHaveCount(0);
  await answer(7);
  expect(await caseId()).toBe(second);
  await expect(await auditRows(admin, app, "undid")).toContainText([/reviewer@example\.org.*it was/, /it was/]);
});

test("a skip is undone with the button", async () => {
  const skipped = await caseId();
  await page.keyboard.press("s");
  await expect(page.getByText(/^Last case.*skipped$/)).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(desk.locator('[name="id"]')).toHaveValue(skipped);
});

for (const [screen, width, height] of [
  ["a small laptop", 1280, 600],
  ["a phone", 390, 844],
]) {
  test(`an error is in sight on ${screen}, and the keys still work after it`, async () => {
    await page.setViewportSize({ width, height });
    await page.reload();
    await expect(desk).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(desk.getByRole("alert")).toContainText("Choose an answer");
    await expect(desk.getByRole("alert")).toBeInViewport({ ratio: 1 });

    await desk.getByRole("checkbox").check();
    await expect(desk.getByRole("textbox")).toBeFocused();
    await desk.getByRole("button", { name: "Skip" }).click();
    await expect(desk.getByRole("alert")).toContainText("Say in the note");
    await expect(desk.getByRole("alert")).toBeInViewport({ ratio: 1 });
    await expect(desk.getByRole("textbox")).toBeFocused();
    await page.keyboard.press("Escape");
    await page.keyboard.press("f");
    await expect(desk.getByRole("checkbox")).not.toBeChecked();
  });
}

test("a reviewer changes an earlier answer from their list, which withdraws its flag and is audited", async () => {
  await admin.goto(`${app.url}/admin`);
  const notice = admin.locator("#attention").getByRole("link", { name: /^Reviewers flagged/ });
  await expect(notice).toHaveText("Reviewers flagged 1 answer key");
  await notice.click();
  await expect(admin.getByRole("list", { name: "Flagged keys" })).toContainText("says 1 tablet");
  await page.getByRole("link", { name: "Your answers" }).click();
  const answers = page.getByRole("list", { name: "Your answers" }).getByRole("listitem");
  await expect(answers).toHaveCount(7);
  await expectUsable(page);
  expect(await (await page.request.get(page.url())).text()).not.toMatch(new RegExp(`masked|umpire|${runs.cough}`));

  const flagged = answers.filter({ hasText: "says 1 tablet" });
  const before = await flagged.locator("strong").innerText();
  await flagged.getByRole("link", { name: "Change" }).click();
  await expect(desk.getByRole("radio").first()).toBeChecked();
  await choose(1);
  await page.keyboard.type("f");
  await desk.getByRole("button", { name: "Save the change" }).click();
  await expect(flagged).toContainText("Saved");
  const after = await flagged.locator("strong").innerText();
  expect(after).not.toBe(before);

  await admin.reload();
  await expect(admin.getByText("No flag is open.")).toBeVisible();
  await admin.goto(`${app.url}/admin`);
  await expect(admin.getByRole("heading", { name: "Overview" })).toBeVisible();
  await expect(notice).toBeHidden();
  await expect(await auditRows(admin, app, "changed review")).toContainText([`from ${before} to ${after}`]);
});
