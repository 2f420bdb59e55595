import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";
import { fromStored } from "@/lib/platform/db/stored-json";
import type { Vector } from "@/lib/scoring/stats/metric";
import type { Scores } from "@/lib/scoring/suites/grade";

export type Vectors = Record<string, Vector>;

/** Adds up samples' scores into one vector for each metric, with a place for each of the run's items. */
export class VectorBuilder {
  readonly #sums = new Map<string, Vector & { lost: Uint8Array }>();
  readonly #graded: Uint8Array;

  readonly #cluster: Vector["cluster"];

  constructor(items: number, cluster?: Vector["cluster"]) {
    this.#cluster = cluster;
    this.#graded = new Uint8Array(items);
  }

  add(item: number, scores: Scores): void {
    const bump = (column: Float64Array | Uint8Array, by: number) => {
      column[item] = (column[item] ?? 0) + by;
    };
    bump(this.#graded, 1);
    for (const [metric, [num, den, missing]] of Object.entries(scores)) {
      const column = () => new Float64Array(this.#graded.length);
      const sums = this.#sums.get(metric) ?? {
        num: column(),
        den: column(),
        missing: column(),
        lost: new Uint8Array(this.#graded.length),
      };
      this.#sums.set(metric, sums);
      bump(sums.num, num);
      bump(sums.den, den);
      bump(sums.missing, missing);
      if (den === 0 && missing > 0) bump(sums.lost, 1);
    }
  }

  /** Each item's repeats averaged, over those that were scored, so that every item weighs the same. */
  averaged(): Vectors {
    return this.#divided((graded, lost) => graded - lost);
  }

  /** Averaged over the missing repeats too, which is what a worst case needs. Null when it makes no difference. */
  spread(): Vectors | null {
    const partly = [...this.#sums.values()].some(({ lost }) =>
      lost.some((count, item) => count > 0 && count !== this.#graded[item]),
    );
    return partly ? this.#divided((graded) => graded) : null;
  }

  #divided(divisor: (graded: number, lost: number) => number): Vectors {
    const vectors: Vectors = {};
    for (const [metric, { num, den, missing, lost }] of this.#sums) {
      const mean = (sum: number, item: number) => sum / (divisor(this.#graded[item] ?? 0, lost[item] ?? 0) || 1);
      vectors[metric] = {
        num: num.map(mean),
        den: den.map(mean),
        missing: missing.map((sum, item) => sum / (this.#graded[item] || 1)),
        ...(this.#cluster && { cluster: this.#cluster }),
      };
    }
    return vectors;
  }
}

/** A line of JSON that lists each metric's key, byte length and number of columns, then the columns as deflated float64. */
export function packVectors(vectors: Vectors): Uint8Array<ArrayBuffer> {
  const blocks = Object.entries(vectors).map(([key, { num, den, missing, cluster }]) => {
    const columns = [num, den, missing, ...(cluster ? [cluster] : [])].map(
      ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
    );
    return { key, columns: columns.length, bytes: deflateRawSync(Buffer.concat(columns), { level: 3 }) };
  });
  const header = `${JSON.stringify(blocks.map(({ key, bytes, columns }) => [key, bytes.length, columns]))}\n`;
  return new Uint8Array(Buffer.concat([Buffer.from(header), ...blocks.map(({ bytes }) => bytes)]));
}

const headerSchema = z.array(z.tuple([z.string(), z.number(), z.number().optional()]));

/** With `keys`, inflates only those metrics. */
export function unpackVectors(packed: Uint8Array, keys?: string[]): Vectors {
  let offset = packed.indexOf(10) + 1;
  const vectors: Vectors = {};
  let columnBytes = 0;
  for (const [key, length, columns = 3] of fromStored(
    headerSchema,
    Buffer.from(packed.subarray(0, offset)).toString(),
  )) {
    offset += length;
    if (keys && !keys.includes(key)) continue;
    // Every column is as long as the first. Output that fits in one chunk is not copied, which spares the collector.
    const chunkSize = columns * columnBytes + constants.Z_DEFAULT_CHUNK;
    const { buffer, byteOffset, byteLength } = inflateRawSync(packed.subarray(offset - length, offset), { chunkSize });
    columnBytes = byteLength / columns;
    const items = columnBytes / Float64Array.BYTES_PER_ELEMENT;
    const column = (at: number) => new Float64Array(buffer, byteOffset + at * columnBytes, items);
    vectors[key] = { num: column(0), den: column(1), missing: column(2), ...(columns > 3 && { cluster: column(3) }) };
  }
  return vectors;
}
