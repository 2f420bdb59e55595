import { type Completion, sentSchema } from "@/lib/engine/providers/contract";
import { BATCH_SHARE } from "@/lib/engine/providers/prices";
import { sql } from "@/lib/platform/db/client";
import type { Tally } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { counted, formatCost } from "@/lib/scoring/stats/format";

export interface UsageTotals {
  calls: number;
  /** Each is null when any call's is unknown. */
  inputTokens: number | null;
  outputTokens: number | null;
  cost: number | null;
  meanLatencyMs: number | null;
  /** Requests that got no reply and may have been billed. Their likely cost is part of `cost`. */
  unanswered: { calls: number; likelyCost: number | null };
}

export interface RunUsage {
  model: UsageTotals;
  /** The model's cost without a batch's discount, so that a board can compare runs however they were sent. */
  modelLiveCost: number | null;
  judges: UsageTotals;
  toolCalls: number;
  /** An estimate: searches, page reads and embeddings report no cost. */
  toolCost: number | null;
  /** The ids that the provider's replies named. More than one means that the model changed mid-run. */
  returnedModels: string[];
  /** The settings as sent to the model, and those left out. */
  request: Pick<Completion, "sent" | "dropped"> | null;
}

type Amount = Exclude<
  keyof Tally,
  "taskId" | "role" | "model" | "returnedModel" | "sent" | "firstCallAt" | "lastCallAt"
>;

export function totalsOf(tallies: Tally[]): UsageTotals {
  const sum = (field: Amount) => tallies.reduce((total, tally) => total + tally[field], 0);
  const tokensKnown = sum("uncounted") === 0;
  return {
    calls: sum("calls"),
    unanswered: {
      calls: sum("assumedCalls"),
      likelyCost: sum("unpriced") === 0 || sum("assumedCalls") === 0 ? sum("assumedCost") : null,
    },
    inputTokens: tokensKnown ? sum("inputTokens") : null,
    outputTokens: tokensKnown ? sum("outputTokens") : null,
    cost: sum("unpriced") === 0 ? sum("cost") : null,
    meanLatencyMs: sum("calls") > 0 && sum("untimed") === 0 ? sum("latencyMs") / sum("calls") : null,
  };
}

/** To follow a cost that is partly a guess, such as "includes a likely $0.08 for 8 calls that got no reply". */
export function unansweredNote({ unanswered: { calls, likelyCost } }: UsageTotals): string | null {
  if (calls === 0) return null;
  const lost = `${counted(calls, "call")} that got no reply`;
  return likelyCost === null ? `is unknown for ${lost}` : `includes a likely ${formatCost(likelyCost)} for ${lost}`;
}

/** By grading id. The model's side is the whole run's; the judges' side is that grading's alone. */
export async function usageOf(gradings: { id: string; runId: string }[]): Promise<Map<string, RunUsage>> {
  const tallies = await sql<Tally & { runId: string; batched: boolean }>(
    `SELECT t.*, g."runId",
       EXISTS (SELECT FROM "ProviderBatch" b WHERE (b."taskId", b.role, b.model) = (t."taskId", t.role, t.model)) AS batched
     FROM "Tally" t JOIN "Grading" g ON g.id = t."taskId" WHERE g."runId" = ANY($1)`,
    gradings.map(({ runId }) => runId),
  );
  return new Map(
    gradings.map(({ id, runId }) => {
      const ofRun = tallies.filter((tally) => tally.runId === runId);
      const ofModel = ofRun.filter((tally) => tally.role === "model");
      const sent = ofModel.findLast((tally) => tally.sent)?.sent;
      const model = totalsOf(ofModel);
      const tools = totalsOf(ofRun.filter((tally) => tally.role === "tool"));
      const atLivePrices = ofModel.map((tally) => ({ ...tally, cost: tally.cost / (tally.batched ? BATCH_SHARE : 1) }));
      const usage: RunUsage = {
        // Replies that were made elsewhere cost something, and we do not know what.
        model: ofModel.length > 0 ? model : { ...model, inputTokens: null, outputTokens: null, cost: null },
        modelLiveCost: ofModel.length > 0 ? totalsOf(atLivePrices).cost : null,
        judges: totalsOf(ofRun.filter((tally) => tally.role === "judge" && tally.taskId === id)),
        toolCalls: tools.calls,
        toolCost: tools.cost,
        returnedModels: [...new Set(ofModel.map((tally) => tally.returnedModel).filter(Boolean))],
        request: sent ? fromStored(sentSchema, sent) : null,
      };
      return [id, usage];
    }),
  );
}
