/**
 * Long calls repeat each other: every judge's question about a sample holds the same reply, and one question has the
 * same wording for every sample. So a call is deflated with two earlier ones as its preset dictionary, the first for
 * its step and the first for its sample. A dictionary is named by its hash and stored in the same commit as any call that
 * uses it, so what a process remembers decides only how small a call gets, never whether it can be read.
 */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { sql } from "@/lib/platform/db/client";
import type { Call, RequestDictionary } from "@/lib/platform/db/generated/client";
import { hashOf } from "@/lib/platform/hash";

/** Below this length of request, a dictionary's own row would cost about what it saves. */
const SHORTEST_PACKED = 1500;
/** A call this much longer than the dictionary has something new in it, such as a reply, and takes its place. */
const OUTGROWN = 1.5;
const ID_LENGTH = 16;
/** Goes between the parts of a call. They are JSON on one line, so none holds it. */
const SEPARATOR = "\n";

interface Dictionary {
  id: string;
  bytes: Buffer;
  deflated: Buffer;
  /** A sample's dictionary is itself deflated against its step's. */
  base: Dictionary | undefined;
}

const recent = new LRUCache<string, Dictionary>({
  max: 2000,
  maxSize: 16 * 2 ** 20,
  sizeCalculation: ({ bytes, deflated }) => bytes.length + deflated.length,
});

/** zlib's result is a view of a larger buffer, which it would keep alive. */
const deflate = (bytes: Buffer, dictionary?: Buffer) => Buffer.from(deflateRawSync(bytes, { dictionary }));

function recentDictionary(key: string, bytes: Buffer): Dictionary | undefined {
  const known = recent.get(key);
  return known && bytes.length <= OUTGROWN * known.bytes.length ? known : undefined;
}

function dictionariesFor(stepKey: string, sampleKey: string, bytes: Buffer): Dictionary[] {
  const forStep = recentDictionary(stepKey, bytes);
  const forSample = recentDictionary(sampleKey, bytes);
  if (forStep && forSample) return [...new Set([forStep, forSample])];
  const id = hashOf([forStep?.id ?? null, bytes.toString()]).slice(0, ID_LENGTH);
  const own = { id, bytes, deflated: deflate(bytes, forStep?.bytes), base: forStep };
  if (!forStep) recent.set(stepKey, own);
  if (!forSample) recent.set(sampleKey, own);
  return [own];
}

/** As Postgres reads `bytea` from JSON. */
const asBytea = (bytes: Buffer) => `\\x${bytes.toString("hex")}`;

type Parts = { request: string; response: string; sent: string | null };
type Packable = Pick<Call, "scope" | "seq" | "step" | "role"> & Parts;

/** The rows of `Call` and of `RequestDictionary` to store for these calls of one task. */
export function packCalls<Row extends Packable>(taskId: string, calls: Row[]) {
  const used = new Set<Dictionary>();
  const rows = calls.map((call) => {
    if (call.request.length < SHORTEST_PACKED) return call;
    // A model's response stays in its own column, where its reply is cut out once the sample holds that.
    const response = call.role === "model" ? call.response : null;
    const parts = response === null ? [call.request, call.response, call.sent] : [call.request];
    const bytes = Buffer.from(parts.join(SEPARATOR));
    const dictionaries = dictionariesFor(`${taskId} step ${call.step}`, `${taskId} ${call.scope} ${call.seq}`, bytes);
    for (const dictionary of dictionaries) used.add(dictionary).add(dictionary.base ?? dictionary);
    const packed = deflate(bytes, Buffer.concat(dictionaries.map((dictionary) => dictionary.bytes)));
    return {
      ...call,
      request: null,
      response,
      packed: asBytea(packed),
      dictionaryIds: dictionaries.map(({ id }) => id),
    };
  });
  const dictionaries = [...used].map(({ id, base, deflated }) => ({
    id,
    baseId: base?.id,
    deflated: asBytea(deflated),
  }));
  return { rows, dictionaries };
}

export type PackedCall = Pick<Call, "taskId" | "packed" | "dictionaryIds" | keyof Parts>;
export type Unpacked<Row> = Omit<Row, "packed" | "dictionaryIds" | keyof Parts> & Parts;

function missing(): never {
  throw new Error("A part of a stored call is missing from the database.");
}

async function storedDictionaries(taskIds: string[], ids: string[]): Promise<RequestDictionary[]> {
  if (ids.length === 0) return [];
  return sql<RequestDictionary>(
    `SELECT * FROM "RequestDictionary" WHERE "taskId" = ANY ($1) AND id = ANY ($2)`,
    taskIds,
    ids,
  );
}

async function dictionariesOf(calls: PackedCall[]): Promise<Map<string, Buffer>> {
  const taskIds = [...new Set(calls.map(({ taskId }) => taskId))];
  const ids = calls.flatMap(({ packed, dictionaryIds }) => (packed ? dictionaryIds : []));
  const named = await storedDictionaries(taskIds, ids);
  const baseIds = named.flatMap(({ baseId }) => baseId ?? []);
  const inflated = new Map<string, Buffer>();
  for (const { id, baseId, deflated } of [...(await storedDictionaries(taskIds, baseIds)), ...named]) {
    const dictionary = baseId === null ? undefined : (inflated.get(baseId) ?? missing());
    inflated.set(id, inflateRawSync(deflated, { dictionary }));
  }
  return inflated;
}

/** These calls, each with its request, response and settings byte for byte as they were recorded. */
export async function unpackCalls<Row extends PackedCall>(calls: Row[]): Promise<Unpacked<Row>[]> {
  const dictionaries = await dictionariesOf(calls);
  function partsIn(packed: Uint8Array, dictionaryIds: string[]): string[] {
    const dictionary = Buffer.concat(dictionaryIds.map((id) => dictionaries.get(id) ?? missing()));
    return inflateRawSync(packed, { dictionary }).toString().split(SEPARATOR);
  }
  return calls.map(({ packed, dictionaryIds, request, response, sent, ...call }) => {
    const [packedRequest, packedResponse, packedSent] = packed ? partsIn(packed, dictionaryIds) : [];
    return {
      ...call,
      request: request ?? packedRequest ?? missing(),
      response: response ?? packedResponse ?? missing(),
      sent: sent ?? (packedSent || null),
    };
  });
}
