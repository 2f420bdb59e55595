/** What is waiting for an admin to act. Each concern goes away by itself once its cause is put right. */

import type { Prisma, Status } from "@/lib/platform/db/generated/client";
import { defaultJudge } from "@/lib/runs/default-judge";
import { withAdvice } from "@/lib/runs/progress";
import { counted } from "@/lib/scoring/stats/format";
import { openKeyFlags } from "@/lib/workflows/review/key-flags";
import { jobRows } from "./jobs";
import { providerViews } from "./providers";
import { countRuns, runRows, runsWithTask } from "./runs";
import { webhookViews } from "./schedules";

const SHOWN = 8;
/** What is missing from a run may be missing for good, so an incomplete one is not brought up for ever. */
const INCOMPLETE_FOR_MS = 7 * 24 * 3_600_000;

export interface Concern {
  title: string;
  detail: string;
  href: string;
  /** Of a run or a job. */
  status?: Status;
  /** The run that a job checks. */
  checkedRunId?: string | null;
}

const stopInWords = (stop: { message: string; advice: string } | null) => (stop ? withAdvice(stop) : "");

async function stoppedWork(): Promise<Concern[]> {
  const stopped: Prisma.TaskWhereInput = {
    OR: [
      { status: { in: ["paused", "waiting"] } },
      { status: "incomplete", finishedAt: { gt: new Date(Date.now() - INCOMPLETE_FOR_MS) } },
    ],
  };
  const own = { ...(await runsWithTask(stopped)), example: false, recorded: null };
  const [runs, total, jobs] = await Promise.all([runRows(own, SHOWN), countRuns(own), jobRows(stopped, SHOWN)]);
  const more = {
    title: `${counted(total - runs.length, "more run")} stopped short`,
    detail: "Resume or cancel each on its own page.",
    href: "/admin/runs?status=stopped",
  };
  return [
    ...runs.map(({ id, model, variant, suite, status, stop }) => ({
      title: `${model}${variant && ` (${variant})`} on ${suite}`,
      detail: stopInWords(stop),
      href: `/admin/runs/${id}`,
      status,
    })),
    ...(total > runs.length ? [more] : []),
    ...jobs.map(({ id, title, status, stop, checkedRunId }) => ({
      title,
      detail: stopInWords(stop),
      href: `/admin/jobs/${id}`,
      status,
      checkedRunId,
    })),
  ];
}

async function unsetJudge(): Promise<Concern[]> {
  if ((await defaultJudge()).judges.length > 0) return [];
  const detail = "Open replies are not scored unless a run names a judge of its own.";
  return [{ title: "No default judge is set", detail, href: "/admin/models#default-judge" }];
}

async function unreadableKeys(): Promise<Concern[]> {
  return (await providerViews())
    .filter(({ locked }) => locked)
    .map(({ label }) => ({
      title: `The key for ${label} cannot be read`,
      detail: "It was stored under another secret. Enter it again.",
      href: "/admin/providers",
    }));
}

async function failingWebhooks(): Promise<Concern[]> {
  return (await webhookViews()).flatMap(({ host, failure }) =>
    failure ? { title: `Alerts are not reaching ${host}`, detail: failure, href: "/admin/webhooks" } : [],
  );
}

async function flaggedKeys(): Promise<Concern[]> {
  const { length } = await openKeyFlags();
  if (length === 0) return [];
  const detail = "A wrong reference answer gives a wrong score. Correct it, or mark the flag as dealt with.";
  return [{ title: `Reviewers flagged ${counted(length, "answer key")}`, detail, href: "/admin/judges" }];
}

export async function concerns(): Promise<Concern[]> {
  return (await Promise.all([stoppedWork(), unreadableKeys(), failingWebhooks(), flaggedKeys(), unsetJudge()])).flat();
}
