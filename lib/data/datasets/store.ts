import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { audit } from "@/lib/platform/audit";
import { db, lockName, sql, type Transaction } from "@/lib/platform/db/client";
import type { Dataset } from "@/lib/platform/db/generated/client";
import { fromStored, storable } from "@/lib/platform/db/stored-json";
import { canonical, newId } from "@/lib/platform/hash";
import { FieldError, InputError } from "@/lib/platform/input-error";
import { jsonObjectSchema } from "@/lib/scoring/chat";
import { rowId } from "@/lib/scoring/suites/rows";
import type { Description, Problem, Reading, SourceRow, Suite } from "@/lib/scoring/suites/suite";
import { forgetStatements } from "./forget-statements";
import { type Kept, keptAsStored, storedKept } from "./kept-columns";
import { cellIn, ownTags, sliceValues } from "./slice-columns";

/** Small, because Prisma makes several copies of a statement's values, and large ones linger until a full collection. */
const INSERT_CHUNK = 40;

export type DatasetDetails = Pick<Dataset, "name"> &
  Partial<
    Pick<
      Dataset,
      "title" | "description" | "source" | "revision" | "licence" | "authorship" | "notice" | "private" | "slices"
    >
  >;

export interface StoredItem {
  position: number;
  key: string;
  item: unknown;
  /** Each is `facet=value`. */
  tags: string[];
  kept?: Kept;
}

/** Items as a suite read them, each with any other columns of its row. */
export type NewItems = { id: string; item: unknown; kept?: Kept }[];

function idProblems(items: Reading<unknown>["items"], rows: SourceRow[]): Problem[] {
  const seen = new Set<string>();
  const faults = new Map<string, string>();
  for (const { id } of items) {
    if (seen.has(id)) faults.set(id, `"${id}" is the id of more than one row. Give each its own.`);
    if (id !== storable(id) || id.length > 500) faults.set(id, "The id is too long, or not text.");
    seen.add(id);
  }
  if (faults.size === 0) return [];
  const placed = rows.flatMap((row, index) => {
    const id = rowId(row, index);
    return faults.has(id) ? [{ id, line: row.line }] : [];
  });
  const found = new Set(placed.map(({ id }) => id));
  const unplaced = [...faults.keys()].filter((id) => !found.has(id)).map((id) => ({ id, line: undefined }));
  return [...placed, ...unplaced].map(({ id, line }) => ({ line, column: "id", message: faults.get(id) ?? "" }));
}

/** Reads rows as a suite's items, or throws with every problem found. */
export function readItems(suite: Suite, rows: SourceRow[]): Reading<unknown> {
  const reading = suite.read(rows);
  const problems = reading.problems.concat(idProblems(reading.items, rows));
  problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (problems.length > 0)
    throw new InputError(`These rows cannot be read as ${suite.id} items. Nothing was imported.`, problems);
  if (reading.items.length === 0) throw new InputError(`There is no row that ${suite.id} can use.`, reading.leftOut);
  return reading;
}

/** Of the items and any slices of their own, whatever the dataset's name or the file's format. */
export function hashOfItems(items: NewItems, slices: string[] = []): string {
  const hash = createHash("sha256");
  for (const { id, item, kept } of items) {
    const sliced = slices.map((column) => [column, sliceValues(cellIn(kept, column))]);
    hash.update(`${canonical([id, item, ...sliced])}\n`);
  }
  return hash.digest("hex");
}

export function checkDatasetName(name: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,99}$/u.test(name)) {
    throw new FieldError("name", `"${name}" cannot name a dataset. Use up to 100 letters, digits, spaces and . _ -`);
  }
}

export const referenceOf = ({ name, version }: Pick<Dataset, "name" | "version">) => `${name}@${version}`;

/** Each is `facet=value`. */
export function tagsOf({ tags }: Description): string[] {
  const pairs = Object.entries(tags).flatMap(([facet, values]) => values.map((value) => `${facet}=${value}`));
  return [...new Set(pairs.map(storable))];
}

async function insertItems(
  transaction: Transaction,
  suite: Suite,
  { id: datasetId, slices }: Dataset,
  items: NewItems,
): Promise<void> {
  const own = ownTags(suite, items, slices);
  let inserting: Promise<unknown> = Promise.resolve();
  for (let start = 0; start < items.length; start += INSERT_CHUNK) {
    const rows = items.slice(start, start + INSERT_CHUNK).map(({ id: key, item, kept }, index) => {
      const description = suite.describe(item);
      return {
        datasetId,
        position: start + index,
        key,
        body: JSON.stringify(item),
        text: storable(description.text),
        tags: [...tagsOf(description), ...(own[start + index] ?? [])],
        kept: keptAsStored(kept),
      };
    });
    // As bytes, since Prisma would escape and parse a string once more.
    const bytes = Buffer.from(JSON.stringify(rows));
    // Each chunk is prepared while Postgres stores the one before.
    await inserting;
    forgetStatements();
    inserting = transaction.$executeRaw`
      INSERT INTO "Item" SELECT * FROM json_populate_recordset(NULL::"Item", convert_from(${bytes}, 'UTF8')::json)`.then();
    await Promise.race([inserting, nextTurn()]);
  }
  await inserting;
}

/** Stores the items whole or not at all. The same items under the same name again change nothing. */
export async function saveDataset(
  suite: Suite,
  { items, leftOut }: { items: NewItems; leftOut: Problem[] },
  details: DatasetDetails,
  actor: string,
  within?: Transaction,
): Promise<Dataset> {
  const { name } = details;
  checkDatasetName(name);
  const hash = hashOfItems(items, details.slices);
  const save = async (transaction: Transaction) => {
    await lockName(transaction, `dataset:${name}`);
    const last = await transaction.dataset.findFirst({ where: { name }, orderBy: { version: "desc" } });
    if (last && last.suite !== suite.id) {
      throw new FieldError("name", `"${name}" is already a ${last.suite} dataset. Choose another name.`);
    }
    if (last?.hash === hash) return last;
    const dataset = await transaction.dataset.create({
      data: {
        ...details,
        id: newId(),
        suite: suite.id,
        version: (last?.version ?? 0) + 1,
        title: details.title ?? name,
        hash,
        itemCount: items.length,
        leftOut: leftOut.length,
      },
    });
    await insertItems(transaction, suite, dataset, items);
    await audit({ actor, action: "imported dataset", subject: `${name}@${dataset.version}` }, transaction);
    return dataset;
  };
  return within ? save(within) : db().$transaction(save);
}

/** The newest version of each dataset. */
export function listDatasets(): Promise<Dataset[]> {
  return db().dataset.findMany({
    where: { figuresOnly: false },
    distinct: ["name"],
    orderBy: [{ name: "asc" }, { version: "desc" }],
  });
}

/** In order. With `positions`, only those. */
export async function itemsOf(datasetId: string, positions?: number[]): Promise<StoredItem[]> {
  const rows = await sql<Omit<StoredItem, "item" | "kept"> & { body: string; kept: string | null }>(
    `SELECT position, key, body, tags, kept FROM "Item"
     WHERE "datasetId" = $1 ${positions ? "AND position = ANY($2)" : ""} ORDER BY position`,
    ...(positions ? [datasetId, positions] : [datasetId]),
  );
  return rows.map(({ body, kept, ...row }) => ({
    ...row,
    item: itemIn(body),
    ...(kept !== null && { kept: storedKept(kept) }),
  }));
}

/** The suite parsed it on import. It is not held to the present rules for uploads, so that an old dataset still opens. */
export const itemIn = (body: string) => fromStored(jsonObjectSchema, body);
