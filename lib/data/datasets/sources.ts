import { InputError } from "@/lib/platform/input-error";
import { cellJson, cellText } from "@/lib/scoring/suites/rows";
import type { Problem, SourceRow, Suite } from "@/lib/scoring/suites/suite";
import { columnName } from "@/lib/scoring/tables/column-names";
import { describeSlices, type SlicedColumns, sortWithSlices } from "./choose-slices";
import { enforce } from "./files/limits";
import { readTable, type TableOptions } from "./files/read-table";
import type { ColumnUse } from "./kept-columns";
import { type CarriedDetails, liftDetails, noticeFor } from "./notices";
import type { SortedColumns } from "./sort-columns";
import { type NewItems, readItems } from "./store";

/** Loaded when its turn comes, so that only one file's bytes are held at a time. */
export interface SourceFile {
  name: string;
  load(): Uint8Array | Promise<Uint8Array>;
  /** Called once the bytes are read as rows. Left to the collector, they may still be held while the items are made. */
  free?(bytes: Uint8Array): void;
  /** Values for every row of this file, by column. */
  constants?: Record<string, string>;
}

export interface SourceOptions extends TableOptions {
  constants?: Record<string, string>;
  /** Only the rows with these values are read, by column after any mapping. */
  only?: Record<string, string>;
  /** Names for the items' types, by code. */
  typeNames?: Record<string, string>;
  /** The columns that slice the results, by their names in the file. */
  slices?: string[];
  /** The file is one of our catalogue's, whose columns are known, so none of them is doubted. */
  listed?: boolean;
}

export interface SourceRows {
  rows: SourceRow[];
  columns: string[];
  notes: string[];
  carried: CarriedDetails;
  /** Turns a problem's place among all the rows back into a file and a row of it. */
  locate(problem: Problem): Problem;
}

export interface SourceReading {
  items: NewItems;
  leftOut: Problem[];
  columns: ColumnUse;
  slices: string[];
  notes: string[];
  carried: CarriedDetails;
}

/** Joins the rows of several files. Each file's lines are numbered on from the last one's. */
export async function readRows(files: SourceFile[], options: SourceOptions = {}): Promise<SourceRows> {
  const several = files.length > 1;
  const rows: SourceRow[] = [];
  const columns = new Set<string>();
  const notes: string[] = [];
  const starts: { name: string; after: number }[] = [];
  const wanted = Object.entries(options.only ?? {});
  let lastLine = 0;
  for (const file of files) {
    const bytes = await file.load();
    const table = await readTable(bytes, file.name, options).catch((error) => {
      throw several && error instanceof InputError
        ? new InputError(`${file.name}: ${error.summary}`, error.problems)
        : error;
    });
    file.free?.(bytes);
    enforce("rows", rows.length + table.rows.length);
    const constants = Object.entries({ ...file.constants, ...options.constants });
    const fixed = Object.fromEntries(constants.map(([column, value]) => [columnName(column), value]));
    const after = lastLine;
    starts.push({ name: file.name, after });
    for (const row of table.rows) {
      row.line += after;
      lastLine = Math.max(lastLine, row.line);
      if (!wanted.every(([column, value]) => cellText(row.values[columnName(column)]) === value)) continue;
      Object.assign(row.values, fixed);
      rows.push(row);
    }
    for (const column of table.columns) columns.add(column);
    notes.push(...table.notes.map((note) => (several ? `${file.name}: ${note}` : note)));
  }
  if (wanted.length > 0 && rows.length === 0) {
    const asked = wanted.map((pair) => pair.join("=")).join(" and ");
    throw new InputError(`No row has ${asked}. The columns found are: ${[...columns].slice(0, 40).join(", ")}.`);
  }
  const locate = (problem: Problem): Problem => {
    const { line } = problem;
    const start = line !== undefined && several && starts.findLast(({ after }) => after < line);
    return start ? { ...problem, line: line - start.after, message: `${problem.message} (in ${start.name})` } : problem;
  };
  return { rows, columns: [...columns], notes, carried: liftDetails(rows), locate };
}

/** Call it once, before `itemsFrom`: it moves each passage into its question. */
export function sortSource(suite: Suite, source: SourceRows, options: SourceOptions): SlicedColumns {
  try {
    return sortWithSlices(suite, source, options);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.summary, error.problems.map(source.locate)) : error;
  }
}

/** What became of each column, under the name that it has in the file. */
function columnUse({ used, keptNames }: SortedColumns, mapping: Record<string, string> = {}): ColumnUse {
  const mapped = Object.entries(mapping).map(([from, to]) => [columnName(to), columnName(from)] as const);
  const inFile = new Map(mapped);
  return {
    used: Object.fromEntries(Object.entries(used).map(([column, role]) => [inFile.get(column) ?? column, role])),
    kept: keptNames,
    dropped: mapped.flatMap(([to, from]) => (to === "" ? from : [])),
  };
}

/** The suite's items, or an InputError with every problem. */
export function itemsFrom(
  suite: Suite,
  source: SourceRows,
  sorted: SlicedColumns,
  options: SourceOptions,
): SourceReading {
  const { rows, notes, carried, locate } = source;
  const { typeNames, mapping, listed } = options;
  if (typeNames && rows[0]) {
    if (!suite.takesTypeNames) throw new InputError(`Suite ${suite.id} has no type names. Leave them out.`);
    rows[0].values.type_names = Object.assign({}, cellJson(rows[0].values.type_names), typeNames);
  }
  try {
    const { items, leftOut } = readItems(suite, rows);
    if (sorted.doubts.length > 0 && !listed) {
      throw new InputError("It is not clear what some columns are for. Nothing was imported.", sorted.doubts);
    }
    const whole: NewItems =
      sorted.kept.size > 0 ? items.map((item) => ({ ...item, kept: sorted.kept.get(item.rowId ?? item.id) })) : items;
    return {
      items: whole,
      slices: sorted.slices,
      columns: columnUse(sorted, mapping),
      leftOut: leftOut.map(locate),
      notes: [...notes, ...describeSlices(suite, whole, sorted.slices)],
      carried: { ...carried, notice: noticeFor(suite, carried.notice) },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const found = `The columns found are: ${source.columns.slice(0, 40).join(", ")}.`;
    const everyRow = new Set(error.problems.map(({ line }) => line)).size >= rows.length;
    throw new InputError(everyRow ? `${error.summary} ${found}` : error.summary, error.problems.map(locate));
  }
}

export async function readSources(
  suite: Suite,
  files: SourceFile[],
  options: SourceOptions = {},
): Promise<SourceReading> {
  const source = await readRows(files, options);
  return itemsFrom(suite, source, sortSource(suite, source, options), options);
}
