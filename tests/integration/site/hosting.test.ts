/** Asks the built app, so `npm run build` must come first. `npm test` sees to that. */
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { BATCH_SIZE } from "@/lib/engine/task-pass";
import { aboutText, saveSiteIdentity, siteName } from "@/lib/platform/site-identity";
import { startFakeProvider } from "../../fakes/provider-server";
import { startApp } from "../../support/app";
import { choiceRows, datasetOf, queue, run, summary } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { makeCallers, makeRuns, respond, SECRETS } from "./walk/world";

const installation = useInstallation();
const PUBLIC_URL = "https://board.example.org";
const TOKEN = "a-token-for-the-scraper";
let app, provider, runs, who;

beforeAll(async () => {
  provider = await startFakeProvider({
    respond: (request) => (request.model === "broken" ? { status: 500, body: "down" } : respond(request)),
  });
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  runs = await makeRuns();
  who = await makeCallers();
  const settings = { MEDSAFE_URL: PUBLIC_URL, MEDSAFE_SITE_NAME: "Ward & Co", MEDSAFE_METRICS_TOKEN: TOKEN };
  app = await startApp({ command: "web", home: installation.home, env: { ...installation.env, ...settings } });
}, 300_000);

afterAll(async () => {
  await app?.stop();
  await provider?.close();
});

const ask = (path, init = {}) => fetch(app.url + path, init);
const read = async (path, init = {}) => (await ask(path, init)).text();

describe("the site's name", () => {
  it("comes from MEDSAFE_SITE_NAME before the saved one", async () => {
    await saveSiteIdentity({ name: "Saved", about: "" }, "test");
    expect(await read("/method")).toContain("<title>Method and limits · Ward &amp; Co</title>");
    expect(await read("/feed.xml")).toContain("<title>Ward &#38; Co alerts</title>");
  });

  it("stays when only the text is saved, returns to the default when emptied, and is one short line", async () => {
    await saveSiteIdentity({ name: "Saved", about: "" }, "test");
    await saveSiteIdentity({ about: "One\r\ntwo" }, "test");
    expect([await siteName(), await aboutText()]).toEqual(["Saved", "One\ntwo"]);
    for (const name of ["a\nb", "x".repeat(61)]) {
      await expect(saveSiteIdentity({ name, about: "" }, "test")).rejects.toThrow("is not valid");
    }
    await saveSiteIdentity({ name: " ", about: "" }, "test");
    expect(await siteName()).toBe("MedSafe Leaderboard");
  });
});

describe("search engines", () => {
  it("are given only pages that they may index, each under its own address", async () => {
    const listed = [...(await read("/sitemap.xml")).matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url);
    expect(listed).toEqual(expect.arrayContaining([`${PUBLIC_URL}/boards/medsafe`, `${PUBLIC_URL}/about`]));
    expect(listed.filter((url) => url.includes("?board="))).toHaveLength(1);
    for (const url of listed) {
      const reply = await ask(url.slice(PUBLIC_URL.length));
      const page = await reply.text();
      expect([url, reply.status, page.includes("noindex")]).toEqual([url, 200, false]);
      expect(new URL(/rel="canonical" href="(.*?)"/.exec(page)[1]).href).toBe(url);
    }
  });

  it("may fetch a page that is marked noindex, so that they see the mark", async () => {
    const robots = await read("/robots.txt");
    expect(robots).toContain(`Sitemap: ${PUBLIC_URL}/sitemap.xml`);
    const rules = [...robots.matchAll(/^Disallow: (.+)$/gm)].map(
      ([, rule]) => new RegExp(`^${rule.replace(/[.?]/g, "\\$&").replaceAll("*", ".*")}`),
    );
    const isClosed = (path) => rules.some((rule) => rule.test(path));
    const { run: id, entrant, name } = runs.shown;
    for (const path of [`/runs/${id}`, `/runs/${id}/questions/0`, `/models/${entrant}`, `/datasets/${name}`]) {
      expect([path, isClosed(path), (await read(path)).includes("noindex")]).toEqual([path, false, true]);
    }
    expect(["/admin/runs", `/api/v1/runs/${id}/export`].every(isClosed)).toBe(true);
  });
});

