import { panelSchema } from "@/lib/engine/judges/panel";
import { ACTIVE, isActive } from "@/lib/engine/task-status";
import { db } from "@/lib/platform/db/client";
import type { Prisma, Status } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { aggregatesSchema } from "@/lib/runs/aggregate";
import { withDatasetAndModel } from "@/lib/runs/find";
import { judgesInWords } from "@/lib/runs/judges-in-words";
import { variantOfRun } from "@/lib/runs/label";
import { stopOf, unitsDone } from "@/lib/runs/progress";
import { optionsOf, suiteNamed } from "@/lib/runs/suites";
import { hasEnded } from "@/lib/runs/summary";
import { headlineOf } from "@/lib/scoring/stats/headline";
import { runsMatching } from "@/lib/site/views/run/search";

export const STATUS_GROUPS = {
  running: { label: "Running", statuses: ACTIVE },
  stopped: { label: "Stopped short", statuses: ["paused", "waiting", "incomplete"] },
} satisfies Record<string, { label: string; statuses: Status[] }>;

export type StatusGroup = keyof typeof STATUS_GROUPS;

/** The runs whose latest grading's task is as described. */
export async function runsWithTask(where: Prisma.TaskWhereInput): Promise<Prisma.RunWhereInput> {
  const tasks = await db().task.findMany({ where: { ...where, kind: "grading" }, select: { id: true } });
  return { latestGradingId: { in: tasks.map(({ id }) => id) } };
}

export async function runFilter(search: string, group?: StatusGroup): Promise<Prisma.RunWhereInput> {
  const inGroup = group && (await runsWithTask({ status: { in: STATUS_GROUPS[group].statuses } }));
  return { ...runsMatching(search), ...inGroup };
}

export const withSchedule = {
  scheduled: { select: { period: { select: { schedule: { select: { id: true, name: true } } } } } },
} satisfies Prisma.RunInclude;

/** Newest first. It reads stored aggregates only, so a run that has not ended shows its progress and no score. */
export async function runRows(where: Prisma.RunWhereInput, take: number, skip = 0) {
  const runs = await db().run.findMany({
    where,
    include: { ...withDatasetAndModel, ...withSchedule },
    take,
    skip,
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
  });
  const gradings = await db().grading.findMany({
    where: { id: { in: runs.map((run) => run.latestGradingId) } },
    select: { id: true, aggregates: true, judges: true, task: true },
  });
  const rows = runs.map(async (run) => {
    const grading = gradings.find(({ id }) => id === run.latestGradingId);
    if (!grading) return [];
    const { task, aggregates } = grading;
    const suite = suiteNamed(run.suite);
    const ended = hasEnded(task.status);
    const figures = ended && aggregates ? fromStored(aggregatesSchema, aggregates).figures : {};
    const metric = headlineOf(suite.metrics(optionsOf(run)), figures);
    const figure = metric && figures[metric.key];
    return {
      id: run.id,
      model: run.model.name,
      variant: variantOfRun(run),
      suite: suite.about.title,
      dataset: run.dataset,
      items: run.itemCount,
      judges: judgesInWords(fromStored(panelSchema, grading.judges).map(({ name }) => name)),
      schedule: run.scheduled?.period?.schedule ?? null,
      createdAt: run.createdAt,
      status: task.status,
      stop: stopOf(task),
      active: isActive(task.status),
      example: run.example,
      published: run.publishedGradingId !== null,
      percent: ended ? null : Math.floor((100 * (await unitsDone(task))) / task.total),
      headline: metric && figure ? { metric, figure } : null,
    };
  });
  return (await Promise.all(rows)).flat();
}

export type RunRow = Awaited<ReturnType<typeof runRows>>[number];

export const countRuns = (where: Prisma.RunWhereInput) => db().run.count({ where });
