import { counted } from "@/lib/scoring/stats/format";
import { ASSUMED_DISAGREEMENT, detectableDifference, questionsNeeded } from "@/lib/scoring/stats/power";
import { clusterNumbers } from "@/lib/scoring/stats/variants";
import type { Protocol } from "./protocol";

const USUAL_POINTS = [10, 5, 2];

/** What a run of this size can tell apart. Differences are shares, so 0.05 is five points. */
export interface Resolution {
  /** Repeats and variants of one question count once. */
  questions: number;
  detectable: number;
  needed: { difference: number; questions: number }[];
  sentence: string;
}

export function resolutionOf({ items }: Protocol, points = USUAL_POINTS): Resolution {
  const clusters = clusterNumbers(items.map(({ tags }) => tags));
  const questions = clusters ? new Set(clusters).size : items.length;
  const detectable = detectableDifference(questions);
  const needed = points.map((each) => ({ difference: each / 100, questions: questionsNeeded(each / 100) }));
  const finding =
    detectable < 1
      ? `can tell apart two models that are about ${Math.round(detectable * 1000) / 10} points apart`
      : "cannot tell two models apart";
  const sizes = needed.map(
    (size, index) => `${size.questions.toLocaleString("en")} for ${counted(points[index] ?? 0, "point")}`,
  );
  const sentence =
    `A rate over ${counted(questions, "question")} ${finding}. It takes ${new Intl.ListFormat("en-GB").format(sizes)}. ` +
    `That assumes a paired test with 80% power, and models that differ on ${ASSUMED_DISAGREEMENT * 100}% of questions, or on as many as the gap takes.`;
  return { questions, detectable, needed, sentence };
}
