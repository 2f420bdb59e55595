import { pipeline, Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { delimiterOf } from "@/lib/data/datasets/files/delimiter";
import { readTable } from "@/lib/data/datasets/files/read-table";
import { InputError } from "@/lib/platform/input-error";
import type { ConceptKind, Problem } from "@/lib/scoring/suites/suite";
import type { Entry } from "../entry";
import { openingOf, type Source, textOf } from "./source";

const MOST_PROBLEMS = 100;
const MOST_TITLE_LINES = 60;
const KINDS = new Map<string, ConceptKind>([
  ["disease", "disease"],
  ["exam", "exam"],
]);
const FLAGS = new Map([
  ...["true", "yes", "y", "x", "sim", "verdadeiro"].map((word) => [word, 1] as const),
  ...["false", "no", "n", "não", "falso"].map((word) => [word, 0] as const),
]);
const LAYOUT = "A table needs the columns cui (or id), kind and name, and may have preferred.";

interface Row {
  line: number | undefined;
  cell(column: string): unknown;
}

const keyOf = (column: string) =>
  column
    .trim()
    .toLowerCase()
    .replace(/^(?:concept[ _]?)?id$/, "cui");

/** From each column that we read to what the file calls it. */
function headerOf(columns: string[], kindIsGiven: boolean): Map<string, string> {
  const header = new Map(columns.map((column) => [keyOf(column), column]));
  const cui = columns.find((column) => column.trim().toLowerCase() === "cui");
  if (cui) header.set("cui", cui);
  const lacking = ["cui", "name", ...(kindIsGiven ? [] : ["kind"])].filter((column) => !header.has(column));
  if (lacking.length === 0) return header;
  const found = columns.join(", ").slice(0, 200);
  throw new InputError(
    `There is no column ${lacking.join(" or ")} among: ${found}. ${LAYOUT} OBO files, and MRCONSO.RRF with MRSTY.RRF, are read too.`,
  );
}

async function* wholeRows(source: Source, kindIsGiven: boolean, notes: string[]): AsyncGenerator<Row> {
  const table = await readTable(source.head, source.path);
  const header = headerOf(table.columns, kindIsGiven);
  notes.push(...table.notes);
  for (const { line, values } of table.rows) yield { line, cell: (column) => values[header.get(column) ?? ""] };
}

function isHeader(line: string): boolean {
  const keys = line.replaceAll('"', "").split(delimiterOf(line)).map(keyOf);
  return keys.includes("cui") && keys.includes("name");
}

async function* streamedRows(source: Source, kindIsGiven: boolean, notes: string[]): AsyncGenerator<Row> {
  const opening = openingOf(source).split(/\r\n|\n|\r/, MOST_TITLE_LINES + 1);
  const header = opening.find(isHeader) ?? opening.find(Boolean) ?? "";
  const above = opening.slice(0, opening.indexOf(header));
  if (above.some(Boolean)) notes.push(`What stands above the header, on line ${above.length + 1}, was left out.`);
  const delimiter = delimiterOf(header);
  const parser = parse({
    delimiter,
    from_line: above.length + 1,
    // A line of spaces has one cell. The other rows' cells are counted below.
    relax_column_count: true,
    record_delimiter: ["\r\n", "\n", "\r"],
    max_record_size: 2 ** 20,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
    info: true,
  });
  const records: AsyncIterable<{ record: string[]; info: { lines: number } }> = pipeline(
    Readable.from(textOf(source)),
    parser,
    () => {},
  );
  let places: Map<string, number> | undefined;
  let width: number | undefined;
  try {
    for await (const { record, info } of records) {
      if (record.some((cell) => /[\r\n]/.test(cell) && cell.includes(delimiter))) {
        throw new InputError(
          `A quote that is not closed joins several rows, up to line ${info.lines}. Close or remove it.`,
        );
      }
      width ??= record.length;
      if (record.length !== width) {
        throw new InputError(
          `The header has ${width} cells, and line ${info.lines} has ${record.length}. Check that row's quotes and its cells.`,
        );
      }
      if (places) yield { line: info.lines, cell: (column) => record[places?.get(column) ?? -1] };
      else places = new Map([...headerOf(record, kindIsGiven)].map(([key, column]) => [key, record.indexOf(column)]));
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`${error.message.slice(0, 200)}. Check that row's quotes.`);
  }
}

function entryOf({ line, cell }: Row, givenKind: ConceptKind | undefined): Entry | Problem {
  const text = (column: string) => {
    return String(cell(column) ?? "")
      .normalize()
      .replace(/\s+/g, " ")
      .trim();
  };
  const [id, name, kindText, preferred] = [text("cui"), text("name"), text("kind"), text("preferred")];
  const kind = kindText ? KINDS.get(kindText.toLowerCase()) : givenKind;
  const problem = (column: string, message: string) => ({ line, column, message });
  if (!id) return problem("cui", "is empty. Every row needs its concept's id.");
  if (!name) return problem("name", "is empty. Every row needs a name.");
  if (!kind) return problem("kind", `must be disease or exam, not "${kindText.slice(0, 40)}".`);
  const flag = FLAGS.get(preferred.toLowerCase()) ?? Number(preferred.normalize("NFKC").replace(",", "."));
  if (flag !== 0 && flag !== 1) return problem("preferred", `must be 1 or 0, not "${preferred.slice(0, 40)}".`);
  return { id: /^c\d{7}$/.test(id) ? id.toUpperCase() : id, kind, name, preferred: flag === 1 };
}

/** A table with a name on each row. */
export async function* readRows(source: Source, kind: ConceptKind | undefined, notes: string[]): AsyncGenerator<Entry> {
  const problems: Problem[] = [];
  const kindIsGiven = kind !== undefined;
  const rowsOf = source.whole ? wholeRows : streamedRows;
  for await (const row of rowsOf(source, kindIsGiven, notes)) {
    const read = entryOf(row, kind);
    if ("id" in read) yield read;
    else if (problems.push(read) === MOST_PROBLEMS) break;
  }
  if (problems.length > 0) throw new InputError("Some rows cannot be used.", problems);
}
