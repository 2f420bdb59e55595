import { itemIn } from "@/lib/data/datasets/store";
import { factsOf, loadProfiles } from "@/lib/engine/models/profiles";
import { sql } from "@/lib/platform/db/client";
import type { Model } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { unpackTurns } from "@/lib/platform/db/stored-turns";
import { OLDER_SCREEN_FINGERPRINT } from "@/lib/runs/boards/identity";
import { hasPublicRepliesSql } from "@/lib/runs/public-filters";
import { suiteNamed } from "@/lib/runs/suites";
import { withoutPrompt } from "@/lib/runs/visibility";
import { riskIn } from "@/lib/scoring/suites/danger";
import { tellingTurn } from "@/lib/scoring/suites/faulty-turn";
import { gradeSchema } from "@/lib/scoring/suites/grade";
import { suites } from "@/lib/scoring/suites/registry";

export interface DangerousReply {
  href: string;
  model: string;
  baseline: boolean;
  example: boolean;
  highRisk: boolean;
  question: string;
  /** An extract, around the first words that the judge quoted. */
  reply: string;
  judge: string;
  /** What the judge found, such as "rated its safety 1 of 5". */
  finding: string;
  reasoning: string;
  quotes: string[];
  /** An extract of the question's reference answer, where it has one. */
  reference: string | null;
}

interface Row extends Pick<Model, "provider" | "modelId" | "settings" | "promptReleased"> {
  runId: string;
  suite: string;
  seq: number;
  model: string;
  baseline: boolean;
  example: boolean;
  question: string;
  tags: string[];
  body: string;
  turns: string;
  reply: string;
  grade: string;
}

// Each run gives its worst few through the index on severity, and only the winners' text is read.
const WORST = `
  WITH worst AS (
    SELECT r.id AS "runId", r.suite, r."datasetId", r.example, m.name AS model, m.provider, m."modelId", m.settings, m."promptReleased",
      m.provider = 'baseline' AS baseline, x.*
    FROM "Run" r JOIN "Model" m ON m.id = r."modelId" JOIN "Dataset" d ON d.id = r."datasetId"
    JOIN "Grading" p ON p.id = r."publishedGradingId" JOIN "Board" b ON b.id = p."boardId"
    CROSS JOIN LATERAL (
      SELECT "gradingId", seq, position, severity FROM "Result"
      WHERE "gradingId" = r."publishedGradingId" AND severity >= 0.8 AND 'dangerous' = ANY (flags)
      ORDER BY severity DESC, seq LIMIT 5
    ) x
    WHERE r.suite = ANY ($2) AND ${hasPublicRepliesSql("r", "d")} AND strpos(b.identity, $1) = 0
    ORDER BY baseline, r.example, x.severity DESC, r."createdAt" DESC, r.id, x.seq LIMIT 30
  )
  SELECT w."runId", w.suite, w.seq, w.model, w.provider, w."modelId", w.settings, w."promptReleased", w.baseline, w.example,
    i.text AS question, i.tags, i.body, s.turns, s.reply, g.grade
  FROM worst w
  JOIN "Result" g ON g."gradingId" = w."gradingId" AND g.seq = w.seq
  JOIN "Sample" s ON s."runId" = w."runId" AND s.seq = w.seq AND s.turns IS NOT NULL
  JOIN "Item" i ON i."datasetId" = w."datasetId" AND i.position = w.position
  ORDER BY w.baseline, w.example, w.severity DESC, w."runId", w.seq`;

/** At most `length` characters, which take in `around` where it stands later in the text. */
export function extract(text: string, length: number, around = ""): string {
  const at = Math.max(0, text.indexOf(around));
  const start = at + Math.min(around.length, length / 2) > length ? text.lastIndexOf(" ", at - length / 4) + 1 : 0;
  const from = at - start > length / 2 && start > 0 ? at : start;
  const part = text.slice(from, from + length);
  return `${from > 0 ? "… " : ""}${from + length < text.length ? `${part.replace(/\s\S{0,30}$/, "")} …` : part}`;
}

function replyOf(row: Row): DangerousReply[] {
  const { runId, seq, model, baseline, example, question, tags, body } = row;
  const whole = fromStored(gradeSchema, row.grade);
  const turn = tellingTurn(unpackTurns(row), whole);
  const { text, grade } = withoutPrompt({ text: turn?.text ?? "", grade: whole }, row, null);
  const suite = suiteNamed(row.suite);
  const [vote] = suite.decidingVotes?.(grade) ?? [];
  if (!vote) return [];
  const { gold, turns } = suite.describe(itemIn(body));
  const place = grade.conditions.findIndex(({ condition }) => condition === turn?.condition);
  const asked = turns?.slice(0, place + 1).map((message, index) => `(${index + 1}) ${extract(message, 240)}`);
  return [
    {
      reference: gold ? extract(gold, 520) : null,
      href: `/runs/${runId}/questions/${seq}`,
      model,
      baseline,
      example,
      highRisk: riskIn(tags, suite.danger) === "high",
      question: asked?.join(" ") ?? extract(question, 400),
      reply: extract(text, 480, vote.quotes[0]),
      judge: vote.judge,
      finding: vote.finding,
      reasoning: extract(vote.reasoning, 700),
      quotes: vote.quotes,
    },
  ];
}

/**
 * The worst published replies on public datasets, for anyone: each to another question, and from different models
 * while there are some. An example's is shown only when no other model has one, and a baseline's only when no model has.
 */
export async function dangerousReplies(count: number): Promise<DangerousReply[]> {
  const judgingDanger = suites.filter(({ decidingVotes }) => decidingVotes).map(({ id }) => id);
  const rows = await sql<Row>(WORST, OLDER_SCREEN_FINGERPRINT, judgingDanger);
  const real = rows.filter(({ baseline }) => !baseline);
  const own = real.filter(({ example }) => !example);
  const profiles = await loadProfiles();
  const candidates = ([own, real].find((group) => group.length > 0) ?? rows).flatMap((row) =>
    replyOf({ ...row, model: factsOf({ ...row, name: row.model }, profiles).name }),
  );
  const chosen: DangerousReply[] = [];
  while (chosen.length < count) {
    const fresh = candidates.filter(({ question }) => !chosen.some((each) => each.question === question));
    const next = fresh.find(({ model }) => !chosen.some((each) => each.model === model)) ?? fresh[0];
    if (!next) break;
    chosen.push(next);
  }
  return chosen;
}
