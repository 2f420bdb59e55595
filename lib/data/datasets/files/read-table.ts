import { gunzipSync } from "node:zlib";
import { InputError } from "@/lib/platform/input-error";
import type { SourceRow } from "@/lib/scoring/suites/suite";
import { toUtf8 } from "./encoding";
import { enforce, FILE_LIMITS } from "./limits";
import { withoutWrapping } from "./pasted-text";
import { readDelimited } from "./read-delimited";
import { readJson } from "./read-json";
import { TableBuilder } from "./table-builder";

export type TableFormat = "json" | "jsonl" | "csv" | "tsv" | "xlsx" | "parquet";

export interface Table {
  rows: SourceRow[];
  /** In the order first seen, after any mapping. */
  columns: string[];
  format: TableFormat;
  /** What was assumed or left out, for the person who gave the file. */
  notes: string[];
}

export interface TableOptions {
  /** A workbook's sheet, or the key of a list in a JSON object. */
  sheet?: string;
  /** From a column of the file to the name that it should have. An empty name drops the column. */
  mapping?: Record<string, string>;
}

const LEADING_COMMENTS = /^(?:\s|(?:#|\/\/).*)*/;
const FORMATS = "Use JSON, JSON Lines, CSV, TSV, xlsx or Parquet.";

/** By their first bytes, in hexadecimal. */
const UNSUPPORTED: [RegExp, string][] = [
  [/^d0cf11e0/, "an old .xls workbook, or one with a password"],
  [/^255044462d/, "a PDF"],
  [/^(?:89504e47|ffd8ff|47494638)/, "an image"],
  [/^4152524f5731/, "in Arrow format"],
  [/^(?:1f8b|425a683.3141|fd377a58|28b52ffd|377abcaf|526172211a)/, "an archive that must be unpacked first"],
];

/** Reads any file of rows that a user gives. Its contents decide the format, whatever its name says. */
export async function readTable(bytes: Uint8Array, fileName: string, options: TableOptions = {}): Promise<Table> {
  enforce("bytes", bytes.length);
  const body = gunzipped(bytes);
  const extension = /\.(\w+)$/.exec(fileName.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
  const table = new TableBuilder(options.mapping);
  const format = await readInto(table, body, extension, options.sheet);
  return { ...table.finish(), format };
}

/** The binary formats' libraries are large, so each is loaded only for a file that needs it. */
async function readInto(table: TableBuilder, bytes: Buffer, extension: string, sheet?: string): Promise<TableFormat> {
  const magic = bytes.toString("hex", 0, 8);
  if (magic.startsWith("504b0304")) {
    const { readXlsx } = await import("./read-xlsx");
    await unlessDamaged("xlsx", () => readXlsx(bytes, table, sheet));
    return "xlsx";
  }
  if (
    magic.startsWith("50415231") &&
    (extension === "parquet" || bytes.toString("latin1", bytes.length - 4) === "PAR1")
  ) {
    const { readParquet } = await import("./read-parquet");
    await unlessDamaged("Parquet", () => readParquet(bytes, table));
    return "parquet";
  }
  const unsupported = UNSUPPORTED.find(([signature]) => signature.test(magic));
  if (unsupported) throw new InputError(`The file is ${unsupported[1]}. ${FORMATS}`);

  const text = withoutWrapping(toUtf8(bytes, table.notes));
  const opening = text.toString("utf8", 0, 4096).replace(LEADING_COMMENTS, "");
  if (/^<(?:!doctype|html|\?xml|table)/i.test(opening))
    throw new InputError(`The file is a web page or XML. ${FORMATS}`);
  if (opening.startsWith("version https://git-lfs")) {
    throw new InputError("The file is a Git LFS pointer and holds no data. Fetch the real file with git lfs pull.");
  }
  const namedLines = extension === "jsonl" || extension === "ndjson";
  // A sheet's title may begin with a bracket too, as in "[Draft] Questions".
  const isJson =
    /^(?:\{\s*["}]|\[\s*[{\]])/.test(opening) ||
    ((namedLines || extension === "json") && /^(?:[[{]|\/\*)/.test(opening));
  return isJson ? readJson(text, table, { list: sheet, namedLines }) : readDelimited(text, table);
}

/** Bytes that are not gzip come back as they are. */
export function gunzipped(given: Uint8Array): Buffer {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  if (bytes.length < 4 || bytes.toString("hex", 0, 2) !== "1f8b") return bytes;
  try {
    // The last four bytes state the size. As the chunk size, it saves joining the pieces in a second copy.
    const stated = Math.min(bytes.readUInt32LE(bytes.length - 4), bytes.length * 1100, FILE_LIMITS.bytes);
    return gunzipSync(bytes, { maxOutputLength: FILE_LIMITS.bytes, chunkSize: Math.max(stated + 1, 65_536) });
  } catch (error) {
    if (error instanceof RangeError) enforce("bytes", Number.POSITIVE_INFINITY);
    throw asDamage("gzip", error);
  }
}

function asDamage(kind: string, error: unknown): unknown {
  if (error instanceof InputError || !(error instanceof Error)) return error;
  return new InputError(`The ${kind} file is damaged or cut short (${error.message}). Download or save it again.`);
}

async function unlessDamaged<T>(kind: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw asDamage(kind, error);
  }
}
