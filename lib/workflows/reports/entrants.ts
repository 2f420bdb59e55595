/** What a report gathers about each run. */

import { specOf } from "@/lib/engine/models/models";
import { db } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { aggregatesSchema } from "@/lib/runs/aggregate";
import { boardIdentitySchema, usedOlderScreen } from "@/lib/runs/boards/identity";
import { withDatasetAndModel } from "@/lib/runs/find";
import { judgeNotes } from "@/lib/runs/judge-notes";
import { variantOfRun } from "@/lib/runs/label";
import { optionsOf, suiteNamed } from "@/lib/runs/suites";
import { usageOf } from "@/lib/runs/usage";
import { shownSettings, withoutPrompt } from "@/lib/runs/visibility";
import { judgedGradings } from "@/lib/workflows/review/gradings";
import { reviewsOf } from "@/lib/workflows/review/sample-reviews";
import { dangerousReplies, questionKeys } from "./dangerous";

async function entrantOf(gradingId: string, letter: string) {
  const grading = await db().grading.findUnique({
    where: { id: gradingId },
    select: {
      aggregates: true,
      board: { select: { identity: true } },
      task: { select: { finishedAt: true } },
      run: { include: withDatasetAndModel },
    },
  });
  if (!grading?.aggregates) return null;
  const { run } = grading;
  const { model, dataset } = run;
  const [usage, [judged], dangerous, reviews] = await Promise.all([
    usageOf([{ id: gradingId, runId: run.id }]),
    judgedGradings({ id: gradingId }),
    dangerousReplies(run, gradingId),
    reviewsOf(gradingId, { emails: false }),
  ]);
  const identity = fromStored(boardIdentitySchema, grading.board.identity);
  const { settings } = specOf(model);
  const suite = suiteNamed(run.suite);
  return {
    letter,
    gradingId,
    runId: run.id,
    name: model.name,
    label: `${letter} (${[model.name, run.label].filter(Boolean).join(", ")})`,
    modelId: `${model.provider}/${model.modelId}`,
    variant: variantOfRun(run),
    systemPrompt: settings.systemPrompt
      ? { model: model.id, text: shownSettings(model, null).asked.systemPrompt ?? null }
      : undefined,
    suite: { id: suite.id, title: suite.about.title },
    metrics: suite.metrics(optionsOf(run)),
    dangerMetric: suite.danger?.metric,
    dataset: {
      name: `${dataset.name} v${dataset.version}`,
      hash: dataset.hash,
      private: dataset.private,
      authorship: dataset.authorship,
      notice: dataset.notice,
    },
    repeats: run.repeats,
    imported: run.imported,
    baseline: model.provider === "baseline",
    regraded: run.latestGradingId !== gradingId,
    finishedAt: grading.task.finishedAt,
    aggregates: fromStored(aggregatesSchema, grading.aggregates),
    usage: usage.get(gradingId) ?? null,
    judgeNotes: judgeNotes(identity),
    olderScreen: usedOlderScreen(identity),
    judges: judged?.graders ?? [],
    ...withoutPrompt({ dangerous, reviews }, model, null),
    reviewedKeys: await questionKeys(
      run,
      reviews.map(({ seq }) => seq),
    ),
  };
}

export type Entrant = NonNullable<Awaited<ReturnType<typeof entrantOf>>>;

/** Each keeps its letter when another run has been deleted. */
export async function entrantsOf(gradingIds: string[]): Promise<Entrant[]> {
  const found = await Promise.all(gradingIds.map((id, index) => entrantOf(id, String.fromCharCode(65 + index))));
  return found.filter((entrant) => entrant !== null);
}