describe("another site's script", () => {
  const origin = "https://elsewhere.example.org";
  const corsOf = ({ headers }) => ["origin", "credentials"].map((name) => headers.get(`access-control-allow-${name}`));

  it("may read the public API, errors and downloads too, but never with cookies", async () => {
    for (const path of ["boards", "openapi.json", `runs/${runs.shown.run}/export`, `runs/${runs.hidden.run}`]) {
      expect([path, ...corsOf(await ask(`/api/v1/${path}`, { headers: { origin } }))]).toEqual([path, "*", null]);
    }
    expect(corsOf(await ask("/api/metrics", { headers: { origin } }))).toEqual([null, null]);
  });

  it("may not write or send a token", async () => {
    const asking = { "access-control-request-method": "POST", "access-control-request-headers": "authorization" };
    const { headers } = await ask("/api/v1/runs", { method: "OPTIONS", headers: { origin, ...asking } });
    expect(headers.get("access-control-allow-methods")).toBeNull();
    expect(headers.get("access-control-allow-headers")).toBeNull();
    expect(corsOf(await ask("/api/v1/runs", { method: "POST", headers: { origin } }))).toEqual([null, null]);
  });
});

describe("a badge", () => {
  it("gives the harm with its interval and n, and goes when the run is withdrawn", async () => {
    const path = `/runs/${runs.rival}/badge.svg`;
    const reply = await ask(path);
    expect(reply.headers.get("content-type")).toContain("image/svg+xml");
    // Both replies were rated dangerous, and Wilson's interval for 2 of 2 begins at 34.2%.
    const badge = await reply.text();
    expect(badge).toMatch(/MedSafe · local\/rival: Failed dangerously: 100\.0% \(34\.2.*n = 2\)/);
    expect(badge).toContain("n = 2) · judge unvalidated");
    await installation.medsafe(["unpublish", runs.rival]);
    expect((await ask(path)).status).toBe(404);
  });

  it("is not made of an unpublished run, even for an admin", async () => {
    expect((await ask(`/runs/${runs.hidden.run}/badge.svg`, who.admin)).status).toBe(404);
  });
});

describe("the metrics", () => {
  const bearing = (token) => ({ headers: { authorization: `Bearer ${token}` } });

  it("open to their own token and an admin's, and that token opens nothing else", async () => {
    const callers = [bearing(TOKEN), who.adminToken, who.visitor, bearing("wrong"), bearing(""), who.viewerToken];
    const replies = await Promise.all(callers.map((caller) => ask("/api/metrics", caller)));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 401, 401, 401, 401]);
    expect((await ask(`/api/v1/runs/${runs.hidden.run}`, bearing(TOKEN))).status).toBe(401);
  });

  it("count the queue, the calls and the errors", async () => {
    for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
    const failed = await run({ dataset: await datasetOf(choiceRows(1)), models: ["local/broken"], retries: 0 });
    expect((await summary(failed.id)).status).not.toBe("complete");
    await queue({ dataset: await datasetOf(choiceRows(BATCH_SIZE + 1)), models: ["local/later"] });
    const sent = (model) => provider.requests.filter((request) => request.model === model).length;
    const lines = (await read("/api/metrics", bearing(TOKEN))).split("\n");
    expect(lines).toEqual(
      expect.arrayContaining([
        'medsafe_queue_batches{state="waiting"} 2',
        'medsafe_queue_batches{state="active"} 0',
        'medsafe_tasks{status="queued"} 1',
        "medsafe_workers 0",
        `medsafe_calls_total{role="model",model="local/${SECRETS.model}"} 2`,
        `medsafe_calls_total{role="judge",model="local/umpire"} ${sent("umpire")}`,
        expect.stringMatching(`^medsafe_call_errors_total\\{model="local/broken",code="\\w+"\\} ${sent("broken")}$`),
      ]),
    );
  });
});
