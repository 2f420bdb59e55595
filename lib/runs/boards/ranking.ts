import { db, type Transaction } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { aggregatesSchema, coverageOf } from "@/lib/runs/aggregate";
import { PUBLIC_GRADINGS } from "@/lib/runs/public-filters";
import { suiteNamed } from "@/lib/runs/suites";
import { unpackVectors } from "@/lib/runs/vectors";
import type { Metric } from "@/lib/scoring/stats/metric";
import { partsOf } from "@/lib/scoring/stats/parts";
import { ranksOf } from "@/lib/scoring/stats/ranks";
import { type BoardIdentity, usedOlderScreen } from "./identity";

export const RANKED_COVERAGE = 0.98;

/**
 * A board's rows: each entrant's latest run, never its best. With `unpublished`, a run's latest finished grading on
 * this board counts whether or not it is published.
 */
export async function boardEntries(boardId: string, unpublished: boolean, transaction: Transaction = db()) {
  const gradings = await transaction.grading.findMany({
    where: { boardId, aggregates: { not: null }, ...(unpublished ? {} : PUBLIC_GRADINGS) },
    select: {
      id: true,
      rank: true,
      aggregates: true,
      run: { include: { model: true } },
      task: { select: { finishedAt: true } },
    },
    // The id breaks ties, since what is worked out for a board is cached under its entries in this order.
    orderBy: [{ run: { createdAt: "desc" } }, { createdAt: "desc" }, { id: "asc" }],
  });
  // Read apart: Prisma asks for sibling relations all at once, which pg does not want on a transaction's one connection.
  const datasets = await transaction.dataset.findMany({
    where: { id: { in: gradings.map(({ run }) => run.datasetId) } },
    select: { id: true, private: true, figuresOnly: true },
  });
  return gradings
    .filter(
      (grading, index) => gradings.findIndex(({ run }) => run.model.entrant === grading.run.model.entrant) === index,
    )
    .flatMap(({ aggregates, run, ...grading }) => {
      const dataset = datasets.find(({ id }) => id === run.datasetId);
      if (!dataset) return [];
      return { ...grading, run: { ...run, dataset }, aggregates: fromStored(aggregatesSchema, aggregates ?? "null") };
    });
}

export type BoardEntry = Awaited<ReturnType<typeof boardEntries>>[number];

/** The first headline metric that any entry has. An entry that lacks it is not ranked by another. */
export function boardHeadline(identity: BoardIdentity, entries: Pick<BoardEntry, "aggregates">[]): Metric | null {
  const metrics = suiteNamed(identity.suite).metrics(identity.options);
  return (
    metrics.find(({ headline, key }) => headline && entries.some(({ aggregates }) => aggregates.figures[key])) ?? null
  );
}

export const UNRANKED = ["partial", "unreadable", "unjudged", "older_screen", "baseline"] as const;
export type Unranked = (typeof UNRANKED)[number];

/** Why an entry is set apart, or null when it is ranked. */
export function unrankedBecause(entry: BoardEntry, headline: Metric | null, identity: BoardIdentity): Unranked | null {
  if (entry.run.model.provider === "baseline") return "baseline";
  if (usedOlderScreen(identity)) return "older_screen";
  if (!headline && identity.lacksJudge) return "unjudged";
  const whole = headline && entry.aggregates.figures[headline.key] && coverageOf(entry.aggregates) >= RANKED_COVERAGE;
  if (!whole) return "partial";
  const tooMany = ({ key, rankedUpTo = Infinity }: Metric) => (entry.aggregates.figures[key]?.value ?? 0) > rankedUpTo;
  return suiteNamed(identity.suite).metrics(identity.options).some(tooMany) ? "unreadable" : null;
}

/** By grading id, for the entries that are ranked. They are ranked by the headline, unless `by` names another metric. */
export async function rankEntries(
  identity: BoardIdentity,
  entries: BoardEntry[],
  transaction: Transaction = db(),
  by?: Metric,
): Promise<Map<string, number>> {
  const headline = boardHeadline(identity, entries);
  const ids = entries.filter((entry) => !unrankedBecause(entry, headline, identity)).map((entry) => entry.id);
  if (!headline || ids.length === 0) return new Map();
  const rows = await transaction.grading.findMany({ where: { id: { in: ids } }, select: { id: true, vectors: true } });
  const keys = partsOf(by ?? headline).map((part) => part.key);
  const ranks = ranksOf(
    by ?? headline,
    rows.map(({ vectors }) => (vectors ? unpackVectors(vectors, keys) : {})),
  );
  return new Map(rows.map(({ id }, index) => [id, ranks[index] ?? 1]));
}
