import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { CallExecutor } from "@/lib/engine/calls/executor";
import { RateLimiter } from "@/lib/engine/calls/rate-limiter";
import { announce } from "@/lib/engine/tasks/presence";
import { db } from "@/lib/platform/db/client";
import { newId } from "@/lib/platform/hash";
import { findRun } from "@/lib/runs/find";
import { choiceRows, datasetOf, queue, useProvider } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { until } from "../../support/process";

useInstallation();

async function worker() {
  const id = newId();
  onTestFinished(await announce({ id, shared: true, concurrency: 64 }));
  return new RateLimiter(id, 64);
}

it("keeps a worker's lease when it runs out of a task's batches and then takes more", async () => {
  await useProvider(() => "B");
  const [id] = await queue({ dataset: await datasetOf(choiceRows(1)), models: ["local/x"], concurrency: 2 });
  const task = await db().task.findUniqueOrThrow({ where: { id: (await findRun(id)).latestGradingId } });
  const open = [];
  const call = (executor) =>
    executor
      .call({
        callee: { name: "local/x", provider: "local", modelId: "x" },
        role: "model",
        tokens: 0,
        estimate: () => ({ inputTokens: 0, outputTokens: 0, cost: null }),
        send: () => new Promise((_, abortInFlight) => open.push(() => abortInFlight(new Error("hung up")))),
      })
      .catch(() => {});
  const rateLimiter = await worker();

  const earlier = call(new CallExecutor(task, rateLimiter));
  await until(() => open.length === 1);
  open.pop()();
  await earlier;
  // Out of step with the earlier line's next deal, so that a lease which that deal gives up stays gone for a while.
  await sleep(60);
  const later = new CallExecutor(task, rateLimiter);
  const calls = [call(later), call(later)];
  await until(() => open.length === 2);

  const leases = new Set();
  for (const end = performance.now() + 800; performance.now() < end; await sleep(5))
    leases.add((await db().share.findFirst({ where: { key: `task:${task.id}` } }))?.held);
  expect([...leases]).toEqual([2]);

  for (const abortInFlight of open) abortInFlight();
  await Promise.all(calls);
  await until(async () => (await db().share.count()) === 0);
});
