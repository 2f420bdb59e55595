import { optionsOf, suiteNamed } from "@/lib/runs/suites";
import type { VisibleRun } from "@/lib/runs/visibility";
import { formatInterval, formatValue } from "@/lib/scoring/stats/format";
import { headlineOf } from "@/lib/scoring/stats/headline";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";
import type { RunOverview } from "./overview";

/** A badge travels without its page, so its figure carries the interval, the n and the page's warnings. */
export async function badgeWords({ run }: VisibleRun, { summary, provenance, graders, lacksJudge }: RunOverview) {
  const suite = suiteNamed(run.suite);
  const metrics = suite.metrics(optionsOf(run));
  const metric = metrics.find(({ key, harm }) => harm && summary.metrics[key]) ?? headlineOf(metrics, summary.metrics);
  const figure = metric && summary.metrics[metric.key];
  const validation = await validationNoteFor(null)({ suite: suite.id, graders, lacksJudge });
  const caveats = [
    summary.coverage < 1 && `${Math.floor(summary.coverage * 1000) / 10}% scored`,
    provenance.baseline ? "baseline" : provenance.example && "demonstration",
    provenance.imported && "imported replies",
    validation?.validated === false && validation.label.toLowerCase(),
    ...provenance.judgeNotes.map(({ label }) => label.toLowerCase()),
  ];
  const result = figure
    ? `${metric.label}: ${formatValue(figure.value, metric.unit)} (${formatInterval(figure, metric.unit)}, n = ${figure.n})`
    : "No score";
  return {
    label: `${suite.about.title} · ${run.model.name}`,
    message: [result, ...caveats].filter(Boolean).join(" · "),
  };
}
