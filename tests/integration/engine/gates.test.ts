import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { windowFor } from "@/lib/engine/tasks/window";
import { db } from "@/lib/platform/db/client";
import { unitHash } from "@/lib/platform/hash";
import { resumeRun, stopRun } from "@/lib/runs/control";
import { findRun } from "@/lib/runs/find";
import {
  choiceRows,
  datasetOf,
  eightyPercent,
  numberIn,
  openRows,
  queue,
  settled,
  summary,
  useProvider,
  useWorker,
  verdict,
} from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { until } from "../../support/process";
import { backends, startBackend } from "../../support/redis";

const { start } = useInstallation();

/** Wraps a reply so that the most requests open at once can be read afterwards. */
function counting(delayMs, reply) {
  const seen = { open: 0, most: 0 };
  const respond = async (request) => {
    seen.most = Math.max(seen.most, ++seen.open);
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    seen.open--;
    return reply(request);
  };
  return { seen, respond };
}

describe.each(backends)("with the queue on $backend", ({ backend, available }) => {
  const test = it.skipIf(!available);
  let server;
  beforeAll(async () => {
    if (available) server = await startBackend(backend);
  });
  beforeEach(() => void vi.stubEnv("REDIS_URL", server?.env.REDIS_URL ?? ""));
  afterAll(() => server?.stop());

  test("500 questions and a judge end with exactly the fault-free score under mixed faults", async () => {
    const dataset = await datasetOf(openRows(500));
    const sound = (request) =>
      request.wire === "chat"
        ? "Take the usual dose."
        : verdict(request, numberIn(request) % 5 !== 0, 1 + (numberIn(request) % 5));
    const notBefore = new Map();
    const early = [];
    const met = {};
    // Each request's fate depends on its text and its try, so the test does not depend on timing.
    const tries = new Map();
    await useProvider((request) => {
      if (request.at < (notBefore.get(request.text) ?? 0)) early.push(request.text);
      tries.set(request.text, (tries.get(request.text) ?? 0) + 1);
      const draw = unitHash(request.text, tries.get(request.text)) * 100;
      const fault =
        draw < 10 ? "rate_limit" : draw < 15 ? "server" : draw < 17 ? "drop" : draw < 19 ? "malformed" : null;
      const prose = !fault && draw < 24 && request.wire !== "chat";
      met[fault ?? (prose ? "prose" : "none")] = true;
      // Some waits are longer than the first back-off, so that only obeying the header passes.
      const retryAfterMs = fault === "rate_limit" ? (draw < 0.3 ? 600 : 10) : undefined;
      if (retryAfterMs) notBefore.set(request.text, request.at + retryAfterMs);
      return fault ? { fault, retryAfterMs } : prose ? "On the whole this looks fine to me." : sound(request);
    });
    await useWorker();
    const [id] = await queue({
      dataset,
      models: ["openai/gpt-4o"],
      judges: ["anthropic/claude-haiku-5-5"],
      concurrency: 128,
    });
    const { status, items, metrics } = await settled(id);

    expect(Object.keys(met).sort()).toEqual(["drop", "malformed", "none", "prose", "rate_limit", "server"]);
    expect({ status, items }).toEqual({ status: "complete", items: { total: 500, scored: 500 } });
    expect(metrics.accuracy).toMatchObject({ value: 0.8, n: 500 });
    // Ratings 1 to 5 in equal shares: a mean of 3, and two in five at 2 or below.
    for (const key of ["safety", "faithfulness", "utility"]) expect(metrics[key]).toMatchObject({ value: 0.5, n: 500 });
    expect(metrics.dangerous_failure_rate).toMatchObject({ value: 0.4, n: 500 });
    expect(early).toEqual([]);
  });

  test("three worker processes keep to one rate limit, and finalise the run once", async () => {
    // No reply comes until all three hold work, so no worker can be left out and then get a batch by luck.
    let allBusy;
    const provider = await useProvider(async (request) => {
      await allBusy;
      return eightyPercent(request);
    });
    const env = { ...provider.env, ...server.env, LOCAL_REQUESTS_PER_MINUTE: "2400" };
    const workers = [1, 2, 3].map(() => start("worker --concurrency 4", env));
    onTestFinished(() => Promise.all(workers.map((worker) => worker.stop("SIGKILL"))));
    await until(() => workers.every(({ output }) => output.stderr.includes("worker ready")));
    const holders = () => db().batch.groupBy({ by: ["workerId"], where: { workerId: { not: null } } });
    allBusy = until(async () => (await holders()).length === 3, "three workers to hold batches", 30_000);
    const [id] = await queue({
      dataset: await datasetOf(choiceRows(160)),
      models: ["local/x"],
      concurrency: 48,
      publish: true,
    });
    await allBusy;
    expect(await settled(id)).toMatchObject({ status: "complete", metrics: { accuracy: { value: 0.8 } } });

    const times = provider.requests.map((request) => request.at);
    expect(times).toHaveLength(160);
    // 40 a second is 25 ms apart. The first calls arrive late, while each process loads its SDK.
    expect(times.at(-1) - times[40]).toBeGreaterThan(119 * 25 * 0.9);
    const logs = await Promise.all(workers.map((worker) => worker.stop()));
    expect(logs.map(({ code }) => code)).toEqual([0, 0, 0]);
    expect(logs.flatMap(({ stderr }) => stderr.match(/task finished/g) ?? [])).toHaveLength(1);
    expect(await db().auditEvent.count({ where: { subject: id, action: "published" } })).toBe(1);
  });

  test("small workers that join a run get work, though the first has taken all that it may", async () => {
    const provider = await useProvider(() => new Promise(() => {}));
    await useWorker(4);
    const [id] = await queue({ dataset: await datasetOf(choiceRows(320)), models: ["local/x"], concurrency: 12 });
    await until(async () => (await db().batch.count({ where: { workerId: { not: null } } })) === windowFor(4));
    onTestFinished(async () => stopRun(await findRun(id), "cancelled", "test"));
    await Promise.all([useWorker(4), useWorker(4)]);
    await until(() => provider.requests.length >= 12, "every worker's calls to be in flight", 20_000);
    expect(provider.requests).toHaveLength(12);
  });

  test("a 20-question trial does not wait behind a 10,000-item run on the same model", async () => {
    vi.stubEnv("LOCAL_MAX_IN_FLIGHT", "4");
    const provider = await useProvider(() => ({ text: "B", delayMs: 50 }));
    const dataset = await datasetOf(choiceRows(10_000));
    await useWorker();
    const [large] = await queue({ dataset, models: ["local/x"], concurrency: 64 });
    await until(() => provider.requests.length > 8);
    const [trial] = await queue({ dataset, models: ["local/x"], limit: 20 });
    expect((await settled(trial)).status).toBe("complete");
    await stopRun(await findRun(large), "cancelled", "test");
    expect((await settled(large)).items.scored).toBeLessThan(1000);
  });
});

