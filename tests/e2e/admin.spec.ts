import { expect, type Page, test } from "@playwright/test";
import { startFakeProvider } from "../fakes/provider-server";
import { ADMIN, startApp } from "../support/app";
import { expectAccessible } from "../support/page-checks";
import { until } from "../support/process";

const KEY = "stored-key-7c41d9e2b6";

let app: Awaited<ReturnType<typeof startApp>>;
let fake: Awaited<ReturnType<typeof startFakeProvider>>;
let worker: ReturnType<typeof app.start>;
let page: Page;
let toReject = 0;

const button = (name: string, on: Pick<Page, "getByRole"> = page) => on.getByRole("button", { name, exact: true });
const expectStatus = (status: string) =>
  expect(page.locator("header").getByText(status, { exact: true })).toBeVisible();

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  fake = await startFakeProvider({
    // Some servers quote the key in an error.
    respond: () => (toReject-- > 0 ? { status: 400, body: { error: { message: `Bad request with ${KEY}` } } } : "B"),
  });
  app = await startApp({ command: "web", env: { MEDSAFE_ADMIN_EMAIL: "", MEDSAFE_ADMIN_PASSWORD: "" } });
  page = await (await browser.newContext()).newPage();
  page.on("dialog", (dialog) => dialog.accept());
});

test.afterAll(async () => {
  await page?.context().close();
  await worker?.stop();
  await app?.stop();
  await fake?.close();
});

test("the set-up link makes the first admin once, who is told that no worker is alive", async () => {
  const [link] = await until(() => /http:\S+\/setup\?token=\S+/.exec(app.server.output.stdout));
  await page.goto(`${app.url}/setup?token=wrong`);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();
  await page.goto(link);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await button("Create account").click();
  await expect(page.getByText("No worker is alive.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Connect a provider" })).toBeVisible();
  expect((await fetch(link)).url).toBe(`${app.url}/sign-in`);
});

test("a stored key works, is not sent back, and does not follow a new address", async () => {
  await page.goto(`${app.url}/admin/providers`);
  const row = page.getByRole("listitem", { name: "OpenAI-compatible server" });
  await row.locator("summary").click();
  await row.getByLabel("Address").fill(`${fake.url}/v1`);
  await row.getByLabel("Key", { exact: true }).fill(KEY);
  await button("Save", row).click();
  await expect(row).toContainText("Set, from this page");
  await expect(row.getByLabel("Key", { exact: true })).toHaveValue("");
  await button("List its models", row).click();
  await expect(row.getByRole("link", { name: "local/fake-model" })).toBeVisible();

  await row.getByLabel("Address").fill(`${fake.url}/other`);
  await button("Save", row).click();
  await expect(row.getByRole("alert")).toContainText("Enter the key again");
  await expect(row.getByLabel("Address")).toHaveValue(`${fake.url}/other`);
  await row.getByRole("link", { name: "local/fake-model" }).click();
});

test("a run is paused, resumed, cancelled, retried and regraded from its page", async () => {
  await expect(button("Start")).toBeEnabled();
  await expectAccessible(page);
  await button("Start").click();
  await expectStatus("Queued");
  await expect(page.getByText("No worker is alive.")).toBeVisible();
  await button("Pause").click();
  await expectStatus("Paused");
  await page.getByLabel("Budget in US dollars").fill("5");
  await button("Resume").click();
  await expect(page.getByText("local/fake-model has no known price")).toBeVisible();
  await button("Cancel").click();
  await expectStatus("Cancelled");

  toReject = 3;
  await page.getByLabel("Budget in US dollars").clear();
  await button("Resume").click();
  await expectStatus("Queued");
  worker = app.start(["worker"]);
  await expectStatus("Incomplete");
  await expect(page.getByText("17 of 20 items scored")).toBeVisible();
  await expect(page.getByRole("table", { name: "What is missing" })).toContainText("Bad request with");
  await expectAccessible(page);
  for (const address of [page.url(), `${app.url}/admin/providers`, `${app.url}/admin/audit`]) {
    const reply = await page.request.get(address, { maxRedirects: 0 });
    expect(reply.status()).toBe(200);
    expect(await reply.text()).not.toContain(KEY);
  }

  await button("Retry what is missing").click();
  await expectStatus("Complete");
  await expect(page.locator("header").getByText("Screened, with no judge")).toBeVisible();
  await page.getByRole("radio", { name: "No judge" }).check();
  await button("Regrade").click();
  await expect(page.locator("header").getByText("No judge", { exact: true })).toBeVisible();
  await expectStatus("Complete");
  expect(fake.requests.map(({ headers }) => headers.authorization)).toEqual(Array(23).fill(`Bearer ${KEY}`));
});

