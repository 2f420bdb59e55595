import { adviceFor } from "@/lib/engine/providers/advice";
import { callsInFlight } from "@/lib/engine/tasks/presence";
import { db } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";

const OUR_ADVICE: Record<string, string> = {
  budget: "Resume with a larger budget.",
  cost_unknown: "Resume with no budget, or enter the missing price, or use a server that reports token counts.",
  timeouts: "Check the provider, lower the concurrency or raise MEDSAFE_CALL_TIMEOUT_SECONDS, then resume.",
  requested: "Resume it to go on from where it stopped.",
  waiting: "Export the requests, have them answered, and import the answers. Part of them is enough to go on.",
  missing: "Retry what is missing. Nothing that is recorded is paid for again.",
  not_in_file: "Import a file that has these replies.",
  no_reply: "Retry what is missing, which asks the model.",
  unjudged: "Retry what is missing, raise the judge's token limit, or regrade with another judge.",
  internal: "This is a fault of ours. Nothing is lost: see the worker's log, then resume.",
};

/** What to do about a cause, be it a provider's or the engine's. */
export const adviceAbout = (code: string): string => OUR_ADVICE[code] ?? adviceFor(code);

/** A cause and what to do about it, as running text. A provider's message may lack its full stop. */
export function withAdvice({ message, advice }: { message: string; advice: string }): string {
  const sentence = message.trim().replace(/[^.!?…]$/, "$&.");
  return `${sentence} ${advice}`;
}

const CHECKS_OVER_BUDGET = "These checks are paid from their run's budget, and nothing is left of it.";

/** Why a task stopped, and what to do about it. */
export function stopOf({ kind, stopCode, stopMessage }: Task) {
  if (!stopCode) return null;
  const message = kind === "recheck" && stopCode === "budget" ? CHECKS_OVER_BUDGET : (stopMessage ?? "");
  return { message, advice: adviceAbout(stopCode) };
}

const SLOW_MS = 10_000;

/** Says that calls are slow, such as "8 calls await a reply, the oldest for 45 s". Null while none is. */
export async function slowCalls(taskIds: string[]): Promise<string | null> {
  const { calls, longestMs } = await callsInFlight(taskIds);
  if (longestMs < SLOW_MS) return null;
  const waited = longestMs < 120_000 ? `${Math.round(longestMs / 1000)} s` : `${Math.round(longestMs / 60_000)} min`;
  return calls === 1
    ? `1 call has waited ${waited} for a reply`
    : `${calls} calls await a reply, the oldest for ${waited}`;
}

/** Units that are done in this round. A grading counts its samples; other tasks count whole batches. */
export async function unitsDone(task: Task): Promise<number> {
  if (task.kind === "grading") {
    return db().result.count({ where: { gradingId: task.id, OR: [{ missing: false }, { round: task.round }] } });
  }
  const { _sum, _count } = await db().batch.aggregate({
    where: { taskId: task.id },
    _sum: { first: true, last: true },
    _count: true,
  });
  const waiting = await db().waitingCall.groupBy({ by: ["seq"], where: { taskId: task.id, round: task.round } });
  return Math.max(0, task.total - waiting.length - ((_sum.last ?? 0) - (_sum.first ?? 0) + _count));
}

export interface ErrorGroup {
  code: string;
  count: number;
  message: string;
  advice: string;
}

/** What is missing from a grading, by cause. */
export async function missingByCause(gradingId: string): Promise<ErrorGroup[]> {
  const groups = await db().result.groupBy({
    by: ["errorCode"],
    where: { gradingId, missing: true },
    _count: true,
    _max: { errorMessage: true },
  });
  return groups.map(({ errorCode, _count, _max }) => {
    const code = errorCode ?? "unjudged";
    const message = _max.errorMessage ?? "A verdict, or the reply under one condition, is missing.";
    return { code, count: _count, message, advice: adviceAbout(code) };
  });
}

/** Requests that failed, by cause, including those that a later try made good. */
export async function faultsOf(taskId: string): Promise<(ErrorGroup & { model: string })[]> {
  const faults = await db().fault.findMany({ where: { taskId }, orderBy: { count: "desc" } });
  return faults.map(({ model, code, count, message }) => ({ model, code, count, message, advice: adviceAbout(code) }));
}
