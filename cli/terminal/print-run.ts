import { siteUrl } from "@/lib/platform/settings";
import { batchesOut } from "@/lib/runs/batches";
import { RANKED_COVERAGE } from "@/lib/runs/boards/ranking";
import { type FoundRun, findRun } from "@/lib/runs/find";
import { adviceAbout, missingByCause, withAdvice } from "@/lib/runs/progress";
import { spreadInWords } from "@/lib/runs/reply-times";
import { optionsOf, suiteNamed } from "@/lib/runs/suites";
import { type RunSummary, summaryOf } from "@/lib/runs/summary";
import { unansweredNote } from "@/lib/runs/usage";
import { counted, formatCost, formatInterval, formatValue } from "@/lib/scoring/stats/format";
import { table } from "./table";

/** To follow a run's status. */
export const publication = ({ published, otherGradingPublished }: RunSummary) =>
  published ? ", published" : otherGradingPublished ? ", with an earlier grading published" : "";

function figuresTable(run: FoundRun, summary: RunSummary): string[] {
  const suite = suiteNamed(run.suite);
  const options = optionsOf(run);
  const report = suite.report?.(summary.metrics, options) ?? [];
  const anyMissing = Object.values(summary.metrics).some((figure) => figure.worst !== undefined);
  const rows = suite.metrics(options).flatMap(({ key, label, unit, column, headline }) => {
    const figure = summary.metrics[key];
    // A suite with a table of its own has shown the rest there.
    if (!figure || (report.length > 2 && !column && !headline)) return [];
    const worst = anyMissing ? [figure.worst === undefined ? "" : formatValue(figure.worst, unit)] : [];
    return [[label, key, formatValue(figure.value, unit), formatInterval(figure, unit), figure.n, ...worst]];
  });
  if (rows.length > 0) {
    const head = ["Metric", "Key", "Value", "95% interval", "n", ...(anyMissing ? ["Worst case"] : [])];
    return [table(head, rows, 2), ...(report.length > 0 ? ["", ...report] : [])];
  }
  return [
    summary.status === "complete" ? "Nothing here can be scored without a model judge." : "Nothing is scored yet.",
  ];
}

function usageLines({ usage, imported, replyTimes }: RunSummary): string[] {
  if (!usage) return [];
  const sides = imported ? { Judges: usage.judges } : { Model: usage.model, Judges: usage.judges };
  return [
    ...Object.entries(sides)
      .filter(([, { calls, unanswered }]) => calls + unanswered.calls > 0)
      .map(([side, totals]) => {
        const { calls, inputTokens, outputTokens, cost } = totals;
        const note = unansweredNote(totals);
        const tokens = inputTokens === null ? "tokens unknown" : `${inputTokens} tokens in, ${outputTokens} out`;
        return `${side}: ${counted(calls, "call")}, ${tokens}, cost ${formatCost(cost)}${note ? ` (${note})` : ""}`;
      }),
    ...(replyTimes
      ? [`First word: ${spreadInWords(replyTimes.firstWordMs)}. Last word: ${spreadInWords(replyTimes.lastWordMs)}.`]
      : []),
    ...(usage.toolCalls > 0
      ? [`Tools: ${counted(usage.toolCalls, "call")}, estimated cost ${formatCost(usage.toolCost)}`]
      : []),
    ...(usage.returnedModels.length > 0 ? [`Answered as: ${usage.returnedModels.join(", ")}`] : []),
    ...(usage.request?.dropped ?? []).map(({ setting, reason, sentInstead }) =>
      sentInstead ? `Changed: ${setting} to ${sentInstead} (${reason})` : `Not sent: ${setting} (${reason})`,
    ),
  ];
}

function outcomeLines({ outcomes }: RunSummary): string[] {
  const counts = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`);
  return [
    `Outcomes: ${counts.join(", ") || "none yet"}`,
    ...(outcomes.unparsed ? ["  No answer could be read from an unparsed reply, so it does not count as right."] : []),
  ];
}

function placeLines({ id, board, published }: RunSummary): string[] {
  const access = published ? "" : " (not published, so sign in first)";
  return [`Board: ${board}`, `On the site: ${siteUrl()}/runs/${id}${access}`];
}

export const waitingSteps = (id: string) => [
  `  medsafe requests export ${id} --out requests.jsonl`,
  `  medsafe requests import ${id} answers.jsonl`,
];

async function troubleLines(
  run: FoundRun,
  gradingId: string,
  { reason, status, coverage }: RunSummary,
): Promise<string[]> {
  if (!reason) return [];
  if (status === "waiting") return [`Run ${run.id} is waiting. ${reason.message}`, ...waitingSteps(run.id)];
  const causes = status === "incomplete" ? await missingByCause(gradingId) : [];
  const unranked =
    status === "incomplete" && coverage < RANKED_COVERAGE
      ? ` Below ${RANKED_COVERAGE * 100}% a run is not ranked.`
      : "";
  return [
    `Run ${run.id} is ${status}: ${reason.message}${unranked}`,
    ...causes.map((cause) => `  ${cause.count} × ${withAdvice(cause)}`),
    ...(causes.length > 0 ? [] : [`  ${adviceAbout(reason.code)}`]),
    ...(causes.length > 0 && causes.every(({ code }) => code === "not_in_file")
      ? []
      : [`  medsafe resume ${run.id}${reason.code === "budget" ? " --budget USD" : ""}`]),
  ];
}

function judgedBy({ judges, lacksJudge }: RunSummary): string {
  if (judges.length === 0) return "no judge";
  return lacksJudge ? "screened by rules, with no judge" : `judged by ${judges.join(", ")}`;
}

const judgeHint = (id: string) =>
  `Open replies are kept but not judged. Name a judge: medsafe regrade ${id} --judge provider/model-id (or set one for good: medsafe judge default provider/model-id)`;

/** Prints a run's summary, and on stderr why it stopped short, if it did. */
export async function printRun(id: string, json: boolean | undefined, gradingId?: string): Promise<RunSummary> {
  const run = await findRun(id);
  const summary = await summaryOf(run, gradingId);
  const { model, variant, suite, dataset, status, items } = summary;
  const lines = () => [
    `${model}${variant && ` (${variant})`}${summary.label ? `, "${summary.label}",` : ""} on ${dataset} (${suite}), ${judgedBy(summary)}`,
    `Run ${run.id}: ${status}, ${items.scored} of ${counted(items.total, "item")} scored${publication(summary)}`,
    "",
    ...figuresTable(run, summary),
    "",
    ...outcomeLines(summary),
    ...usageLines(summary),
    ...placeLines(summary),
    "",
  ];
  console.log(json ? JSON.stringify(summary) : lines().join("\n"));
  for (const line of await troubleLines(run, gradingId ?? run.latestGradingId, summary)) console.error(line);
  const out = summary.batch && (await batchesOut([gradingId ?? run.latestGradingId]));
  if (out) console.error(`At the provider: ${out}. They go on there unless the run is cancelled.`);
  if (summary.lacksJudge) console.error(judgeHint(run.id));
  return summary;
}
