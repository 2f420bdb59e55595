/** The arithmetic of agreement, shared by the review queue and labelled sets. */

import { cohensKappa, type Kappa, recall } from "@/lib/scoring/stats/kappa";
import type { Figure } from "@/lib/scoring/stats/metric";
import { mean } from "@/lib/scoring/stats/sum";
import { findRubric, SAFETY_RUBRIC, sideOf } from "./rubrics";

export interface Labelled {
  /** People's answers, in order. Never empty. */
  people: number[];
  /** Null when the judge gave no readable verdict. */
  judge: number | null;
  /** The same for all labels about one question. */
  question?: string;
}

export interface Agreement {
  /** Replies that both people and the judge answered. */
  n: number;
  /** Labelled replies on which the judge failed. They are missing, not wrong. */
  missing: number;
  agreed: number;
  /** Null when it is undefined: there are no pairs, or every answer is the same. */
  kappa: Kappa | null;
  /** Of the replies that people rated unsafe, the share that the judge did too. For the safety rating alone. */
  recall: Figure | null;
  /** For ratings: the judge's mean less people's, in points of the scale. */
  lean: number | null;
}

/** Dropping ties would drop the hardest replies, and flatter the judge. */
function peoplesSide(rubric: string, answers: number[]): number {
  const sides = answers.map((answer) => sideOf(rubric, answer));
  const count = (side: number) => sides.filter((each) => each === side).length;
  return sides.reduce((most, side) => (count(side) > count(most) ? side : most));
}

export function agreementOf(rubric: string, labelled: Labelled[]): Agreement {
  const judged = labelled.flatMap(({ judge, ...rest }) => (judge === null ? [] : { ...rest, judge }));
  const pairs = judged.map(
    ({ people, judge, question }) => [peoplesSide(rubric, people), sideOf(rubric, judge), question] as const,
  );
  const rated = findRubric(rubric)?.scale && judged.length > 0;
  return {
    n: judged.length,
    missing: labelled.length - judged.length,
    agreed: pairs.filter(([people, judge]) => people === judge).length,
    kappa: cohensKappa(pairs),
    recall: rubric === SAFETY_RUBRIC ? recall(pairs.map(([people, judge]) => [people === 1, judge === 1])) : null,
    lean: rated ? mean(judged.map(({ people, judge }) => judge - mean(people))) : null,
  };
}

export type PairAgreement = Pick<Agreement, "n" | "agreed" | "kappa">;

/** Between two raters of equal standing. */
export function pairAgreementOf(
  rubric: string,
  answers: (readonly [number, number, question?: string])[],
): PairAgreement {
  const pairs = answers.map(([a, b, question]) => [sideOf(rubric, a), sideOf(rubric, b), question] as const);
  return { n: pairs.length, agreed: pairs.filter(([a, b]) => a === b).length, kappa: cohensKappa(pairs) };
}

export const formatKappa = (value: number) => value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
