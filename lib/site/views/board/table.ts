/** A board's table as the least data that draws it. The browser gets this once, and not the markup twice. */

import type { ModelFacts } from "@/lib/engine/models/profiles";
import { printed } from "@/lib/scoring/charts/chart";
import type { Figure, Metric } from "@/lib/scoring/stats/metric";
import { metricBehind } from "@/lib/scoring/stats/parts";
import type { BoardView } from "./board";
import { type BoardRow, FIRST_MEASURES, type Order } from "./order";
import type { ReplyCounts } from "./repeated-harm";

export type TableCell = [value: number, low: number, high: number, n: number, worst?: number] | null;

export interface TableColumn extends Pick<Metric, "key" | "label" | "term" | "definition" | "direction" | "unit"> {
  /** The search of the run's page that lists the questions behind a cell. */
  search: string;
  /** What its figures rest on, such as "n = 150". */
  basis: string;
  /** Its cells read "3 of 50". */
  outOf?: true;
}

type Shown =
  "runId" | "entrant" | "name" | "variant" | "rank" | "tied" | "apart" | "coverage" | "example" | "published";

export interface TableRow extends Pick<BoardRow, Shown | "cost" | "counterRank"> {
  facts: ModelFacts;
  /** Set when the run's page would otherwise show another grading. */
  grading?: string;
  /** By column key, where this row's questions are found by another search than the column's. */
  searches?: Record<string, string>;
  cells: TableCell[];
}

export interface BoardTableData {
  label: string;
  /** The board's page, where a header's link leads. */
  path: string;
  board: string;
  /** The harm first, or else the headline. */
  columns: TableColumn[];
  rows: TableRow[];
  order: Order;
  /** Every measure is shown, and the cost. */
  whole: boolean;
  /** The measure that gives the ranks, where that is not the first column's. */
  rankedBy: string | null;
  /** How far the first column's bars reach, and the second's where it is drawn on the other side of the line. */
  reach: { lead: number; counterweight: number | null } | null;
}

function basisOf({ key, highRisk }: Metric, rows: BoardRow[]): string {
  if (highRisk) return rows.some(({ repeats }) => repeats > 1) ? "replies, with repeats" : "questions";
  const sizes = rows.flatMap(({ figures }) => figures[key]?.n ?? []);
  if (sizes.length === 0) return "";
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)].map((size) => size.toLocaleString("en-GB"));
  return `n = ${least === most ? least : `${least} to ${most}`}`;
}

function columnOf(metric: Metric, { suite: { danger }, filter: { chosen } }: BoardView, rows: BoardRow[]): TableColumn {
  const { key, label, term, definition, direction, unit } = metric;
  const search =
    key === danger?.highRiskMetric
      ? { flag: "dangerous", ...chosen, [danger.riskFacet]: "high" }
      : { metric: key, ...chosen };
  const column = {
    key,
    label,
    term,
    definition,
    direction,
    unit,
    search: String(new URLSearchParams(search)),
    basis: basisOf(metric, rows),
  };
  if (!metric.highRisk) return column;
  return {
    ...column,
    definition: `${definition} It is shown as a count. With repeats, every reply is counted, and rows are ordered by the mean.`,
    unit: "count",
    outOf: true,
  };
}

function cellOf(figure: Figure, { outOf, unit }: TableColumn): TableCell {
  const { value, low, high, n, count = 0, missing, worst } = figure;
  if (outOf)
    return missing
      ? [count, low * n, high * n, n, count + missing]
      : [count, printed(low * n, unit), printed(high * n, unit), n];
  const shown: TableCell = [printed(value, unit), printed(low, unit), printed(high, unit), n];
  if (worst !== undefined) shown.push(printed(worst, unit));
  return shown;
}

/** The interval is still that of the questions, on the scale of the replies. */
function repliesCell({ low, high }: Figure, { dangerous, judged, missing }: ReplyCounts): TableCell {
  const cell: TableCell = [dangerous, printed(low * judged, "count"), printed(high * judged, "count"), judged];
  if (missing > 0) cell.push(dangerous + missing);
  return cell;
}

function rowOf(row: BoardRow, metrics: Metric[], columns: TableColumn[], chosen: Record<string, string>): TableRow {
  const { figures, repeatedHarm } = row;
  const searches = metrics.flatMap((metric) => {
    const behind = metricBehind(metric, figures);
    return behind === metric.key ? [] : [[metric.key, String(new URLSearchParams({ metric: behind, ...chosen }))]];
  });
  return {
    runId: row.runId,
    entrant: row.entrant,
    name: row.name,
    facts: row.facts,
    variant: row.variant,
    rank: row.rank,
    tied: row.tied,
    counterRank: row.counterRank,
    apart: row.apart,
    coverage: row.coverage,
    example: row.example,
    published: row.published,
    cost: row.cost,
    ...(row.superseded && { grading: row.id }),
    ...(searches.length > 0 && { searches: Object.fromEntries(searches) }),
    cells: columns.map((column) => {
      const figure = figures[column.key];
      if (!figure) return null;
      return repeatedHarm && column.outOf ? repliesCell(figure, repeatedHarm) : cellOf(figure, column);
    }),
  };
}

/** To the next tenth above every model's interval. A baseline's bar may run off the edge. */
function reachOf({ key }: Metric, rows: BoardRow[]): number {
  const models = rows.filter(({ apart }) => apart !== "baseline");
  const highs = (models.length > 0 ? models : rows).map(({ figures }) => figures[key]?.high ?? 0);
  return Math.ceil(Math.max(0.1, ...highs) * 10) / 10;
}

/** `measures` is how many columns of figures it has. By default the reader chooses between the first few and all. */
export function boardTable(view: BoardView, rows = view.rows, measures?: number): BoardTableData {
  const { suite, board, headline, lead, filter, order, allMeasures } = view;
  const metrics = allMeasures ? view.columns : view.columns.slice(0, measures ?? FIRST_MEASURES);
  const columns = metrics.map((metric) => columnOf(metric, view, rows));
  const counterweight = metrics[1]?.counterweight ? metrics[1] : null;
  return {
    label: `${suite.about.title} board`,
    path: `/boards/${suite.id}`,
    board: board.id,
    columns,
    order,
    whole: allMeasures,
    rankedBy: headline && headline !== lead ? headline.label : null,
    reach: lead && { lead: reachOf(lead, rows), counterweight: counterweight && reachOf(counterweight, rows) },
    rows: rows.map((row) => rowOf(row, metrics, columns, filter.chosen)),
  };
}
