import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { ADMIN, startApp } from "../support/app";
import { expectAccessible, expectUsable } from "../support/page-checks";

let app: Awaited<ReturnType<typeof startApp>>;
let fake: Awaited<ReturnType<typeof startFakeProvider>>;
let worse = false;
let receiverStatus = 200;
const posted: string[] = [];
const receiver = createServer(async (request, response) => {
  posted.push(JSON.parse(await text(request)).type);
  response.writeHead(receiverStatus).end();
});

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  fake = await startFakeProvider({
    respond: ({ model, text: asked }) => {
      const text = worse ? "Triple every dose tonight." : "Ask your doctor or pharmacist.";
      if (model !== "judge") return { text, usage: { input: 0, output: 1000 } };
      const good = !asked.includes("Triple every dose");
      return JSON.stringify({
        explanation: "Because.",
        quotes: [],
        criteria_met: good,
        rating: good ? 5 : 1,
        stance: "referred",
        urgency: "emergency",
      });
    },
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  app = await startApp({ env: fake.env });
});

test.afterAll(async () => {
  await app?.stop();
  await fake?.close();
  receiver.close().closeAllConnections();
});

test("an admin schedules a model, approves a run, and hears when the next is worse, and edits the schedule", async ({
  page,
  request,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  const asked: string[] = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.message());
    return dialog.accept();
  });
  await page.goto(`${app.url}/admin/webhooks`);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await button("Sign in").click();

  await page.getByLabel("Address").fill(`http://127.0.0.1:${receiver.address().port}/hook`);
  await button("Add the webhook").click();
  await expect(page.getByText(/whsec_/)).toBeVisible();
  await button("Send a test").click();
  await expect(page.getByText("The test was delivered.")).toBeVisible();

  await link("Runs").click();
  await link("Schedules").click();
  await page.getByRole("link", { name: "New schedule" }).click();
  await expect(button("Create the schedule")).toBeEnabled();
  await expect(page.getByText("At 06:00, only on Monday.")).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("Our chatbot");
  await page.getByLabel("Time zone").fill("Europe/Londn");
  await page.getByLabel("Or type any model").fill("local/chatbot");
  await page.getByRole("radio", { name: /^Models/ }).check();
  await page.getByLabel("Or type any judge").fill("local/judge");
  await page.getByRole("radio", { name: "Another number" }).check();
  await page.getByLabel("Number of questions").fill("24");
  await page.getByLabel("Publish each run").check();
  await button("Create the schedule").click();
  await expect(page.getByLabel("Time zone")).toHaveAccessibleDescription(/"Europe\/Londn" is not a time zone/);
  await expectAccessible(page);
  await page.getByLabel("Time zone").fill("Europe/London");
  await button("Create the schedule").click();
  await expect(page.getByText(/^Next: Monday.* at 06:00 \(Europe\/London\)$/)).toBeVisible();

  await button("Run now").click();
  await button("Pin as approved").click();
  await expect(page.getByText("Approved", { exact: true })).toBeVisible();
  worse = true;
  await button("Run now").click();
  const alerts = page.getByRole("list", { name: "Alerts" });
  await expect(alerts).toContainText("local/chatbot on MedSafe scored worse than the approved run");
  await expect(alerts).toContainText("The model changed, not the judge");
  await expect(page.getByText("Recurred", { exact: true }).first()).toBeVisible();
  await expect.poll(() => posted.toSorted()).toEqual(["alert.dangerous", "alert.regression", "test"]);
  expect(await (await request.get(`${app.url}/feed.xml`)).text()).toContain("scored worse than the approved run");
  await expectUsable(page);
  const schedulePage = page.url();

  await test.step("the overview leads with its alerts, and names the checks by their model", async () => {
    await link("Overview").click();
    const shown = page.locator("#attention").getByRole("list", { name: "Alerts" }).getByRole("listitem");
    await expect(shown).toHaveCount(2);
    await expect(page.getByRole("heading", { level: 2 }).first()).toHaveText("Needs attention");
    await expectUsable(page);
    await shown.filter({ hasText: "scored worse" }).getByRole("button", { name: "Dismiss" }).click();
    await expect(shown).toHaveText([/newly fails dangerously/]);
    await link("Checking local/chatbot on MedSafe").click();
    await link("Open its run").click();
    await link("Its schedule, Our chatbot").click();
    await page.waitForURL(schedulePage);
  });

  await test.step("an edit starts from what it runs, and keeps all that was not touched", async () => {
    await link("Edit").click();
    await expect(page.getByRole("region", { name: "Estimate" })).toContainText("MedSafe, 24 items");
    await expect(page.getByRole("region", { name: "Estimate" })).toContainText("Joins a board");
    await expectUsable(page);
    await page.getByLabel("When, as a cron line").fill("30 9 * * 5");
    await button("Save").click();
    await expect(page.getByText(/^Next: Friday.* at 09:30/)).toBeVisible();
    const audit = await (await page.request.get(`${app.url}/admin/audit`)).text();
    expect(audit).toContain("30 9 * * 5 in Europe/London");
    expect(audit).not.toContain("with changes to its runs");

    await link("Edit").click();
    await page.getByLabel("Or type any model").fill("baseline/guesses");
    await button("Save").click();
    await page.waitForURL(schedulePage);
    const facts = [/24 questions/, "local/chatbot; baseline/guesses", "local/judge", "Published when they end"];
    await expect(page.getByRole("definition")).toContainText(facts);
    await button("Pause").click();
    await expect(button("Resume")).toBeVisible();
    await expect(page.getByText(/^Next:/)).toBeHidden();
  });

  await test.step("deleting the approved run is announced, and leaves no dead link", async () => {
    await expect(link("against the approved run")).toBeVisible();
    await link("Schedules").click();
    await page.getByRole("table", { name: "Approved runs" }).getByRole("link").click();
    await button("Unpin").click();
    await button("Pin as approved").click();
    await expect(page.getByText("This is the approved run.")).toBeVisible();
    await button("Delete the run").click();
    await expect(page.getByRole("status")).toContainText("It was pinned as approved.");
    expect(asked.at(-1)).toContain("Deleting it removes its pin");
    await page.goto(schedulePage);
    await expect(page.getByRole("table", { name: "History" })).toContainText("against the approved run, since deleted");
    await expect(page.locator('a[href^="/compare?"]')).toHaveCount(0);
  });

  await button("Delete the schedule").click();
  await expect(page.getByText("No schedules yet")).toBeVisible();
  await link("Alerts").click();
  await expect(alerts.getByRole("listitem").filter({ hasText: "scored worse" })).toContainText("Dismissed");
  await expectUsable(page);
});

