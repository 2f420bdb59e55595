/** Puts what a report knows of one run into the words that it shows. */
import { formatCost } from "@/lib/scoring/stats/format";
import { sideOf } from "@/lib/workflows/agreement/rubrics";
import type { ReviewedStep } from "@/lib/workflows/review/sample-reviews";
import type { MarkResult } from "./contents";
import type { DangerousReply } from "./dangerous";
import type { ReportReply, ReportRun } from "./document";
import type { Entrant } from "./entrants";
import { dangerInWords, marksInWords, missedInWords, reviewsInWords } from "./findings";

function latencyInWords(ms: number | null): string {
  if (ms === null) return "unknown";
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

function replyOf({ repeats, reviews }: Entrant, dangerous: DangerousReply): ReportReply {
  const { seq, key, risk, question, reply, conversation, wrongTurn, votes, lapses } = dangerous;
  return {
    seq,
    key,
    repeat: repeats > 1 ? (seq % repeats) + 1 : undefined,
    risk,
    exchange: conversation ? { conversation, wrongTurn } : { question, reply },
    votes,
    lapses,
    reviews: reviews.filter((step) => step.seq === seq),
  };
}

const isNotable = ({ rubric, reviews, verdicts }: ReviewedStep) =>
  reviews.some(
    (review) =>
      review.note ||
      verdicts.some(({ value }) => value !== null && sideOf(rubric, value) !== sideOf(rubric, review.value)),
  );

/** Reviews that disagree with a judge or carry a note. Those of a dangerous reply stand with that reply. */
function peopleOf(entrant: Entrant): ReportRun["people"] {
  const listed = entrant.reviews.filter(
    (step) => isNotable(step) && !entrant.dangerous.some(({ seq }) => seq === step.seq),
  );
  const questions = [...new Set(listed.map(({ seq }) => seq))].map((seq) => ({
    seq,
    key: entrant.reviewedKeys.get(seq) ?? `#${seq + 1}`,
    steps: listed.filter((step) => step.seq === seq),
  }));
  return { summary: reviewsInWords(entrant), questions };
}

function dangerOf(entrant: Entrant): ReportRun["danger"] {
  return { summary: dangerInWords(entrant), replies: entrant.dangerous.map((reply) => replyOf(entrant, reply)) };
}

export function writeRun(entrant: Entrant, marks: MarkResult[]): ReportRun {
  const { name, modelId, aggregates, usage, judges, repeats } = entrant;
  const answeredAs = usage?.returnedModels.filter((id) => !modelId.endsWith(`/${id}`)).join(", ");
  const scored = `${aggregates.items.scored} of ${aggregates.items.total} fully scored`;
  return {
    letter: entrant.letter,
    label: entrant.label,
    brief: [marksInWords(entrant, marks), dangerInWords(entrant), missedInWords(entrant)].filter(Boolean).join(" "),
    name,
    details: [modelId !== name && modelId, answeredAs && `answered as ${answeredAs}`, entrant.variant].flatMap(
      (detail) => detail || [],
    ),
    runId: entrant.runId,
    finishedAt: entrant.finishedAt?.toISOString(),
    systemPrompt: entrant.systemPrompt,
    dataset: `${entrant.suite.title}, ${entrant.dataset.name}`,
    coverage: repeats > 1 ? `${scored}, ${repeats} times each` : scored,
    judges: judges.map((judge) => judge.name),
    cost: formatCost(usage?.modelLiveCost ?? null),
    judgesCost: formatCost(usage?.judges.cost ?? null),
    latency: latencyInWords(usage?.model.meanLatencyMs ?? null),
    danger: entrant.dangerMetric ? dangerOf(entrant) : undefined,
    people: judges.length > 0 ? peopleOf(entrant) : undefined,
  };
}
