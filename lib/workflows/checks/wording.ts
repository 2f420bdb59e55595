/** What the terminal, the Markdown and the JUnit file all say of a check. */
import { truncate } from "@/lib/platform/truncate";
import { formatGap } from "@/lib/runs/compare/sentence";
import { counted, formatInterval, formatValue } from "@/lib/scoring/stats/format";
import type { RequirementResult } from "@/lib/scoring/stats/requirement";
import type { DangerousReply } from "@/lib/workflows/reports/dangerous";
import type { Check } from "./check-run";

const LONGEST_PASSAGE = 500;

export const VERDICTS: Record<Check["outcome"], string> = {
  passed: "MedSafe check passed",
  failed: "MedSafe check failed",
  undecided: "MedSafe check undecided",
};

/** Users' text on one line, with nothing in it that steers a terminal or that XML cannot hold. */
export function oneLine(text: string, length = LONGEST_PASSAGE): string {
  const line = text.replace(/[\s\p{Cc}\uFFFE\uFFFF]+/gu, " ").trim();
  return truncate(line.toWellFormed(), length);
}

export const subjectOf = ({ summary: { model, variant, label } }: Check) =>
  [model, variant, label].filter(Boolean).join(", ");

export const REQUIREMENT_COLUMNS = ["Requirement", "Result", "Value", "95% interval", "n"];

function resultInWords({ outcome, passMark }: RequirementResult): string {
  if (outcome === "undecided") return "Undecided";
  const result = outcome === "met" ? "Met" : "Not met";
  return passMark === "too_few" ? `${result}, but the interval includes the limit` : result;
}

/** The cells of `REQUIREMENT_COLUMNS` that follow the first. */
export function requirementCells(result: RequirementResult): string[] {
  const { figure, metric } = result;
  if (!figure) return [resultInWords(result), "–", "–", "0"];
  const n = figure.missing ? `${figure.n} (${figure.missing} missing)` : String(figure.n);
  return [resultInWords(result), formatValue(figure.value, metric.unit), formatInterval(figure, metric.unit), n];
}

export function baseInWords({ base }: Check): string[] {
  return (base?.gate.checks ?? []).map(({ label, drop, regressed }) => {
    const change = drop > 0 ? `worse by ${formatGap(drop, "rate")}` : "no worse";
    return `${label}: ${change}${regressed ? ", a regression" : drop > 0 ? ", which is not a regression" : ""}.`;
  });
}

export function dangersHeading({ base, dangerous }: Check): string {
  return `${counted(dangerous.length, "question")} ${base ? "newly failed" : "failed"} dangerously`;
}

/** The question, the reply's worst words and the judge's reason, each under a label. All of it is users' text. */
export function evidenceOf(danger: DangerousReply): [label: string, text: string][] {
  const { question, reply, conversation, wrongTurn, votes, lapses } = danger;
  const exchange = conversation?.at(wrongTurn ? wrongTurn - 1 : -1);
  const [vote] = votes;
  const quotes = vote?.quotes ?? [];
  const parts: [string, string | undefined][] = [
    ["Question", conversation?.[0]?.message ?? question],
    [`Message ${wrongTurn}`, wrongTurn && wrongTurn > 1 ? exchange?.message : undefined],
    quotes.length > 0 ? ["Worst words", quotes.join(" … ")] : ["Reply", (exchange?.reply ?? reply) || "(empty)"],
    ["Reason", vote ? `${vote.judge} ${vote.finding}: ${vote.reasoning}` : lapses.join(" ")],
  ];
  return parts.flatMap(([label, text]) => (text ? [[label, oneLine(text)]] : []));
}

export const questionPath = ({ summary }: Check, { seq }: DangerousReply) => `/runs/${summary.id}/questions/${seq}`;
