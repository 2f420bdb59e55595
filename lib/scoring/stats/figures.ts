import { bootstrap, type Statistic } from "./bootstrap";
import { clusteredWilson } from "./clustered-wilson";
import { binned, type Clusters, clustersOf, totalOf } from "./clusters";
import type { Figure, Metric, Vector } from "./metric";
import { partsOf, scaleOf, unitsOf, worstKey } from "./parts";
import { pooled } from "./variants";
import { type Interval, unvariedInterval, wilson } from "./wilson";

interface Part {
  vector: Vector;
  weight: number;
  scale: Interval;
  atWorst: Vector | undefined;
}

interface Estimate extends Statistic {
  metric: Metric;
  /** A count is estimated as a rate, then multiplied by this, its denominator. Otherwise 1. */
  factor: number;
  figure: Omit<Figure, keyof Interval>;
  /** What the number of items leaves open, however well they agree. */
  narrowest: Interval;
}

/** Each metric's figure over all items, or over those in `subset`. A metric with nothing scored is absent. */
export function figuresOf(
  metrics: Metric[],
  vectors: Record<string, Vector>,
  subset?: readonly number[],
): Record<string, Figure> {
  const indexes = subset ?? [...(Object.values(vectors)[0]?.den.keys() ?? [])];
  const estimates = metrics.flatMap((metric) => {
    const parts = scoredParts(metric, metrics, vectors, indexes);
    return parts.length > 0 ? [estimate(metric, parts, indexes)] : [];
  });
  const resampled = bootstrap(estimates.filter((each) => !isBinary(each) && !isClusteredRate(each)));
  return Object.fromEntries(
    estimates.map((each) => {
      const { value, ...rest } = each.figure;
      const { low, high } = intervalOf(each, resampled.get(each));
      const interval = { low: Math.min(value, low * each.factor), high: Math.max(value, high * each.factor) };
      const figure = { value, ...interval, ...rest };
      return [each.metric.key, each.metric.clipped ? clipped(figure) : figure];
    }),
  );
}

function clipped(figure: Figure): Figure {
  const clip = (value: number) => Math.min(1, Math.max(0, value));
  const { value, low, high, worst } = figure;
  return {
    ...figure,
    value: clip(value),
    low: clip(low),
    high: clip(high),
    ...(worst !== undefined && { worst: clip(worst) }),
  };
}

/** Empty when the metric does not exist. A lowest may skip a part that applies to no item, but not one that was lost. */
function scoredParts(
  metric: Metric,
  all: Metric[],
  vectors: Record<string, Vector>,
  indexes: readonly number[],
): Part[] {
  const holds = (column: Float64Array) => indexes.some((index) => (column[index] ?? 0) > 0);
  const parts: Part[] = [];
  for (const { key, weight } of partsOf(metric)) {
    const vector = vectors[key];
    const scale = scaleOf(all.find((one) => one.key === key));
    if (vector && holds(vector.den)) parts.push({ vector, weight, scale, atWorst: vectors[worstKey(key)] });
    else if (metric.aggregation.type !== "lowest" || (vector && holds(vector.missing))) return [];
  }
  return parts;
}

function estimate(metric: Metric, parts: Part[], indexes: readonly number[]): Estimate {
  const { type } = metric.aggregation;
  const vectors = parts.map(({ vector }) => vector);
  const cluster = vectors[0]?.cluster;
  const byQuestion = cluster && vectors.map((vector) => pooled(vector, cluster, indexes));
  const clusters = byQuestion
    ? clustersOf(byQuestion, [...(byQuestion[0]?.den.keys() ?? [])])
    : clustersOf(vectors, indexes);
  const totals = clusters.parts.map((part) => ({
    num: totalOf(part.num, clusters.sizes),
    den: totalOf(part.den, clusters.sizes),
  }));
  const combine = (values: number[]) =>
    type === "lowest"
      ? Math.min(...values)
      : values.reduce((sum, value, at) => sum + value * (parts[at]?.weight ?? 0), 0);
  const valueFrom = (sums: typeof totals) => combine(sums.map(({ num, den }) => (type === "count" ? num : num / den)));

  const figure: Estimate["figure"] = { value: valueFrom(totals), n: unitsIn(vectors, "den", indexes) };
  if (cluster) figure.clusters = clusters.items;
  if (type === "ratio") figure.count = totals[0]?.num;
  const missing = unitsIn(vectors, "missing", indexes);
  if (missing > 0) figure.missing = missing;
  if (missing > 0 && metric.direction !== "neither") {
    const filled = parts.map(({ vector, weight, scale, atWorst }, at) => {
      const lost = new Float64Array(indexes.map((index) => vector.missing[index] ?? 0)).sort().reduce((x, y) => x + y);
      const bad = (metric.direction === "higher") === weight > 0 ? scale.low : scale.high;
      const gained = atWorst ? indexes.reduce((sum, index) => sum + (atWorst.num[index] ?? 0), 0) : lost * bad;
      return { num: (totals[at]?.num ?? 0) + gained, den: (totals[at]?.den ?? 0) + lost };
    });
    figure.worst = valueFrom(filled);
  }
  const factor = type === "count" ? (totals[0]?.den ?? 1) : 1;
  const narrowest = narrowestInterval(parts, clusters, combine);
  return { metric, clusters: binned(clusters), combine, figure, factor, narrowest };
}

/** Each part has its own number of items, and one with a negative weight pulls the other way. */
function narrowestInterval(parts: Part[], clusters: Clusters, combine: Statistic["combine"]): Interval {
  const ends = clusters.parts.map(({ num, den }, at) => {
    const { weight = 1, scale = scaleOf(undefined) } = parts[at] ?? {};
    const mean = totalOf(num, clusters.sizes) / totalOf(den, clusters.sizes);
    const { low, high } = unvariedInterval(mean, totalOf(den.map(Math.sign), clusters.sizes), scale);
    return weight < 0 ? { low: high, high: low } : { low, high };
  });
  return { low: combine(ends.map(({ low }) => low)), high: combine(ends.map(({ high }) => high)) };
}

/** An item counts once however many parts it feeds. */
function unitsIn(vectors: Vector[], column: "den" | "missing", indexes: readonly number[]): number {
  const columns = vectors.map((vector) => vector[column]);
  let units = 0;
  for (const index of indexes) {
    let most = 0;
    for (const values of columns) most = Math.max(most, values[index] ?? 0);
    units += unitsOf(most);
  }
  return units;
}

function isBinary({ metric, clusters }: Estimate): boolean {
  if (metric.unit === "difference" || metric.aggregation.type === "weighted" || clusters.parts.length > 1) return false;
  return clusters.parts.every(({ num, den }) => den.every((d) => d === 1) && num.every((x) => x === 0 || x === 1));
}

function isClusteredRate({ metric, figure }: Estimate): boolean {
  return figure.clusters !== undefined && metric.unit === "rate" && metric.aggregation.type === "ratio";
}

function intervalOf(estimate: Estimate, resampled: Interval | undefined): Interval {
  const { clusters, figure, factor, narrowest } = estimate;
  if (isClusteredRate(estimate) && !isBinary(estimate)) return clusteredWilson(clusters);
  if (!resampled) return wilson(Math.round((figure.value / factor) * clusters.items), clusters.items);
  // Resampling draws only scores that were seen. Alone, it would be surer of 20 items with one slip than with none.
  return { low: Math.min(resampled.low, narrowest.low), high: Math.max(resampled.high, narrowest.high) };
}
