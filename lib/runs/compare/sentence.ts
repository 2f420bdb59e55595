import { formatValue, signedGap } from "@/lib/scoring/stats/format";
import type { Metric } from "@/lib/scoring/stats/metric";
import type { Difference } from "./compare-runs";

export const VERDICT_LABELS: Record<Difference["verdict"], string> = {
  better: "Better",
  worse: "Worse",
  differs: "Differs",
  undetected: "No detectable difference",
};

export const gapInterval = ({ low, high, metric }: Difference) =>
  `${signedGap(low, metric.unit).replace(" pts", "")} to ${signedGap(high, metric.unit)}`;

export const formatP = (p: number) => (p < 0.0001 ? "< 0.0001" : p.toFixed(4));

/** The size of a gap in a metric, with no sign: points for a rate, and the metric's own scale otherwise. */
export function formatGap(gap: number, unit: Metric["unit"]): string {
  const size = Math.abs(gap);
  return unit === "rate" || unit === "difference" ? `${(size * 100).toFixed(1)} points` : formatValue(size, unit);
}

/** One paired difference in plain words. It never says "equal": that would need an equivalence test. */
export function sentenceOf(difference: Difference, baseName: string, newName: string): string {
  const { metric, verdict, a, b, n, p, detectable } = difference;
  const values = `${formatValue(b, metric.unit)} against ${formatValue(a, metric.unit)}`;
  if (verdict === "undetected") {
    const corrected = p < 0.05 ? ", once the number of comparisons is allowed for" : "";
    const smallest = `With n = ${n}, a true gap under about ${formatGap(detectable, metric.unit)} could easily be missed.`;
    return `No detectable difference (${values})${corrected}. ${smallest}`;
  }
  const how = verdict === "differs" ? (b > a ? "is higher" : "is lower") : `did ${verdict}`;
  return `${newName} ${how} than ${baseName} by ${formatGap(b - a, metric.unit)} (${values}).`;
}
