import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { InputError } from "@/lib/platform/input-error";
import { messageOf } from "@/lib/platform/log";
import { parseJson } from "@/lib/scoring/answers/json";

// A backup is gzipped JSON Lines: a header; for each table its name and columns, then a list for each row; an end.

export const FORMAT = "medsafe-backup";
/** Format 1 always held the secret. */
export const FORMAT_VERSION = 2;

const header = z.object({
  format: z.literal(FORMAT),
  version: z.literal([1, FORMAT_VERSION]),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  tables: z.array(z.string()),
  /** Opens the stored keys. It is there only when it was asked for. */
  secret: z.string().min(32).optional(),
});
export type Header = z.infer<typeof header>;

const entry = z.union([
  z.array(z.string().nullable()),
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.object({ rows: z.int(), sequences: z.record(z.string(), z.string()) }) }),
]);
export type Entry = z.infer<typeof entry>;

const LONGEST_HEADER = 2 ** 20;

export const damaged = (path: string, why: string) =>
  new InputError(
    `${path} is damaged or cut short (${why}). Nothing was changed. Copy it again, or use another backup.`,
  );

const foreign = (path: string) =>
  new InputError(`${path} is not a MedSafe backup. Make one with: medsafe backup FILE. Nothing was changed.`);

/** Splits at line feeds alone: readline also splits at U+2028, which JSON leaves as it is. */
async function* linesIn(path: string): AsyncGenerator<string> {
  let parts: Buffer[] = [];
  let [size, lines] = [0, 0];
  try {
    for await (const chunk of pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 18 }), () => {})) {
      const bytes: Buffer = chunk;
      let start = 0;
      for (let end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
        lines++;
        yield Buffer.concat([...parts, bytes.subarray(start, end)]).toString();
        parts = [];
      }
      parts.push(bytes.subarray(start));
      size += bytes.length;
      if (lines === 0 && size > LONGEST_HEADER) return;
    }
  } catch (error) {
    if (error instanceof Error && "syscall" in error) throw new InputError(`Cannot read ${path}: ${error.message}`);
    throw lines === 0 && /header check/.test(messageOf(error)) ? foreign(path) : damaged(path, messageOf(error));
  }
}

export async function readHeader(path: string): Promise<Header> {
  for await (const line of linesIn(path)) {
    const first = z.looseObject({ format: z.literal(FORMAT), version: z.number() }).safeParse(parseJson(line)).data;
    if (!first) break;
    if (first.version > FORMAT_VERSION) throw new InputError(`${path} is from a newer release. Upgrade to restore it.`);
    const whole = header.safeParse(first);
    if (whole.success) return whole.data;
    throw damaged(path, "its header is incomplete");
  }
  throw foreign(path);
}

/** What follows the header. The gzip checksum is verified at the end, so commit nothing before this has finished. */
export async function* readEntries(path: string): AsyncGenerator<Entry> {
  let number = 0;
  for await (const line of linesIn(path)) {
    if (++number === 1) continue;
    const read = entry.safeParse(parseJson(line));
    if (!read.success) throw damaged(path, `line ${number} cannot be read`);
    yield read.data;
  }
}