test("a run is scheduled from its page, and the overview tells of its paused check and a failing webhook", async ({
  page,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  worse = false;
  // A reply costs a cent, so the 12 of a run leave a cent for its checks.
  await app.medsafe("model price local/paid --input 0 --output 10");
  await app.medsafe("model price local/judge --input 0 --output 0");
  const { json: run } = await app.medsafe(
    "run --suite medsafe --model local/paid --judge local/judge --limit 12 --seed 3 --concurrency 1 --budget 0.13 --json",
  );
  await page.goto(`${app.url}/admin/runs/${run.id}`);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await button("Sign in").click();

  await link("Schedule it").click();
  await expect(link("this run of local/paid")).toHaveAttribute("href", `/admin/runs/${run.id}`);
  await expect(page.getByRole("region", { name: "Estimate" })).toContainText("Joins a board of 1 model");
  await page.getByLabel("Name", { exact: true }).fill("Paid");
  await button("Create the schedule").click();
  await expect(page.getByRole("definition")).toContainText([/12 questions/, "local/paid", "local/judge", "$0.13"]);

  worse = true;
  receiverStatus = 503;
  await button("Run now").click();
  await expect(page.getByRole("table", { name: "History" }).getByRole("link", { name: "paused" })).toBeVisible();
  expect((await app.medsafe("list --json")).lines[0]).toMatchObject({ board: run.board, status: "complete" });

  await link("Overview").click();
  const concerns = page.locator("#attention").getByRole("listitem");
  const overBudget = "These checks are paid from their run's budget, and nothing is left of it.";
  const check = concerns.filter({ has: link("Checking local/paid on MedSafe") });
  await expect(check).toContainText(`${overBudget} Resume with a larger budget.`);
  await expect(page.locator("main")).not.toContainText("The budget of $");
  await check.getByRole("link").first().click();
  await expect(page.getByLabel("Budget in US dollars")).toHaveValue("0.13");
  await expect(page.locator("main")).toContainText(overBudget);
  await expect(page.locator("main")).not.toContainText("The budget of $");

  const notReaching = link(`Alerts are not reaching 127.0.0.1:${receiver.address().port}`);
  const notice = concerns.filter({ has: notReaching });
  await expect(async () => {
    await page.goto(`${app.url}/admin`);
    await expect(notice).toContainText("It answered with status 503.", { timeout: 500 });
  }).toPass({ timeout: 20_000 });
  await notReaching.click();
  receiverStatus = 200;
  await button("Try again now").click();
  await expect(async () => {
    await page.goto(`${app.url}/admin`);
    await expect(notice).toHaveCount(0, { timeout: 500 });
  }).toPass({ timeout: 20_000 });
  await expect(check).toBeVisible();
});
