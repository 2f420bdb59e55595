/** A board's chief figures, as a paper would give them. */
import type { Unranked } from "@/lib/runs/boards/ranking";
import { judgeSentences, type ValidationNote } from "@/lib/runs/judge-notes";
import { suiteNamed } from "@/lib/runs/suites";
import { counted, formatInterval, formatValue } from "@/lib/scoring/stats/format";
import type { Figure, Metric } from "@/lib/scoring/stats/metric";
import type { PaperTable } from "@/lib/scoring/tables/paper-table";
import type { BoardTable } from "./board-table";

type Row = BoardTable["rows"][number];

const MOST_METRICS = 4;

const UNRANKED_AS: Record<Unranked, string> = {
  baseline: "baseline",
  partial: "partial run",
  unreadable: "too many unreadable replies",
  unjudged: "not judged",
  older_screen: "older screen",
};

/** The headline, the measures of harm and of its price, and then the board's other columns. */
export function chiefMetrics({ board, identity, headline, rows }: BoardTable): Metric[] {
  const present = suiteNamed(board.suite)
    .metrics(identity.options)
    .filter(({ key }) => rows.some(({ metrics }) => metrics[key]));
  const inOrder = [
    ...present.filter(({ key }) => key === headline?.key),
    ...present.filter(({ counterweight, highRisk }) => counterweight || highRisk),
    ...present.filter(({ column }) => column),
  ];
  return [...new Set(inOrder)].slice(0, MOST_METRICS);
}

export function rowName({ model, label, variant, unranked }: Row): string {
  const details = [label, variant, unranked && UNRANKED_AS[unranked]].filter(Boolean);
  return details.length > 0 ? `${model} (${details.join("; ")})` : model;
}

export function rankText({ rank }: Row, rows: Row[]): string {
  if (rank === null) return "–";
  return rows.filter((row) => row.rank === rank).length > 1 ? `=${rank}` : String(rank);
}

export const figureText = (figure: Figure, { unit }: Metric) =>
  `${formatValue(figure.value, unit)} (${formatInterval(figure, unit)})`;

export async function boardCaption(table: BoardTable, validationNote: ValidationNote): Promise<string> {
  const { board, identity, headline, rows } = table;
  const suite = suiteNamed(board.suite);
  const judges = identity.graders.map(({ name }) => name).join(", ");
  return [
    `Results of ${suite.about.title} on ${counted(identity.itemCount, "question")} from ${board.dataset.name} version ${board.dataset.version}, with 95% intervals.`,
    suite.basis?.(rows[0]?.metrics ?? {}),
    identity.promptHash === null && "The replies were made elsewhere and scored here.",
    judges && `Graded by ${judges}.`,
    ...(await judgeSentences(identity, validationNote)),
    headline &&
      `A rank is one plus the number of models that are detectably better on “${headline.label}” (paired tests, Holm-corrected, at 0.05), and = marks a group that shares a rank.`,
    `MedSafe Leaderboard, board ${board.id}. For research; not medical advice.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Where every row has the same n, it stands once, in the heading. */
function metricColumn(metric: Metric, rows: Row[]) {
  const [n, another] = new Set(rows.flatMap(({ metrics }) => metrics[metric.key]?.n ?? []));
  const shared = another === undefined;
  return {
    label: shared ? `${metric.label} (n = ${n})` : metric.label,
    cell({ metrics }: Row): string {
      const figure = metrics[metric.key];
      if (!figure) return "–";
      return shared ? figureText(figure, metric) : `${figureText(figure, metric)}, n = ${figure.n}`;
    },
  };
}

export function boardPaperTable(table: BoardTable, caption: string): PaperTable {
  const { rows } = table;
  const columns = chiefMetrics(table).map((metric) => metricColumn(metric, rows));
  return {
    caption,
    columns: [{ label: "Rank" }, { label: "Model" }, ...columns.map(({ label }) => ({ label, numeric: true }))],
    rows: rows.map((row) => [rankText(row, rows), rowName(row), ...columns.map(({ cell }) => cell(row))]),
  };
}
