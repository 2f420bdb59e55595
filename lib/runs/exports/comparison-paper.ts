import { coverageOf } from "@/lib/runs/aggregate";
import type { Comparison, Difference, Side } from "@/lib/runs/compare/compare-runs";
import { formatP, gapInterval, VERDICT_LABELS } from "@/lib/runs/compare/sentence";
import { judgeSentences, type ValidationNote } from "@/lib/runs/judge-notes";
import { variantOfRun } from "@/lib/runs/label";
import { suiteNamed } from "@/lib/runs/suites";
import { counted, formatValue, signedGap } from "@/lib/scoring/stats/format";
import type { PaperTable } from "@/lib/scoring/tables/paper-table";

const nameOf = ({ run }: Side) =>
  `${run.model.name} (${[variantOfRun(run), `run ${run.id}`].filter(Boolean).join("; ")})`;

function rowOf(each: Difference): string[] {
  const { metric, a, b, difference, n, p, holmP, verdict } = each;
  return [
    metric.label,
    formatValue(a, metric.unit),
    formatValue(b, metric.unit),
    `${signedGap(difference, metric.unit)} (${gapInterval(each)})`,
    String(n),
    formatP(p),
    formatP(holmP),
    VERDICT_LABELS[verdict],
  ];
}

/** Every paired difference of two runs, the headline first. */
export async function comparisonPaperTable(
  { base, next, shared, differences, caveats }: Comparison,
  validationNote: ValidationNote,
): Promise<PaperTable> {
  const { suite, dataset } = base.run;
  const headline = differences.find(({ metric }) => metric.headline);
  const figures = ["Base", "New", "New minus base (95% interval)", "n", "p", "Corrected p"];
  const aboutJudges = await Promise.all([base, next].map(({ identity }) => judgeSentences(identity, validationNote)));
  const caption = [
    `Comparison on ${suiteNamed(suite).about.title}, paired over ${counted(shared.length, "question")} from ${dataset.name} version ${dataset.version}.`,
    `The base is ${nameOf(base)}, and the new run is ${nameOf(next)}.`,
    "Tests are two-sided. The headline and any gated metric were chosen beforehand and are tested alone; the others have Holm’s correction.",
    ...caveats,
    ...([base, next].some(({ aggregates }) => coverageOf(aggregates) < 1)
      ? ["What is missing from either run is left out of both."]
      : []),
    ...new Set(aboutJudges.flat()),
    "MedSafe Leaderboard. For research; not medical advice.",
  ];
  return {
    caption: caption.join(" "),
    columns: [{ label: "Metric" }, ...figures.map((label) => ({ label, numeric: true })), { label: "New run" }],
    rows: differences.toSorted((a, b) => Number(b === headline) - Number(a === headline)).map(rowOf),
  };
}
