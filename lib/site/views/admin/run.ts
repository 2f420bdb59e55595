import { specOf } from "@/lib/engine/models/models";
import { db } from "@/lib/platform/db/client";
import { truncate } from "@/lib/platform/truncate";
import { type FoundRun, withDatasetAndModel } from "@/lib/runs/find";
import { gradingsOf } from "@/lib/runs/gradings";
import { missingByCause } from "@/lib/runs/progress";
import { optionsOf, suiteNamed } from "@/lib/runs/suites";
import { summaryOf } from "@/lib/runs/summary";
import { totalsOf } from "@/lib/runs/usage";
import { runLinks } from "@/lib/site/views/run/filter";
import { relatedLinks } from "./run-links";
import { taskView } from "./task";

const LATEST = 5;
const EXCERPT = 280;
const NOTHING = totalsOf([]);

const excerpt = (text: string) => truncate(text, EXCERPT);

/** Work goes through a run in order, so the last graded samples are the latest. */
async function latestReplies(run: FoundRun) {
  const results = await db().result.findMany({
    where: { gradingId: run.latestGradingId, errorCode: null },
    select: { seq: true, position: true, label: true, tone: true },
    orderBy: { seq: "desc" },
    take: LATEST,
  });
  const [samples, items] = await Promise.all([
    db().sample.findMany({
      where: { runId: run.id, seq: { in: results.map(({ seq }) => seq) } },
      select: { seq: true, reply: true },
    }),
    db().item.findMany({
      where: { datasetId: run.datasetId, position: { in: results.map(({ position }) => position) } },
      select: { position: true, text: true },
    }),
  ]);
  return results.map((result) => ({
    ...result,
    href: runLinks(run, run.latestGradingId).question(result.seq),
    question: excerpt(items.find(({ position }) => position === result.position)?.text ?? ""),
    reply: excerpt(samples.find(({ seq }) => seq === result.seq)?.reply ?? ""),
  }));
}

export async function adminRunView(id: string) {
  const run = await db().run.findUnique({ where: { id }, include: withDatasetAndModel });
  if (!run) return null;
  const suite = suiteNamed(run.suite);
  const [summary, task, missing, replies, gradings, tallies] = await Promise.all([
    summaryOf(run),
    db()
      .task.findUniqueOrThrow({ where: { id: run.latestGradingId } })
      .then(taskView),
    missingByCause(run.latestGradingId),
    latestReplies(run),
    gradingsOf(run),
    db().tally.findMany({ where: { task: { grading: { runId: run.id } } } }),
  ]);
  const scores = suite.metrics(optionsOf(run)).flatMap((metric) => {
    const figure = summary.metrics[metric.key];
    return figure && (metric.headline || metric.column) ? [{ metric, figure }] : [];
  });
  const spentOn = (role: string) => totalsOf(tallies.filter((tally) => tally.role === role));
  const model = summary.usage?.model ?? NOTHING;
  return {
    // With no calls, only an import's cost is unknown.
    spend: {
      model: model.calls + model.unanswered.calls === 0 && !run.imported ? NOTHING : model,
      judges: spentOn("judge"),
      tools: spentOn("tool"),
    },
    gradings: gradings.map((grading) => ({ ...grading, href: runLinks(run, grading.id).run })),
    summary,
    related: await relatedLinks(run, summary),
    /** The questions of recorded results may not have been fetched. */
    canRunAgain: !run.dataset.figuresOnly,
    task,
    missing,
    replies,
    scores,
    suiteTitle: suite.about.title,
    questionsHref: runLinks(run, run.latestGradingId).run,
    /** After a regrade, the public may still see the grading before it. */
    isPublic: run.publishedGradingId !== null,
    systemPrompt: specOf(run.model).settings.systemPrompt ?? null,
    promptName: run.model.promptName,
    promptReleased: run.model.promptReleased,
  };
}

export type AdminRunView = NonNullable<Awaited<ReturnType<typeof adminRunView>>>;
