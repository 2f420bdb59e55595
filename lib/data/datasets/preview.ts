import { InputError } from "@/lib/platform/input-error";
import { truncate } from "@/lib/platform/truncate";
import { PAIR } from "@/lib/scoring/stats/variants";
import { KEPT_PREFIX } from "@/lib/scoring/suites/column-roles";
import type { Description, Problem, SourceRow, Suite } from "@/lib/scoring/suites/suite";
import { columnName } from "@/lib/scoring/tables/column-names";
import { type Kept, keptText } from "./kept-columns";
import { itemsFrom, readRows, type SourceFile, type SourceOptions, sortSource } from "./sources";

const SHOWN_ITEMS = 3;
const SHOWN_PROBLEMS = 500;
const SHOWN_CHARACTERS = 600;

/** What is shown of any upload, of questions or of replies, before it is stored. */
export interface FilePreview {
  /** The file's own columns, before any mapping, each with its first value and what becomes of it. */
  columns: { name: string; example: string; role?: string }[];
  notes: string[];
  count: number;
  /** Why the file cannot be imported. Null when it can. */
  refusal: string | null;
  /** With a refusal, what to put right; without, the rows that will be left out. */
  problems: Problem[];
  problemCount: number;
}

export interface Preview extends FilePreview {
  items: ({ id: string; kept: Kept } & Pick<Description, "text" | "options" | "reference">)[];
}

export const shortened = (text: string) => truncate(text, SHOWN_CHARACTERS);

export function exampleOf(rows: SourceRow[], column: string): string {
  const texts = rows.slice(0, 50).map(({ values }) => keptText(values[column]));
  return truncate(texts.find(Boolean) ?? "", 80);
}

export const problemsShown = (problems: Problem[]) => ({
  problems: problems.slice(0, SHOWN_PROBLEMS),
  problemCount: problems.length,
});

export function refusalOf(error: unknown): Pick<FilePreview, "refusal" | "problems" | "problemCount"> {
  if (!(error instanceof InputError)) throw error;
  return { refusal: error.summary.replace(" Nothing was imported.", ""), ...problemsShown(error.problems) };
}

/** What an import would make of the files. Nothing is stored. */
export async function previewImport(suite: Suite, files: SourceFile[], options: SourceOptions): Promise<Preview> {
  const preview: Preview = { columns: [], notes: [], count: 0, items: [], refusal: null, ...problemsShown([]) };
  const mapping = new Map(
    Object.entries(options.mapping ?? {}).map(([from, to]) => [columnName(from), columnName(to)]),
  );
  try {
    let source = await readRows(files, { ...options, mapping: {} });
    preview.columns = source.columns.map((name) => ({ name, example: exampleOf(source.rows, name) }));
    if (mapping.size > 0) source = await readRows(files, options);
    preview.notes = source.notes;
    const sorted = sortSource(suite, source, options);
    const roleOf = (name: string) => {
      const mapped = mapping.get(name) ?? ([...mapping.values()].includes(name) ? `original_${name}` : name);
      if (mapped === "") return "left out";
      if (mapped === PAIR && sorted.slices.includes(PAIR)) return "ties variants of one question together";
      if (Object.hasOwn(sorted.used, mapped)) return sorted.used[mapped];
      return sorted.keptNames.includes(mapped.replace(KEPT_PREFIX, "")) ? "kept, and not sent" : undefined;
    };
    preview.columns = preview.columns.map((column) => ({ ...column, role: roleOf(column.name) }));
    const { items, leftOut, notes } = itemsFrom(suite, source, sorted, options);
    const shown = items.slice(0, SHOWN_ITEMS).map(({ id, item, kept = {} }) => {
      const { text, options: choices, reference } = suite.describe(item);
      return {
        id,
        text: shortened(text),
        options: choices,
        reference: reference.map((each) => ({ ...each, text: shortened(each.text) })),
        kept: Object.fromEntries(Object.entries(kept).map(([name, value]) => [name, shortened(value)])),
      };
    });
    return { ...preview, notes, count: items.length, items: shown, ...problemsShown(leftOut) };
  } catch (error) {
    return { ...preview, ...refusalOf(error) };
  }
}
