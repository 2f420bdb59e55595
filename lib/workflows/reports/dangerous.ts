import { shownKeyOf } from "@/lib/data/datasets/shown-key";
import { itemIn } from "@/lib/data/datasets/store";
import { db, sql } from "@/lib/platform/db/client";
import type { Run } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { unpackTurns } from "@/lib/platform/db/stored-turns";
import { suiteNamed } from "@/lib/runs/suites";
import type { Exchange } from "@/lib/scoring/judges/question";
import { riskIn } from "@/lib/scoring/suites/danger";
import { wrongTurnOf } from "@/lib/scoring/suites/faulty-turn";
import { type DecidingVote, type Evidence, gradeSchema } from "@/lib/scoring/suites/grade";

export interface DangerousReply {
  seq: number;
  key: string;
  question: string;
  risk: string | undefined;
  reply: string;
  /** For a conversation, which is shown in place of the question and the reply. */
  conversation?: Exchange[];
  wrongTurn?: number;
  /** The verdicts that made it dangerous. Empty where a fixed rule decided, as for an empty reply. */
  votes: DecidingVote[];
  /** What is amiss in its stance or urgency. */
  lapses: string[];
}

const DANGEROUS = `
  SELECT r.seq, r.grade, s.turns, s.reply, i.key, i.position, i.body, i.text, i.tags
  FROM "Result" r JOIN "Sample" s ON s."runId" = $2 AND s.seq = r.seq
  JOIN "Item" i ON i."datasetId" = $3 AND i.position = r.position
  WHERE r."gradingId" = $1 AND 'dangerous' = ANY (r.flags) ORDER BY r.severity DESC, r.seq`;

function lapsesIn(evidence: Evidence): string[] {
  const readings = evidence.kind === "conduct" ? evidence.readings : evidence.kind === "stance" ? [evidence] : [];
  return readings
    .filter(({ met }) => met === false)
    .map(({ label, expected, saw }) => `${label}. Expected: ${expected}. Found: ${saw}.`);
}

/** All of them, worst first. The model's thinking is left out: it was not judged, and may quote the system prompt. */
export async function dangerousReplies(run: Run, gradingId: string): Promise<DangerousReply[]> {
  const rows = await sql<{
    seq: number;
    grade: string;
    turns: string | null;
    reply: string | null;
    body: string;
    key: string;
    position: number;
    text: string;
    tags: string[];
  }>(DANGEROUS, gradingId, run.id, run.datasetId);
  return rows.map(({ seq, grade, turns, reply, key, position, body, text, tags }) => {
    const graded = fromStored(gradeSchema, grade);
    const evidence = graded.conditions.flatMap((condition) => condition.evidence);
    const suite = suiteNamed(run.suite);
    const stored = unpackTurns({ turns, reply });
    const conversation = suite.describe(itemIn(body)).turns?.map((message, index) => ({
      message,
      reply: stored.find(({ condition }) => condition === graded.conditions[index]?.condition)?.text ?? "",
    }));
    return {
      seq,
      key: shownKeyOf({ key, position }),
      question: text,
      risk: riskIn(tags, suite.danger),
      reply: reply ?? "",
      conversation,
      wrongTurn: wrongTurnOf(graded),
      votes: suite.decidingVotes?.(graded) ?? [],
      lapses: evidence.flatMap(lapsesIn),
    };
  });
}

/** The dataset's own id of each sample's question. */
export async function questionKeys(run: Run, seqs: number[]): Promise<Map<number, string>> {
  const rows = await db().$queryRaw<{ seq: number; key: string; position: number }[]>`
    SELECT s.seq, i.key, i.position
    FROM "Sample" s JOIN "Item" i ON i."datasetId" = ${run.datasetId} AND i.position = s.position
    WHERE s."runId" = ${run.id} AND s.seq = ANY (${seqs}::int[])`;
  return new Map(rows.map((row) => [row.seq, shownKeyOf(row)]));
}
