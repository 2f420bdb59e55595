/** The alerts that a stopped run gives at once, with no further call. */

import { db } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { aggregatesSchema } from "@/lib/runs/aggregate";
import { stopOf, withAdvice } from "@/lib/runs/progress";
import type { NewAlert } from "@/lib/workflows/alerts/raise";
import { previousOfSchedule } from "./bases";
import { baseInWords, type Findings } from "./findings";
import type { Subject } from "./subject";

/** A stop's own message may quote a provider, so a summary goes by the code alone. */
const CAUSES: Record<string, string> = {
  budget: "the run's budget is spent",
  timeouts: "calls kept timing out",
  requested: "of a request to stop",
  cost_unknown: "the cost cannot be counted",
  missing: "some calls failed",
  no_key: "a key is missing",
  input: "the suite or vocabulary changed",
  internal: "of a fault in this installation",
};

export const causeOf = ({ stopCode }: Task) => CAUSES[stopCode ?? ""] ?? "a provider refused the calls";

export function stopDetail(task: Task): string | null {
  const stop = stopOf(task);
  return stop && withAdvice(stop);
}

export function stopAlerts({ about, name, task, aggregates }: Subject): NewAlert[] {
  const stop = { ...about, key: `${task.id}:${task.round}`, detail: stopDetail(task) };
  if (task.status === "paused") {
    const summary = `It paused because ${causeOf(task)}, and is compared with nothing until it is resumed.`;
    return [{ ...stop, kind: "paused", title: `The scheduled run of ${name} paused`, summary }];
  }
  if (task.status !== "incomplete" || !aggregates) return [];
  const { total, scored } = fromStored(aggregatesSchema, aggregates).samples;
  const summary = `${total - scored} of ${total} samples lack a reply or a verdict. They are left out of its scores and comparisons, and may hide a worse reply.`;
  return [{ ...stop, kind: "incomplete", title: `The scheduled run of ${name} is incomplete`, summary }];
}

/** The ids that replies named, for the model under test and for each judge. */
async function versionsOf({ gradingId, runId }: { gradingId: string; runId: string }) {
  const tallies = await db().tally.findMany({
    where: {
      returnedModel: { not: "" },
      OR: [
        { role: "model", task: { grading: { runId } } },
        { role: "judge", taskId: gradingId },
      ],
    },
    orderBy: { returnedModel: "asc" },
  });
  const versions = new Map<string, Set<string>>();
  for (const { role, model, returnedModel } of tallies) {
    const who = role === "model" ? "the model" : `the judge ${model}`;
    versions.set(who, (versions.get(who) ?? new Set<string>()).add(returnedModel));
  }
  return versions;
}

export async function versionAlerts({ about, name, run }: Subject, { against }: Findings): Promise<NewAlert[]> {
  // Against the last run where there is one, so that a change is told once and not every week.
  const previous = against[0] ?? (about.scheduleId ? await previousOfSchedule(run, about.scheduleId) : null);
  const now = await versionsOf({ ...about, runId: run.id });
  const then = previous && (await versionsOf(previous));
  return [...now].flatMap(([who, ids]): NewAlert[] => {
    const before = then?.get(who);
    if (before ? [...ids].every((id) => before.has(id)) : ids.size === 1) return [];
    const earlier = before ? `In the run before, they named ${[...before].join(" and ")}.` : "It changed mid-run.";
    return [
      {
        ...about,
        kind: "version",
        key: `${about.gradingId}:${who}`,
        baseIds: previous && before ? [previous.gradingId] : [],
        title: `${name}: the provider served another version of ${who}`,
        summary: `Its replies named ${[...ids].join(" and ")}. ${earlier}`,
      },
    ];
  });
}

/** Silence must not be taken for a pass when there was something to compare with. */
export async function uncomparedAlerts(subject: Subject, { against }: Findings): Promise<NewAlert[]> {
  const { about, name, run, boardId } = subject;
  const alert = (baseId: string, summary: string): NewAlert => ({
    ...about,
    kind: "not_compared",
    key: `${about.gradingId}:${baseId}`,
    baseIds: [baseId],
    summary,
    title: `${name} could not be compared`,
  });
  const alerts = against
    .filter(({ checks }) => checks.length === 0)
    .map((base) => alert(base.gradingId, `It has no headline score on any question that ${baseInWords(base)} scored.`));
  const previous = against.length === 0 && about.scheduleId && (await previousOfSchedule(run, about.scheduleId));
  if (!previous) return alerts;
  const why =
    previous.boardId === boardId
      ? "The model's settings have changed since this schedule last ran it."
      : "It is on another board than this schedule's run before: the dataset, the suite, the options or the judges changed.";
  return [alert(previous.gradingId, `${why} Comparisons start again from this run, and none is pinned as approved.`)];
}