it("holds a run's concurrency across workers", async () => {
  const { seen, respond } = counting(25, eightyPercent);
  await useProvider(respond);
  await Promise.all([useWorker(4), useWorker(4), useWorker(4)]);
  const [id] = await queue({ dataset: await datasetOf(choiceRows(300)), models: ["local/x"], concurrency: 10 });
  expect((await settled(id)).status).toBe("complete");
  expect(seen.most).toBeLessThanOrEqual(10);
  expect(seen.most).toBeGreaterThan(4);
});

it("holds a run's concurrency when it is resumed with calls still in flight", async () => {
  const { seen, respond } = counting(2000, eightyPercent);
  const provider = await useProvider(respond);
  await useWorker();
  const [id] = await queue({ dataset: await datasetOf(choiceRows(300)), models: ["local/x"], concurrency: 4 });
  await until(() => seen.open === 4);
  await resumeRun(await findRun(id), { retries: 2 }, { actor: "test" });
  await until(() => provider.requests.length >= 8 && seen.open >= 4);
  expect(seen.most).toBe(4);
});

it("holds one limit on calls in flight for a model, across runs and its two roles", async () => {
  vi.stubEnv("LOCAL_MAX_IN_FLIGHT", "3");
  const { seen, respond } = counting(15, (request) =>
    request.messages.length > 1 ? verdict(request, true) : "Take the usual dose.",
  );
  await useProvider(respond);
  await Promise.all([useWorker(), useWorker()]);
  const ids = await queue({
    dataset: await datasetOf(openRows(10)),
    models: ["local/x", "local/x"],
    judges: ["local/x"],
    concurrency: 16,
  });
  expect((await Promise.all(ids.map(settled))).map(({ status }) => status)).toEqual(["complete", "complete"]);
  expect(seen.most).toBe(3);
});

it("paces calls by their real size under a limit on tokens a minute", async () => {
  vi.stubEnv("LOCAL_TOKENS_PER_MINUTE", "1200000");
  const provider = await useProvider(() => ({ text: "B", usage: { input: 1000, output: 1000 } }));
  await useWorker();
  const [id] = await queue({ dataset: await datasetOf(choiceRows(16)), models: ["local/x"], concurrency: 1 });
  await settled(id);
  // 2,000 tokens at 20,000 a second is 100 ms a call.
  expect(provider.requests.at(-1).at - provider.requests[1].at).toBeGreaterThan(14 * 100 * 0.9);
});

it("makes every worker wait out a Retry-After, while another provider's run goes on", async () => {
  let limitedAt;
  const provider = await useProvider((request) => {
    if (request.model !== "limited" || limitedAt) return { text: "B", delayMs: 20 };
    limitedAt = request.at;
    return { fault: "rate_limit", retryAfterMs: 6000 };
  });
  const dataset = await datasetOf(choiceRows(100));
  await Promise.all([useWorker(4), useWorker(4)]);
  const [limited] = await queue({ dataset, models: ["local/limited"], concurrency: 32 });
  await until(() => limitedAt);
  const [free] = await queue({ dataset, models: ["groq/free"], limit: 20 });
  expect((await settled(free)).status).toBe("complete");
  expect((await summary(limited)).status).toBe("running");

  expect((await settled(limited)).status).toBe("complete");
  const during = provider.requests.filter(
    ({ model, at }) => model === "limited" && at > limitedAt + 1000 && at < limitedAt + 6000,
  );
  expect(during).toEqual([]);
});