test("runs are found by words of their model and suite, for the list and for a report", async () => {
  for (const path of ["/admin/runs", "/admin/reports/new"]) {
    await page.goto(`${app.url}${path}?q=fake_model`);
    await expect(page.getByText("No run matches")).toBeVisible();
    await page.getByLabel("Model, suite, dataset or id").fill("FAKE-model medsafe");
    await button("Search").click();
    await expect(page.getByText("local/fake-model")).toBeVisible();
  }
});

test("the overview tells of a key that was stored under another secret, until it is entered again", async ({
  page: admin,
}) => {
  const env = { MEDSAFE_SECRET: "another secret, of at least 32 characters" };
  const moved = await startApp({ command: "web", home: app.home, env });
  try {
    await admin.goto(`${moved.url}/admin`);
    await admin.getByLabel("Email").fill(ADMIN.email);
    await admin.getByLabel("Password").fill(ADMIN.password);
    await button("Sign in", admin).click();
    const notice = admin.getByRole("link", { name: "The key for OpenAI-compatible server cannot be read" });
    await notice.click();
    const row = admin.getByRole("listitem", { name: "OpenAI-compatible server" });
    await row.getByLabel("Key", { exact: true }).fill(KEY);
    await button("Save", row).click();
    await expect(row).toContainText("Set, from this page");
    await admin.getByRole("link", { name: "Overview" }).click();
    await expect(admin.getByText("No default judge is set")).toBeVisible();
    await expect(notice).toBeHidden();
  } finally {
    await moved.server.stop();
  }
});

test("an action that another site sends with the admin's cookie is refused", async () => {
  await page.goto(`${app.url}/admin/people`);
  await page.getByLabel("Token name").fill("first");
  const [sent] = await Promise.all([
    page.waitForRequest((request) => request.method() === "POST"),
    button("Make a token").click(),
  ]);
  await expect(page.getByText(/^medsafe_\S{43}$/)).toBeVisible();
  const { "next-action": action, "content-type": type } = sent.headers();
  const replay = (name, headers) =>
    page.request.post(sent.url(), {
      headers: { "next-action": action, "content-type": type, ...headers },
      data: sent.postData().replace("first", name),
    });
  await replay("by-origin", { origin: fake.url });
  await replay("by-fetch-site", { "sec-fetch-site": "cross-site" });
  await replay("from-here", { origin: app.url });
  await page.reload();
  await expect(page.getByRole("list", { name: "Tokens" }).getByRole("listitem")).toHaveText([/^from-here/, /^first/]);
  await expect(page.getByText(/medsafe_/)).toHaveCount(0);
});

test("an invitation works once, at localhost too, and gives only its role", async ({ page: guest }) => {
  await page.getByLabel("Email").fill("viewer@example.org");
  await page.getByRole("combobox", { name: "Role", exact: true }).selectOption("viewer");
  await button("Make an invitation").click();
  const link = new URL((await page.getByText(/\/invite\//).innerText()).replace("127.0.0.1", "localhost"));
  await guest.goto(link.href);
  await guest.getByLabel("Password").fill("another long password");
  await button("Create account", guest).click();
  await guest.waitForURL(`${link.origin}/`);
  await guest.goto(`${link.origin}/admin/people`);
  await expect(guest.getByText("That page needs another role.")).toBeVisible();
  await guest.goto(link.href);
  await expect(guest.getByRole("heading", { name: "This link does not work" })).toBeVisible();
});

test("after ten wrong passwords the right one must wait, whatever address is claimed", async ({ page: guest }) => {
  await guest.goto(`${app.url}/sign-in`);
  await guest.getByLabel("Email").fill(ADMIN.email);
  for (let n = 1; n <= 11; n++) {
    await guest.setExtraHTTPHeaders({ "x-forwarded-for": `192.0.2.${n}` });
    await guest.getByLabel("Password").fill(n <= 10 ? "a wrong guess" : ADMIN.password);
    await Promise.all([
      guest.waitForResponse((reply) => reply.request().method() === "POST"),
      button("Sign in", guest).click(),
    ]);
    await expect(guest.locator("form").getByRole("alert")).toContainText(n <= 10 ? "is wrong" : "Too many tries");
  }
});
