import { countWaitingCalls } from "@/lib/engine/calls/waiting";
import { isActive } from "@/lib/engine/task-status";
import { liveWorkers } from "@/lib/engine/tasks/presence";
import { db } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";
import { batchesOf } from "@/lib/runs/batches";
import { changedAddresses } from "@/lib/runs/follow-address";
import { faultsOf, slowCalls, stopOf, unitsDone } from "@/lib/runs/progress";
import { totalsOf } from "@/lib/runs/usage";

export const hasSharedWorker = async () => (await liveWorkers()).some((worker) => worker.shared);

/** What the page of a run and of any other job both show. */
export async function taskView(task: Task) {
  const { id, status, total, round, budget, spend, createdBy, createdAt } = task;
  const [done, faults, tallies, workers, waiting, slow, readdressed, batches] = await Promise.all([
    unitsDone(task),
    faultsOf(id),
    db().tally.findMany({ where: { taskId: id } }),
    liveWorkers(),
    countWaitingCalls(id),
    slowCalls([id]),
    changedAddresses(task),
    batchesOf(id),
  ]);
  const active = isActive(status);
  return {
    id,
    status,
    active,
    done,
    total,
    round,
    budget,
    spend,
    faults,
    createdBy,
    createdAt,
    usage: totalsOf(tallies),
    waiting,
    batch: task.batch,
    batches,
    slow,
    /** Providers that have another address than when the run began. */
    readdressed: task.kind === "grading" ? [...readdressed.keys()] : [],
    stop: status === "waiting" ? null : stopOf(task),
    stranded: active && !workers.some((worker) => worker.shared || worker.id === task.leaseId),
  };
}

export type TaskView = Awaited<ReturnType<typeof taskView>>;
