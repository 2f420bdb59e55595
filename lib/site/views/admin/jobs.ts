/** Tasks other than gradings, each named by what it works on. */
import { z } from "zod";
import { taskOutputSchema } from "@/lib/engine/tasks/kind";
import { db } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { variantOfRun } from "@/lib/runs/label";
import { stopOf } from "@/lib/runs/progress";
import { suiteNamed } from "@/lib/runs/suites";
import { taskView } from "./task";

const withCheckedRun = {
  followUp: { select: { grading: { select: { run: { include: { model: true } } } } } },
} satisfies Prisma.TaskInclude;

type Job = Prisma.TaskGetPayload<{ include: typeof withCheckedRun }>;

const named = z.object({ name: z.string() });

/** The parts of each kind's input that name it. */
const namesSchema = z
  .object({
    name: z.string(),
    model: named,
    set: z.string(),
    judges: z.array(z.string()),
    panel: z.array(named),
  })
  .partial();

function titleOf({ kind, input, followUp }: Job): string {
  if (followUp) {
    const { run } = followUp.grading;
    const variant = variantOfRun(run);
    return `Checking ${run.model.name}${variant && ` (${variant})`} on ${suiteNamed(run.suite).about.title}`;
  }
  const { name, model, set, judges = [], panel = [] } = fromStored(namesSchema, input);
  const titles: Record<string, string> = {
    attack: `Writing attacks with ${model?.name}, for ${name}`,
    trial: `Trying ${judges.join(", ")} on ${set}`,
    pasted: `Grading a pasted reply with ${panel.map((judge) => judge.name).join(", ")}`,
    pull: `Downloading ${name}`,
    results: `Fetching the recorded results ${name}`,
  };
  return titles[kind] ?? kind;
}

/** Newest first. */
export async function jobRows(where: Prisma.TaskWhereInput, take: number) {
  const jobs = await db().task.findMany({
    where: { ...where, kind: { not: "grading" } },
    include: withCheckedRun,
    orderBy: { createdAt: "desc" },
    take,
  });
  return jobs.map((job) => ({
    id: job.id,
    title: titleOf(job),
    status: job.status,
    stop: stopOf(job),
    createdAt: job.createdAt,
    checkedRunId: job.followUp?.grading.run.id ?? null,
  }));
}

export type JobRow = Awaited<ReturnType<typeof jobRows>>[number];

export async function jobView(id: string) {
  const include = { ...withCheckedRun, grading: { select: { runId: true } } };
  const job = await db().task.findUnique({ where: { id }, include });
  if (!job) return null;
  return {
    task: await taskView(job),
    kind: job.kind,
    title: titleOf(job),
    /** Set for a grading, which is shown on its run's page. */
    runId: job.grading?.runId ?? null,
    checkedRunId: job.followUp?.grading.run.id ?? null,
    output: job.output ? { notes: [], ...fromStored(taskOutputSchema, job.output) } : null,
  };
}
