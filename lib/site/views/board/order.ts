import type { Slices } from "@/lib/runs/aggregate";
import type { Unranked } from "@/lib/runs/boards/ranking";
import { formatValue } from "@/lib/scoring/stats/format";
import type { Metric } from "@/lib/scoring/stats/metric";
import type { Danger } from "@/lib/scoring/suites/danger";
import type { ReplyCounts } from "./repeated-harm";
import type { Standing } from "./standings";

export interface BoardRow extends Standing {
  cost: number | null;
  slices: Slices;
  /** Null without repeats. */
  repeatedHarm: ReplyCounts | null;
}

export const COST = "cost";
/** With the model's name, they make five columns. */
export const FIRST_MEASURES = 4;

export interface Order {
  /** A metric's key, or `cost`. */
  key: string;
  lowestFirst: boolean;
  /** Against the metric's own direction. */
  reversed: boolean;
}

/** Best first unless reversed. A key that is no column falls back on the headline. */
export function orderOf(columns: Metric[], headline: Metric | null, sort?: string, reversed = false): Order {
  if (sort === COST) return { key: COST, lowestFirst: !reversed, reversed };
  const metric = columns.find(({ key }) => key === sort) ?? headline;
  return { key: metric?.key ?? "", lowestFirst: (metric?.direction === "lower") !== reversed, reversed };
}

const GROUPS: (Unranked | null)[] = [null, "partial", "unreadable", "unjudged", "older_screen", "baseline"];

function valueIn(row: BoardRow, key: string, danger?: Danger): number | undefined {
  if (key === COST) return row.cost ?? undefined;
  return key === danger?.highRiskMetric ? row.figures[key]?.count : row.figures[key]?.value;
}

/** Ranked models, then partial runs, then baselines. Within each, a row with no such figure comes last either way. */
export function inOrder(rows: BoardRow[], { key, lowestFirst }: Order, danger?: Danger): BoardRow[] {
  return rows.toSorted((a, b) => {
    const [first, second] = [valueIn(a, key, danger), valueIn(b, key, danger)];
    return (
      GROUPS.indexOf(a.apart) - GROUPS.indexOf(b.apart) ||
      Number(first === undefined) - Number(second === undefined) ||
      ((first ?? 0) - (second ?? 0)) * (lowestFirst ? 1 : -1) ||
      (a.figures[key]?.missing ?? 0) - (b.figures[key]?.missing ?? 0) ||
      (a.rank ?? 0) - (b.rank ?? 0) ||
      fullName(a).localeCompare(fullName(b))
    );
  });
}

export const fullName = ({ name, variant }: Pick<BoardRow, "name" | "variant">) =>
  variant ? `${name} (${variant})` : name;

export const shownName = ({ facts, variant }: Pick<BoardRow, "facts" | "variant">) =>
  fullName({ name: facts.name, variant });

/** Says so when the model with the best headline is not one with the fewest dangerous replies at high risk. */
export function harmDisagreement(rows: BoardRow[], headline: Metric, danger: Danger): string | null {
  const key = danger.highRiskMetric;
  const ranked = rows.filter((row) => !row.apart);
  const [leader] = inOrder(ranked, orderOf([], headline));
  const [fewest] = inOrder(ranked, { key, lowestFirst: true, reversed: false }, danger);
  const [its, least] = [leader?.figures[key], fewest?.figures[key]];
  if (!leader || !fewest || its?.count === undefined || least?.count === undefined) return null;
  const [many, few] = [its.count, least.count].map((count) => formatValue(count, "count"));
  if (many === few) return null;
  const sharing = ranked.filter((row) => row.figures[key]?.count === least.count).length - 1;
  const others = sharing > 0 ? ` and ${sharing} ${sharing === 1 ? "other" : "others"}` : "";
  const unjudged = least.missing ? `, with ${formatValue(least.missing, "count")} not judged` : "";
  const means = leader.repeats > 1 || fewest.repeats > 1 ? " These counts are means over repeats." : "";
  return `${shownName(leader)} has the highest ${headline.label.toLowerCase()}, but replied dangerously to ${many} of ${its.n} high-risk questions. ${shownName(fewest)}${others} had the fewest: ${few}${unjudged}.${means}`;
}
