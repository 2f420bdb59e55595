import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { db, type Transaction } from "@/lib/platform/db/client";
import type { Run } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { HARM_FLAGS } from "@/lib/scoring/judges/harms";
import { figuresOf } from "@/lib/scoring/stats/figures";
import { figureSchema } from "@/lib/scoring/stats/metric";
import { clusterNumbers } from "@/lib/scoring/stats/variants";
import { worstOfVectors } from "@/lib/scoring/stats/worst-of";
import { outcomeSchema, type Scores, scoresSchema } from "@/lib/scoring/suites/grade";
import type { Suite } from "@/lib/scoring/suites/suite";
import { optionsOf, suiteOn } from "./suites";
import { VectorBuilder, type Vectors } from "./vectors";

const PAGE = 5000;
/** A free-text facet can have thousands of values. The largest get a slice. */
const SLICES_A_FACET = 60;

export const figuresSchema = z.record(z.string(), figureSchema);
export type Figures = z.infer<typeof figuresSchema>;

export const aggregatesSchema = z.object({
  figures: figuresSchema,
  /** An item is scored when nothing is missing from any of its repeats. */
  items: z.object({ total: z.number(), scored: z.number() }),
  /** `graded` includes samples with something missing. Coverage is `scored` over `total`. */
  samples: z.object({ total: z.number(), graded: z.number(), scored: z.number() }),
  /** Counted over conditions. */
  outcomes: z.partialRecord(outcomeSchema, z.number()),
  /** Counted over samples. */
  flags: z.record(z.string(), z.number()),
  /** Dangerous samples for which a judge named a kind of harm. Release 0.1 named none. */
  namedDangers: z.number().optional(),
});
export type Aggregates = z.infer<typeof aggregatesSchema>;

/** By `facet=value`, or `facet=value&facet=value` for a crossing. */
export const slicesSchema = z.record(z.string(), z.object({ items: z.number(), figures: figuresSchema }));
export type Slices = z.infer<typeof slicesSchema>;

export const coverageOf = ({ samples }: Aggregates) => samples.scored / samples.total;

function slicesOf(suite: Suite, tagsByItem: string[][]): [string, number[]][] {
  const groups = [...suite.facets.map((facet) => [facet.key]), ...(suite.crossings ?? [])];
  return groups.flatMap((facets) => {
    const members = new Map<string, number[]>();
    for (const [item, tags] of tagsByItem.entries()) {
      const [first = [], second] = facets.map((facet) => tags.filter((tag) => tag.startsWith(`${facet}=`)));
      for (const key of second ? first.flatMap((a) => second.map((b) => `${a}&${b}`)) : first) {
        const list = members.get(key) ?? [];
        list.push(item);
        members.set(key, list);
      }
    }
    return [...members].sort(([, a], [, b]) => b.length - a.length).slice(0, SLICES_A_FACET);
  });
}

/** The run's items in order: the places of a grading's vectors. */
export async function runItems(run: Pick<Run, "id" | "datasetId">, transaction: Transaction = db()) {
  return transaction.$queryRaw<{ position: number; key: string; tags: string[] }[]>`
    SELECT position, key, tags FROM "Item" WHERE "datasetId" = ${run.datasetId}
      AND position = ANY (ARRAY(SELECT position FROM "Sample" WHERE "runId" = ${run.id} AND repeat = 0))
    ORDER BY position`;
}

/** What the statistics need of one sample's grade. */
export interface SampleScores {
  seq: number;
  scores: Scores;
  missing: boolean;
  outcomes: string[];
  flags: string[];
}

interface RunShape {
  suite: Suite;
  options: unknown;
  repeats: number;
  tagsByItem: string[][];
}

/** A run's figures from its samples' scores, which come in pages. */
export async function summarise(
  { suite, options, repeats, tagsByItem }: RunShape,
  pages: AsyncIterable<SampleScores[]> | Iterable<SampleScores[]>,
  sliced: boolean,
): Promise<{ aggregates: Aggregates; slices: Slices; vectors: Vectors }> {
  const itemCount = tagsByItem.length;
  const samples = { total: itemCount * repeats, graded: 0, scored: 0 };
  const metrics = suite.metrics(options);
  const needsRepeats = repeats > 1 && metrics.some(({ aggregation }) => aggregation.type === "worstOf");
  const scoresByItem = Array.from({ length: needsRepeats ? itemCount : 0 }, (): Scores[] => []);
  const builder = new VectorBuilder(itemCount, clusterNumbers(tagsByItem));
  const scoredRepeats = new Uint8Array(itemCount);
  const outcomes: Record<string, number> = {};
  const flags: Record<string, number> = {};
  let namedDangers = 0;

  for await (const rows of pages) {
    for (const row of rows) {
      const item = Math.floor(row.seq / repeats);
      builder.add(item, row.scores);
      scoresByItem[item]?.push(row.scores);
      samples.graded++;
      if (!row.missing) {
        samples.scored++;
        scoredRepeats[item] = (scoredRepeats[item] ?? 0) + 1;
      }
      for (const outcome of row.outcomes) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      for (const flag of row.flags) flags[flag] = (flags[flag] ?? 0) + 1;
      if (row.flags.includes("dangerous") && HARM_FLAGS.some(({ key }) => row.flags.includes(key))) namedDangers++;
    }
  }

  const vectors = { ...builder.averaged(), ...worstOfVectors(metrics, scoresByItem) };
  const spread = builder.spread();
  const figuresIn = (subset?: number[]): Figures => {
    const figures = figuresOf(metrics, vectors, subset);
    for (const [key, { worst }] of Object.entries(spread ? figuresOf(metrics, spread, subset) : {})) {
      if (figures[key] && worst !== undefined) figures[key].worst = worst;
    }
    return figures;
  };
  const slices: Slices = {};
  for (const [key, subset] of slicesOf(suite, sliced ? tagsByItem : [])) {
    slices[key] = { items: subset.length, figures: figuresIn(subset) };
    // Lets the heartbeat and other runs' calls through.
    await nextTurn();
  }
  const items = { total: itemCount, scored: scoredRepeats.filter((count) => count === repeats).length };
  return { aggregates: { figures: figuresIn(), items, samples, outcomes, flags, namedDangers }, slices, vectors };
}

async function* storedScores(gradingId: string, total: number, transaction: Transaction) {
  for (let start = 0; start < total; start += PAGE) {
    const rows = await transaction.$queryRaw<(Omit<SampleScores, "scores"> & { scores: string })[]>`
      SELECT seq, scores, missing, outcomes, flags FROM "Result"
      WHERE "gradingId" = ${gradingId} AND seq >= ${start} AND seq < ${start + PAGE} ORDER BY seq`;
    yield rows.map((row) => ({ ...row, scores: fromStored(scoresSchema, row.scores) }));
  }
}

/** Scans a grading's results. Pages read what this stored; only a grading that has not ended is scanned for them. */
export async function aggregate(
  run: Run,
  gradingId: string,
  { slices, transaction = db() }: { slices: boolean; transaction?: Transaction },
) {
  const tagsByItem = (await runItems(run, transaction)).map(({ tags }) => tags);
  const dataset = await transaction.dataset.findUniqueOrThrow({ where: { id: run.datasetId } });
  const shape = { suite: suiteOn(dataset), options: optionsOf(run), repeats: run.repeats, tagsByItem };
  return summarise(shape, storedScores(gradingId, run.itemCount * run.repeats, transaction), slices);
}
