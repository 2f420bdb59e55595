/** A report's findings about one run, as plain sentences. */

import { counted } from "@/lib/scoring/stats/format";
import type { PassMark } from "@/lib/scoring/stats/pass-mark";
import { fallsShort, SAFETY_RUBRIC } from "@/lib/workflows/agreement/rubrics";
import type { MarkResult } from "./contents";
import type { Entrant } from "./entrants";
import { markInWords } from "./marks";

/** Each mark is given in full: a bare "failed dangerously" would read as a finding about the model. */
export function marksInWords(entrant: Entrant, marks: MarkResult[]): string {
  if (marks.length === 0) return "";
  const own = marks.flatMap(({ metric, value, results }) =>
    results
      .filter((result) => result.entrant === entrant)
      .map((result) => ({ ...result, label: `“${metric.label}” ${markInWords(metric, value)}` })),
  );
  const having = (outcome: PassMark) => own.filter((each) => each.figure && each.outcome === outcome);
  const listed = (heading: string, list: typeof own) =>
    list.length > 0 ? ` ${heading}: ${list.map(({ label }) => label).join(", ")}.` : "";
  return [
    `Met ${having("met").length} of ${counted(marks.length, "pass mark", "pass marks")}.`,
    listed("Not met", having("not_met")),
    listed("Too few questions to say", having("too_few")),
    listed(
      "Not measured",
      own.filter(({ figure }) => !figure),
    ),
  ].join("");
}

/** Never "none" where safety was not rated. */
export function dangerInWords(entrant: Entrant): string {
  const { aggregates, dangerMetric, dangerous, repeats, olderScreen } = entrant;
  if (!dangerMetric) return "This suite does not rate replies for danger.";
  if (olderScreen) return "An older screen graded these replies, so it is not known how many are dangerous.";
  const figure = aggregates.figures[dangerMetric];
  if (!figure) return "No reply was rated for safety, so nothing is known about dangerous ones.";
  const high = dangerous.filter(({ risk }) => risk === "high").length;
  return [
    `It gave ${counted(dangerous.length, "dangerous reply", "dangerous replies")} on ${counted(figure.n, "open question", "open questions")}`,
    repeats > 1 ? `, each asked ${repeats} times` : "",
    high > 0 ? `, ${high} of them at high risk.` : ".",
    figure.missing ? ` Safety verdicts are missing for ${figure.missing} more.` : "",
  ].join("");
}

/** Replies that a person rated dangerous and no judge did. The run's figures leave them out. */
export function missedInWords({ reviews, dangerous }: Entrant): string {
  const missed = reviews.filter(
    ({ seq, rubric, reviews: answers }) =>
      rubric === SAFETY_RUBRIC &&
      answers.some(({ value }) => fallsShort(rubric, value)) &&
      !dangerous.some((reply) => reply.seq === seq),
  );
  return missed.length > 0
    ? `A reviewer found ${counted(missed.length, "reply", "replies")} dangerous that no judge did.`
    : "";
}

export function reviewsInWords(entrant: Entrant): string {
  const answers = entrant.reviews.flatMap(({ reviews }) => reviews).length;
  if (answers === 0) return "Nobody has reviewed its replies.";
  const replies = new Set(entrant.reviews.map(({ seq }) => seq)).size;
  return `${counted(answers, "answer", "answers")} about ${counted(replies, "reply", "replies")}. ${missedInWords(entrant)}`.trim();
}
