import type { ValidationNote } from "@/lib/runs/judge-notes";
import { suiteNamed } from "@/lib/runs/suites";
import { type Reader, visibleRun } from "@/lib/runs/visibility";
import { jsonLine } from "@/lib/scoring/suites/files/export-layout";
import { PAPER_FORMATS } from "@/lib/scoring/tables/paper-table";
import { writeCsv } from "@/lib/scoring/tables/write-csv";
import { boardCaption, boardPaperTable } from "./board-paper";
import { boardPicture } from "./board-picture";
import type { BoardTable } from "./board-table";
import { type Download, paperDownload, textDownload } from "./download";
import { type TidyFormat, tidyDownload } from "./export-run";

export const BOARD_FORMATS = ["csv", "jsonl", ...PAPER_FORMATS, "svg"] as const;
type BoardFormat = (typeof BOARD_FORMATS)[number];

const nameOf = ({ board }: BoardTable) => `${board.suite}-board-${board.id}`;

function aboutBoard({ board, identity }: BoardTable) {
  const { dataset } = board;
  return {
    board: board.id,
    suite: board.suite,
    dataset: dataset.name,
    datasetVersion: dataset.version,
    judges: identity.graders.map(({ name }) => name),
    imported: identity.promptHash === null,
    notice: dataset.notice,
  };
}

/** `slice` names the questions that the figures are of. Ranks and costs are always those of whole runs. */
export function boardCsv(table: BoardTable, slice: string | null = null): string {
  const { board, identity, rows } = table;
  const about = aboutBoard(table);
  const keys = suiteNamed(board.suite)
    .metrics(identity.options)
    .map(({ key }) => key)
    .filter((key) => rows.some(({ metrics }) => metrics[key]));
  const records = rows.map(({ metrics, cost, ...row }) => {
    const figures = keys.flatMap((key) => [
      [key, metrics[key]?.value],
      ...(["low", "high", "n"] as const).map((part) => [`${key}.${part}`, metrics[key]?.[part]]),
    ]);
    return { ...row, ...Object.fromEntries(figures), ...about, judges: about.judges.join(", "), cost, slice };
  });
  return writeCsv(Object.keys(records[0] ?? {}), records);
}

/** A row for each entrant. CSV and JSON Lines have every figure, its interval and its n; the rest have the chief ones. */
export async function boardDownload(
  table: BoardTable,
  format: BoardFormat,
  validationNote: ValidationNote,
): Promise<Download> {
  const name = nameOf(table);
  if (format === "csv") return textDownload(name, format, () => boardCsv(table));
  if (format === "jsonl") {
    return textDownload(name, format, () =>
      table.rows.map((row) => jsonLine({ ...row, ...aboutBoard(table) })).join(""),
    );
  }
  const caption = await boardCaption(table, validationNote);
  if (format === "svg") return textDownload(name, format, () => boardPicture(table, caption));
  return paperDownload(name, boardPaperTable(table, caption), format);
}

/** The replies and scores behind each row, from the grading that the row shows. */
export async function boardReplies(table: BoardTable, reader: Reader, format: TidyFormat): Promise<Download> {
  const views = await Promise.all(table.rows.map(({ run }) => visibleRun(run, reader, table.gradings.get(run))));
  return tidyDownload(
    `${nameOf(table)}-replies`,
    views.filter((view) => view !== null),
    format,
  );
}
