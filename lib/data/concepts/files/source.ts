import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import iconv from "iconv-lite";
import { encodingOf } from "@/lib/data/datasets/files/encoding";
import { InputError } from "@/lib/platform/input-error";
import { messageOf } from "@/lib/platform/log";

/** A file of up to this size is read whole, in any form that a dataset may take. A larger one is streamed. */
const WHOLE_BYTES = 8 * 2 ** 20;
const LONGEST_LINE = 2 ** 20;

export interface Source {
  path: string;
  /** The first bytes after any gzip, or all of them if `whole`. */
  head: Buffer;
  whole: boolean;
}

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    if (!(await stat(path)).isFile()) throw new Error("it is a folder or a pipe");
    const magic: Buffer[] = await createReadStream(path, { end: 1 }).toArray();
    const file = createReadStream(path);
    // A fault in either stream reaches the reader of the last one.
    yield* Buffer.concat(magic).toString("hex") === "1f8b" ? pipeline(file, createGunzip(), () => {}) : file;
  } catch (error) {
    throw new InputError(`The file cannot be read: ${messageOf(error)}. Check the path, and that the file is whole.`);
  }
}

export async function openSource(path: string): Promise<Source> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytesOf(path)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > WHOLE_BYTES) break;
  }
  if (size === 0) throw new InputError("The file is empty. Download or save it again.");
  return { path, head: Buffer.concat(chunks), whole: size <= WHOLE_BYTES };
}

/** Enough of the text to tell its format. It may be a workbook, which has no encoding. */
export const openingOf = ({ head }: Source) => head.toString("utf8", 0, 2 ** 18).replace(/[\0\uFEFF\uFFFD]/g, "");

export async function* textOf(source: Source): AsyncGenerator<string> {
  const encoding = encodingOf(source.head);
  const decoder = iconv.getDecoder(encoding as iconv.Encoding);
  for await (const chunk of bytesOf(source.path)) {
    const text = decoder.write(chunk);
    if (text.includes("\uFFFD")) throw new InputError(`Part of the file is not ${encoding} text. Save it as UTF-8.`);
    yield text;
  }
  yield decoder.end() ?? "";
}

export interface Line {
  text: string;
  line: number;
}

/** The lines that are not blank, a chunk's worth at a time. */
export async function* linesOf(source: Source): AsyncGenerator<Line[]> {
  let [rest, line] = ["", 0];
  const numbered = (texts: string[]) =>
    texts.map((text) => ({ text: text.trim(), line: ++line })).filter(({ text }) => text);
  for await (const chunk of textOf(source)) {
    // A final CR waits for the next chunk, which may begin with its LF.
    const texts = (rest + chunk).split(/\r\n|\n|\r(?!$)/);
    rest = texts.pop() ?? "";
    yield numbered(texts);
    if (rest.length > LONGEST_LINE) throw new InputError(`Line ${line + 1} is over a million characters long.`);
  }
  yield numbered([rest]);
}
