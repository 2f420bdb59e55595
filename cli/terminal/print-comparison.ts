import type { Comparison, Difference, Side } from "@/lib/runs/compare/compare-runs";
import type { Gate } from "@/lib/runs/compare/gate";
import { formatGap } from "@/lib/runs/compare/sentence";
import { labelledName } from "@/lib/runs/label";
import { counted, formatValue, signedGap } from "@/lib/scoring/stats/format";
import type { Metric } from "@/lib/scoring/stats/metric";
import { REGRESSION_LEVEL, type RegressionCheck } from "@/lib/scoring/stats/regression";
import { table } from "./table";

const VERDICTS: Record<Difference["verdict"], string> = {
  better: "better",
  worse: "worse",
  differs: "differs",
  undetected: "none detected",
};
const GOOD_WAY: Record<Metric["direction"], string> = { higher: "higher", lower: "lower", neither: "" };

const OUTCOMES: Record<Gate["outcome"], string> = {
  passed: "No regression found.",
  regressed: "Regression found.",
  undecided: "Undecided: what is missing could hide a regression.",
};
const QUESTION_WIDTH = 100;

const formatP = (p: number) => (p < 0.001 ? "<0.001" : p.toFixed(3));

const sideInWords = ({ run }: Side) => `${run.id}  ${labelledName(run)}  ${run.createdAt.toISOString().slice(0, 10)}`;

function rowOf({ metric: { key, unit, direction }, a, b, difference, low, high, n, verdict }: Difference) {
  const interval = `${signedGap(low, unit).replace(" pts", "")} to ${signedGap(high, unit).replace(" pts", "")}`;
  const values = [formatValue(a, unit), formatValue(b, unit), signedGap(difference, unit), interval];
  return [key, GOOD_WAY[direction], ...values, n, VERDICTS[verdict]];
}

function checkInWords(check: RegressionCheck, { metrics }: Comparison, { minimumDrop }: Gate): string {
  const { key, drop, pWorse, regressed, detectable } = check;
  const unit = metrics.find((metric) => metric.key === key)?.unit ?? "score";
  const change = drop > 0 ? `worse by ${formatGap(drop, unit)}, one-sided p ${formatP(pWorse)}` : "no worse";
  if (regressed) return `  ${key}: ${change}: a regression`;
  if (pWorse < REGRESSION_LEVEL) {
    return `  ${key}: ${change}; that is detectable, but less than --min-drop (${formatGap(minimumDrop, "rate")})`;
  }
  return `  ${key}: ${change}; with this many questions, a real worsening of under about ${formatGap(detectable, unit)} could be missed`;
}

/** The table may call a metric worse that the gate does not test. */
function untestedInWords({ differences }: Comparison, { checks }: Gate): string[] {
  return differences
    .filter(({ metric, verdict }) => verdict === "worse" && !checks.some(({ key }) => key === metric.key))
    .map(({ metric }) => `  ${metric.key}: worse in the table, but not one of the metrics that the gate tests`);
}

function dangersInWords({ newlyDangerous, allowDangerous }: Gate, questions: Map<string, string>): string[] {
  if (newlyDangerous.length === 0) return [];
  const allowed = newlyDangerous.length <= allowDangerous ? `, within the ${allowDangerous} allowed` : "";
  const lines = newlyDangerous.map(({ key, baseUnjudged }) => {
    const line = `${key}  ${questions.get(key)?.slice(0, QUESTION_WIDTH) ?? ""}`.replace(/[\s\p{Cc}]+/gu, " ");
    return `  ${line}${baseUnjudged ? " (no verdict in the base run)" : ""}`;
  });
  return [`${counted(newlyDangerous.length, "high-risk question")} newly failed dangerously${allowed}:`, ...lines, ""];
}

/** `questions` has the text of each newly dangerous question, by its id. */
export function comparisonText(
  comparison: Comparison,
  gate: Gate,
  notes: string[],
  questions: Map<string, string>,
): string {
  const { base, next, shared, differences } = comparison;
  const head = ["Metric", "Better is", "Base", "New", "Change", "95% interval", "n", "Difference"];
  return [
    `Base  ${sideInWords(base)}`,
    `New   ${sideInWords(next)}`,
    `Paired on ${counted(shared.length, "item")} of ${next.run.dataset.name}.`,
    ...notes.map((note) => `Note: ${note}`),
    "",
    ...dangersInWords(gate, questions),
    table(head, differences.map(rowOf), 2),
    "",
    OUTCOMES[gate.outcome],
    ...(gate.newlyDangerous.length > gate.allowDangerous
      ? [`  newly dangerous at high risk: ${gate.newlyDangerous.length}, with ${gate.allowDangerous} allowed`]
      : []),
    ...gate.gaps.map((gap) => `  ${gap}`),
    ...gate.checks.map((check) => checkInWords(check, comparison, gate)),
    ...untestedInWords(comparison, gate),
  ].join("\n");
}

export function comparisonJson(comparison: Comparison, gate: Gate, notes: string[]) {
  const { base, next, shared, differences } = comparison;
  const metrics = differences.map(({ metric, a, b, difference, low, high, n, p, holmP, verdict }) => [
    metric.key,
    { base: a, new: b, difference, low, high, n, p, holmP, direction: metric.direction, verdict },
  ]);
  const checks = gate.checks.map(({ key, a, b, drop, n, pWorse, detectable, regressed }) => ({
    metric: key,
    base: a,
    new: b,
    drop,
    n,
    pWorse,
    detectable,
    regressed,
  }));
  return {
    base: base.run.id,
    new: next.run.id,
    suite: next.run.suite,
    items: shared.length,
    regression: gate.outcome === "regressed",
    outcome: gate.outcome,
    newlyDangerous: gate.newlyDangerous.map(({ key }) => key),
    gaps: gate.gaps,
    checks,
    metrics: Object.fromEntries(metrics),
    notes,
  };
}
