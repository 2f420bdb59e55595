import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { z } from "zod";
import { combined, type InFlightReport, inFlightReportSchema } from "@/lib/engine/calls/in-flight";
import { chargeAbandonedCalls } from "@/lib/engine/calls/sent-calls";
import { db, sql } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { log, messageOf } from "@/lib/platform/log";
import { processAlive } from "@/lib/platform/process-alive";

const BEAT_MS = 2000;
/** A worker that has been silent this long is dead, and its work is taken over. */
const SILENCE_MS = 16_000;

/** Process ids compare only within one machine and one pid namespace. */
function hostName(): string {
  try {
    return `${hostname()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return hostname();
  }
}

export interface LiveWorker {
  id: string;
  host: string;
  pid: number;
  shared: boolean;
  concurrency: number;
  startedAt: Date;
}

const inFlightByTaskSchema = z.record(z.string(), inFlightReportSchema);
type InFlightByTask = z.infer<typeof inFlightByTaskSchema>;

async function registeredWorkers() {
  const rows = await sql<LiveWorker & { silent: boolean }>(
    `SELECT id, host, pid, shared, concurrency, "startedAt", "seenAt" < now() - $1 * interval '1 ms' AS silent FROM "Worker"`,
    SILENCE_MS,
  );
  const here = hostName();
  return rows.map((row) => ({ ...row, exited: row.host === here && !processAlive(row.pid) }));
}

export async function liveWorkers(): Promise<LiveWorker[]> {
  return (await registeredWorkers()).filter((worker) => !worker.silent && !worker.exited);
}

/** The calls of these tasks that await a reply, on all workers, as of their last heartbeats. */
export async function callsInFlight(taskIds: string[]): Promise<InFlightReport> {
  const workers = await db().worker.findMany({
    where: { batches: { some: { taskId: { in: taskIds } } } },
    select: { inFlight: true },
  });
  const byTask = workers.map(({ inFlight }) => fromStored(inFlightByTaskSchema, inFlight));
  return combined(byTask.flatMap((reports) => taskIds.flatMap((id) => reports[id] ?? [])));
}

/** The charge comes first, so that whoever takes over the work sees what is left of its budget. */
async function removeWorkers(ids: string[]): Promise<void> {
  await chargeAbandonedCalls(ids);
  await db().worker.deleteMany({ where: { id: { in: ids } } });
}

/** Frees what dead workers held. An exit on this machine is seen at once; silence counts only if `trustSilence`. */
export async function reapWorkers(trustSilence: boolean): Promise<void> {
  const dead = (await registeredWorkers()).filter((worker) => worker.exited || (trustSilence && worker.silent));
  if (dead.length > 0) await removeWorkers(dead.map((worker) => worker.id));
}

/** Keeps this worker's row alive, and reaps others. The function that it gives removes the row. */
export async function announce(
  worker: { id: string; shared: boolean; concurrency: number },
  inFlight = (): InFlightByTask => ({}),
) {
  // After a database outage every worker looks silent, so each is given time to be heard again.
  let reachableSince = performance.now();
  let lastBeat = performance.now();
  const beat = async () => {
    await sql(
      `INSERT INTO "Worker" (id, host, pid, shared, concurrency) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (id) DO UPDATE SET "seenAt" = now(), "inFlight" = $6`,
      worker.id,
      hostName(),
      process.pid,
      worker.shared,
      worker.concurrency,
      JSON.stringify(inFlight()),
    );
    if (performance.now() - lastBeat > 3 * BEAT_MS) reachableSince = performance.now();
    lastBeat = performance.now();
    await reapWorkers(lastBeat - reachableSince > 3 * BEAT_MS);
  };
  await beat();
  let beating: Promise<void> | null = null;
  const timer = setInterval(() => {
    beating ??= beat()
      .catch((error) => log.debug({ error: messageOf(error) }, "missed a heartbeat"))
      .finally(() => {
        beating = null;
      });
  }, BEAT_MS);

  return async () => {
    clearInterval(timer);
    await beating;
    await removeWorkers([worker.id]);
  };
}
