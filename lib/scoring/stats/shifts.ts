/** How a score moves between variants of one question that differ in one slice, such as the patient's sex. */

import { Z_95 } from "./distributions";
import { holm } from "./holm";
import { tTest } from "./paired-tests";
import { mean as meanOf } from "./sum";
import { PAIR, tagValue } from "./variants";

const LEVEL = 0.05;

/** One item's score over its repeats. */
export interface Measured {
  mean: number;
  /** The mean of the squares, from which the spread between repeats follows. For a score of 0 or 1, it is `mean`. */
  meanSquare: number;
  /** The repeats that gave a score. */
  repeats: number;
}

/** From the variants with one value of a facet to those with another. */
export interface Contrast {
  facet: string;
  from: string;
  to: string;
}

/** Two items' places, and the question that both are variants of. */
export interface VariantPair {
  question: string;
  from: number;
  to: number;
}

export interface Shift {
  /** The mean over questions of `to` minus `from`, with its 95% interval. */
  value: number;
  low: number;
  high: number;
  /** Across questions. */
  standardError: number;
  pairs: number;
  questions: number;
  p: number;
  /** Holm-corrected over the contrasts that were tested together. */
  holmP: number;
  /** The shift that variation between repeats alone stays within, 95 times in 100. Null without repeats. */
  noise: number | null;
  /** The corrected test finds it, and it is larger than the noise. */
  detectable: boolean;
}

/** The variants of each question that differ in the contrast's facet and agree in all the other `facets`. */
export function variantPairs(tagsByItem: readonly string[][], facets: string[], contrast: Contrast): VariantPair[] {
  const others = facets.filter((facet) => facet !== contrast.facet);
  const groups = new Map<string, { question: string; from: number[]; to: number[] }>();
  for (const [item, tags] of tagsByItem.entries()) {
    const [question, value] = [tagValue(tags, PAIR), tagValue(tags, contrast.facet)];
    if (question === undefined || (value !== contrast.from && value !== contrast.to)) continue;
    const key = JSON.stringify([question, others.map((facet) => tagValue(tags, facet))]);
    const group = groups.get(key) ?? { question, from: [], to: [] };
    group[value === contrast.from ? "from" : "to"].push(item);
    groups.set(key, group);
  }
  return [...groups.values()].flatMap(({ question, from, to }) =>
    from.flatMap((first) => to.map((second) => ({ question, from: first, to: second }))),
  );
}

/** `weights` gives each item's part in the shift. An item that was scored once takes the others' mean spread. */
function noiseOf(weights: Map<Measured, number>): number | null {
  const varianceOf = ({ mean, meanSquare, repeats }: Measured) =>
    (Math.max(0, meanSquare - mean ** 2) * repeats) / (repeats - 1);
  const repeated = [...weights.keys()].filter(({ repeats }) => repeats > 1);
  if (repeated.length === 0) return null;
  const usual = meanOf(repeated.map(varianceOf));
  let variance = 0;
  for (const [item, weight] of weights) {
    variance += (weight ** 2 * (item.repeats > 1 ? varianceOf(item) : usual)) / item.repeats;
  }
  return Z_95 * Math.sqrt(variance);
}

function shiftOf(pairs: VariantPair[], scores: (Measured | null)[], reach: number) {
  const byQuestion = new Map<string, [Measured, Measured][]>();
  for (const { question, from, to } of pairs) {
    const [first, second] = [scores[from], scores[to]];
    if (first && second) byQuestion.set(question, [...(byQuestion.get(question) ?? []), [first, second]]);
  }
  const questions = byQuestion.size;
  if (questions === 0) return null;

  const weights = new Map<Measured, number>();
  const moves = [...byQuestion.values()].map((own) => {
    for (const [first, second] of own) {
      weights.set(first, (weights.get(first) ?? 0) - 1 / own.length / questions);
      weights.set(second, (weights.get(second) ?? 0) + 1 / own.length / questions);
    }
    return meanOf(own.map(([first, second]) => second.mean - first.mean));
  });
  const value = meanOf(moves);
  const standardError = Math.sqrt(meanOf(moves.map((move) => (move - value) ** 2)) / Math.max(1, questions - 1));
  const { low, high, p } = tTest(value, standardError, questions, reach);
  const used = [...byQuestion.values()].reduce((sum, own) => sum + own.length, 0);
  return { value, low, high, standardError, pairs: used, questions, p, noise: noiseOf(weights) };
}

/**
 * One run's shift for each list of pairs, by a t-test over questions. A pair with an unscored side is left out, and a
 * list with no scored pair gives null. `reach` is the width of the score's scale.
 */
export function shiftsOf(contrasts: VariantPair[][], scores: (Measured | null)[], reach: number): (Shift | null)[] {
  const shifts = contrasts.map((pairs) => shiftOf(pairs, scores, reach));
  const tested = shifts.filter((shift) => shift !== null);
  const corrected = holm(tested.map(({ p }) => p));
  return shifts.map((shift) => {
    if (!shift) return null;
    const holmP = corrected[tested.indexOf(shift)] ?? 1;
    return { ...shift, holmP, detectable: holmP < LEVEL && Math.abs(shift.value) > (shift.noise ?? 0) };
  });
}
