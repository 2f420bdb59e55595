import { usageOf } from "@/lib/runs/usage";
import type { Metric } from "@/lib/scoring/stats/metric";
import { withSlices } from "@/lib/scoring/suites/own-slices";
import type { RecordedResults } from "@/lib/scoring/suites/recorded";
import type { Suite } from "@/lib/scoring/suites/suite";
import type { Stamped } from "./cache";
import { type BoardChoice, boardChoices } from "./choices";
import { type ModelFilter, modelFilterOf, passesModelFilter } from "./model-filter";
import { type BoardRow, FIRST_MEASURES, harmDisagreement, inOrder, type Order, orderOf } from "./order";
import { repeatedHarmOf } from "./repeated-harm";
import { type Facet, type Filter, facetsOf, filterOf, slicesOf } from "./slices";
import { standingsOf } from "./standings";

/** The page's search parameters: `board`, `sort`, `reverse`, `measures`, a value for any facet or fact of a model, and each chart's own. */
export type BoardQuery = Record<string, string | undefined>;

/** A row's `figures` are those of the chosen slice. Its rank and cost are always the whole run's. */
export interface BoardView {
  suite: Suite;
  query: BoardQuery;
  board: BoardChoice;
  choices: BoardChoice[];
  metrics: Metric[];
  headline: Metric | null;
  /** What the board opens with: the suite's rate of harm, or else the headline. */
  lead: Metric | null;
  /** The lead first. A metric that no row has is left out. */
  columns: Metric[];
  /** The reader asked for every column, or sorts by one that is not among the first. */
  allMeasures: boolean;
  modelFilter: ModelFilter;
  /** The ranked runs, those that the filter hides too. */
  allRanked: Stamped[];
  facets: Facet[];
  filter: Filter;
  /** Questions that pass the filter. */
  items: number;
  order: Order;
  rows: BoardRow[];
  disagreement: string | null;
  /** Who recorded the replies and when, where rows are from recorded results. */
  recorded: RecordedResults | null;
  /** How much the figures rest on, where the number of questions overstates it. */
  basis: string | null;
  updatedAt: Date | null;
}

/** Null when the suite has no board for this reader, or none with the id asked for. It reads stored figures. */
export async function boardView(suite: Suite, query: BoardQuery, unpublished: boolean): Promise<BoardView | null> {
  const choices = await boardChoices(suite, unpublished);
  const board = query.board ? choices.find(({ id }) => id === query.board) : choices[0];
  if (!board) return null;
  const { headline, standings: all } = await standingsOf(board, unpublished);
  const models = all.filter(({ apart }) => apart !== "baseline");
  const modelFilter = modelFilterOf(
    models.map(({ facts }) => facts),
    query,
  );
  const standings = all.filter(({ apart, facts }) => apart === "baseline" || passesModelFilter(facts, modelFilter));
  const [slices, usage] = await Promise.all([slicesOf(all), usageOf(standings)]);
  const [anySlices = {}] = slices.values();
  const facets = facetsOf(withSlices(suite, board.dataset), anySlices);
  const filter = filterOf(suite, facets, query);

  const metrics = suite.metrics(board.identity.options);
  const present = metrics.filter(({ key }) => key !== headline?.key && all.some(({ figures }) => figures[key]));
  const lead = headline?.harm ? headline : (present.find(({ harm }) => harm) ?? headline);
  const columns = [
    ...new Set([
      lead,
      ...present.filter(({ counterweight }) => counterweight),
      ...present.filter(({ highRisk }) => highRisk),
      headline,
      ...present.filter(({ column }) => column),
    ]),
  ].filter((metric) => metric !== null);
  const order = orderOf(columns, headline, query.sort, query.reverse === "1");
  const highRisk = columns.find((metric) => metric.highRisk);
  const harms = await Promise.all(
    standings.map((standing) => repeatedHarmOf(standing, highRisk, filter, slices.get(standing.id) ?? {})),
  );
  const rows = standings.map((standing, index): BoardRow => {
    const own = slices.get(standing.id) ?? {};
    const figures = filter.slice ? (own[filter.slice]?.figures ?? {}) : standing.figures;
    return {
      ...standing,
      figures,
      slices: own,
      cost: usage.get(standing.id)?.modelLiveCost ?? null,
      repeatedHarm: harms[index] ?? null,
    };
  });
  const times = all.flatMap(({ finishedAt }) => finishedAt?.getTime() ?? []);
  return {
    suite,
    query,
    board,
    choices,
    metrics,
    headline,
    lead,
    columns,
    allMeasures:
      query.measures === "all" ||
      (order.key !== "" && !columns.slice(0, FIRST_MEASURES).some(({ key }) => key === order.key)),
    modelFilter,
    allRanked: all.filter(({ apart }) => !apart),
    facets,
    filter,
    order,
    items: filter.slice ? (anySlices[filter.slice]?.items ?? 0) : board.identity.itemCount,
    rows: inOrder(rows, order, suite.danger),
    disagreement: headline && suite.danger ? harmDisagreement(rows, headline, suite.danger) : null,
    recorded: suite.recorded?.find(({ name }) => rows.some(({ recorded }) => recorded === name)) ?? null,
    basis: suite.basis?.(rows.find(({ apart }) => !apart)?.figures ?? rows[0]?.figures ?? {}) ?? null,
    updatedAt: times.length > 0 ? new Date(Math.max(...times)) : null,
  };
}
