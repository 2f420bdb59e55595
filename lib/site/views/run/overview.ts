import { panelSchema } from "@/lib/engine/judges/panel";
import { db } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { slicesSchema } from "@/lib/runs/aggregate";
import { boardIdentitySchema } from "@/lib/runs/boards/identity";
import { type Graders, judgeNotes } from "@/lib/runs/judge-notes";
import { optionsOf, suiteNamed } from "@/lib/runs/suites";
import { summaryOf } from "@/lib/runs/summary";
import { type Reader, shownOptions, shownSettings, type VisibleRun } from "@/lib/runs/visibility";
import { changedOptionsOf, commandFor } from "./command";
import { runLinks } from "./filter";
import { tokenLimitIn } from "./token-limit";

const judgesIn = (stored: string) => fromStored(panelSchema, stored).map((judge) => judge.name);

/** What a reader must know about where a run's replies and verdicts came from. */
export function provenanceOf({ run, gradingId }: VisibleRun, graders: Graders) {
  return {
    example: run.example && run.model.provider !== "baseline",
    imported: run.imported && !run.recorded,
    recorded:
      suiteNamed(run.suite).recorded?.find(({ name }) => name === run.recorded && run.model.provider !== "baseline")
        ?.credit ?? null,
    baseline: run.model.provider === "baseline",
    judgeNotes: judgeNotes(graders),
    unpublished: run.publishedGradingId !== gradingId,
  };
}

export type Provenance = ReturnType<typeof provenanceOf>;

async function gradingsOf({ run }: VisibleRun) {
  const gradings = await db().grading.findMany({
    where: { runId: run.id },
    select: { id: true, judges: true, createdAt: true, task: { select: { status: true } } },
    orderBy: { createdAt: "desc" },
  });
  return gradings.map(({ id, judges, createdAt, task }) => ({
    id,
    createdAt,
    status: task.status,
    judges: judgesIn(judges),
    published: id === run.publishedGradingId,
    href: runLinks(run, id).run,
  }));
}

/** Everything on a run's page but its questions, with nothing in it that this viewer may not read. */
export async function overviewOf(view: VisibleRun, viewer: Reader) {
  const { run, gradingId, showsContent } = view;
  const [{ reason, usage, budget: _, ...summary }, grading, gradings] = await Promise.all([
    summaryOf(run, gradingId),
    db().grading.findUniqueOrThrow({ where: { id: gradingId }, select: { slices: true, rank: true, board: true } }),
    view.showsEverything ? gradingsOf(view) : [],
  ]);
  const { rank, board } = grading;
  const tied = rank !== null && (await db().grading.count({ where: { boardId: board.id, rank } })) > 1;
  const settings = shownSettings(run.model, viewer);
  const identity = fromStored(boardIdentitySchema, board.identity);
  const options = shownOptions(run.suite, optionsOf(run), showsContent);
  const request = usage?.request && {
    sent: settings.redact(usage.request.sent),
    dropped: usage.request.dropped,
  };
  return {
    summary,
    // It may quote a provider's error.
    stopped: view.showsEverything ? (reason?.message ?? null) : null,
    usage: usage && { ...usage, request },
    metrics: suiteNamed(run.suite).metrics(optionsOf(run)),
    slices: grading.slices && !summary.provisional ? fromStored(slicesSchema, grading.slices) : {},
    rank,
    tied,
    provenance: provenanceOf(view, identity),
    graders: identity.graders,
    lacksJudge: identity.lacksJudge,
    concepts: identity.concepts,
    asked: settings.asked,
    promptWithheld: settings.promptWithheld,
    tokenLimit: tokenLimitIn(request?.sent ?? null) ?? settings.asked.maxTokens ?? null,
    options: changedOptionsOf(run).map((option) => ({ ...option, value: String(options[option.key] ?? "") })),
    command: commandFor(run, summary.judges, settings),
    gradings,
  };
}

export type RunOverview = Awaited<ReturnType<typeof overviewOf>>;
