import { setTimeout as sleep } from "node:timers/promises";
import { ACTIVE, isActive } from "@/lib/engine/task-status";
import type { Starter } from "@/lib/engine/tasks/control";
import { startEngine } from "@/lib/engine/tasks/engine";
import { taskKinds } from "@/lib/host/task-kinds";
import { db, sql } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";
import { withDatabaseRetry } from "@/lib/platform/db/retry";
import { callTimeoutMs } from "@/lib/platform/settings";
import { batchesOut } from "@/lib/runs/batches";
import { slowCalls, unitsDone } from "@/lib/runs/progress";
import { sum } from "@/lib/scoring/stats/sum";
import { hasSharedWorker } from "@/lib/site/views/admin/task";
import { EXIT } from "./exit";
import { printRun } from "./print-run";
import { progressBar } from "./progress-bar";
import { ACTOR, interruption } from "./session";

const POLL_MS = 100;
const PROGRESS_MS = 1000;
/** npm passes on a Ctrl-C that the terminal has already sent, and that echo is not a second one. */
const ECHO_MS = 1000;

// After this process was suspended, its lease has been reaped, and there may be no worker to take its tasks.
const RECLAIM = `
  UPDATE "Task" SET "leaseId" = $2 WHERE id = ANY($1) AND "leaseId" IS NULL AND status IN ('queued', 'running')
    AND EXISTS (SELECT FROM "Worker" WHERE id = $2)`;

async function watch(ids: string[], leaseId: string, interrupted: () => boolean): Promise<void> {
  const bar = progressBar();
  let shownAt = Number.NEGATIVE_INFINITY;
  while (!interrupted()) {
    const tasks = await withDatabaseRetry(() => sql<Task>(`SELECT * FROM "Task" WHERE id = ANY($1)`, ids));
    // A task that was cancelled elsewhere is leased to this process, which must cancel its batches at the provider.
    const cancelled = tasks.filter((task) => task.batch && task.status === "cancelled").map(({ id }) => id);
    const cancelling = cancelled.length > 0 && (await withDatabaseRetry(() => batchesOut(cancelled)));
    const ended = !cancelling && !tasks.some((task) => isActive(task.status));
    // A log keeps the bar's last line, so that line must show how the work ended.
    if (ended || performance.now() - shownAt > PROGRESS_MS) {
      if (tasks.some((task) => !task.leaseId)) await withDatabaseRetry(() => sql(RECLAIM, ids, leaseId));
      const done = await withDatabaseRetry(() => Promise.all(tasks.map(unitsDone)));
      const slow = await withDatabaseRetry(async () => (await slowCalls(ids)) ?? batchesOut(ids));
      bar.update(sum(done), sum(tasks.map((task) => task.total)), sum(tasks.map((task) => task.spend)), slow);
      shownAt = performance.now();
    }
    if (ended) break;
    await sleep(POLL_MS);
  }
  bar.stop();
}

/**
 * Does tasks in this process, with this shell's keys, until they end. `start` makes them and gives their ids.
 * Ctrl-C pauses them.
 */
export async function workOn(start: (starter: Starter) => Promise<string[]>): Promise<Task[]> {
  const engine = await startEngine({ kinds: taskKinds, shared: false, concurrency: 4096 });
  let interrupted = false;
  void interruption().then(async () => {
    interrupted = true;
    console.error("\nPausing, once the calls in flight are recorded. Ctrl-C again gives them up.");
    await sleep(ECHO_MS);
    await interruption();
    engine.abortInFlight();
  });
  let ids: string[];
  try {
    ids = await start({ actor: ACTOR, leaseId: engine.id });
    engine.nudge();
    await watch(ids, engine.id, () => interrupted);
    await db().task.updateMany({
      where: { leaseId: engine.id, status: { in: ACTIVE } },
      data: { status: "paused", stopCode: "requested", stopMessage: "It was interrupted at the terminal." },
    });
  } finally {
    // The calls in flight are paid for, however long they take.
    await engine.stop(callTimeoutMs());
  }
  const tasks = await db().task.findMany({ where: { id: { in: ids } } });
  if (tasks.some((task) => task.status !== "complete")) process.exitCode = EXIT.unfinished;
  if (tasks.some((task) => task.stopCode === "internal")) process.exitCode = EXIT.failed;
  return tasks;
}

/** The same for runs, whose summaries it then prints. With `detach`, the server's workers do them instead. */
export async function workOnRuns(
  start: (starter: Starter) => Promise<string[]>,
  { json, detach }: { json?: boolean; detach?: boolean },
): Promise<void> {
  let runIds: string[] = [];
  if (detach) {
    runIds = await start({ actor: ACTOR });
    if (!(await hasSharedWorker()))
      console.error("No worker is alive, so this waits for `medsafe serve` or `medsafe worker`.");
  } else {
    await workOn(async (starter) => {
      runIds = await start(starter);
      const runs = await db().run.findMany({ where: { id: { in: runIds } }, select: { latestGradingId: true } });
      return runs.map((run) => run.latestGradingId);
    });
  }
  for (const id of runIds) await printRun(id, json);
}
