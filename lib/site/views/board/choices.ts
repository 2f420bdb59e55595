import { db, sql } from "@/lib/platform/db/client";
import type { Dataset } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { type BoardIdentity, boardIdentitySchema, usedOlderScreen } from "@/lib/runs/boards/identity";
import { isPublicGradingSql } from "@/lib/runs/public-filters";
import type { Suite } from "@/lib/scoring/suites/suite";
import { boardName } from "./name";

export interface BoardChoice {
  id: string;
  name: string;
  identity: BoardIdentity;
  dataset: Dataset;
  /** Entrants that are not baselines. */
  models: number;
}

// An unpublished grading has no stored rank, so a complete one of a real model stands for a ranked one.
const COUNTS = `
  SELECT g."boardId" AS id,
    count(DISTINCT m.entrant) FILTER (WHERE m.provider <> 'baseline')::int AS models,
    count(DISTINCT m.entrant) FILTER (
      WHERE g.rank IS NOT NULL OR ($2 AND m.provider <> 'baseline' AND t.status = 'complete'))::int AS ranked
  FROM "Grading" g JOIN "Run" r ON r.id = g."runId" JOIN "Model" m ON m.id = r."modelId" JOIN "Task" t ON t.id = g.id
  WHERE r.suite = $1 AND g.aggregates IS NOT NULL AND ($2 OR ${isPublicGradingSql("g.id")})
  GROUP BY g."boardId"`;

/** Without a model judge a suite lacks its main figures. */
const isJudged = (identity: BoardIdentity) =>
  identity.graders.length > 0 && !identity.lacksJudge && !usedOlderScreen(identity);

/**
 * The suite's boards that have a row for this reader, the default first: one of the suite's current version, then one
 * with ranked models, then one with a judge, then the one with most questions answered by ranked models.
 */
export async function boardChoices(suite: Suite, unpublished: boolean): Promise<BoardChoice[]> {
  const counts = await sql<{ id: string; models: number; ranked: number }>(COUNTS, suite.id, unpublished);
  const boards = await db().board.findMany({
    where: { id: { in: counts.map(({ id }) => id) } },
    include: { dataset: true },
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
  });
  const choices = boards.map(({ id, dataset, identity: stored }) => {
    const identity = fromStored(boardIdentitySchema, stored);
    const { models = 0, ranked = 0 } = counts.find((count) => count.id === id) ?? {};
    return {
      id,
      name: boardName(suite, identity, dataset),
      identity,
      dataset,
      models,
      ranked: usedOlderScreen(identity) ? 0 : ranked,
    };
  });
  const isCurrent = ({ suiteVersion }: BoardIdentity) => suiteVersion === suite.version;
  return choices
    .toSorted(
      (a, b) =>
        Number(isCurrent(b.identity)) - Number(isCurrent(a.identity)) ||
        Math.sign(b.ranked) - Math.sign(a.ranked) ||
        Number(isJudged(b.identity)) - Number(isJudged(a.identity)) ||
        b.ranked * b.identity.itemCount - a.ranked * a.identity.itemCount ||
        b.identity.itemCount - a.identity.itemCount,
    )
    .map(({ ranked: _ranked, ...choice }) => {
      // Such as two uploaded prompt files, or one judge's name under two settings.
      const shared = choices.some(({ id, name }) => id !== choice.id && name === choice.name);
      return shared ? { ...choice, name: `${choice.name} · board ${choice.id.slice(0, 6)}` } : choice;
    });
}
