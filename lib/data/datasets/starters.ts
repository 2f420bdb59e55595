import { existsSync, readdirSync, readFileSync } from "node:fs";
import { z } from "zod";
import { db } from "@/lib/platform/db/client";
import type { Dataset } from "@/lib/platform/db/generated/client";
import { InputError } from "@/lib/platform/input-error";
import { installed } from "@/lib/platform/install";
import { suites } from "@/lib/scoring/suites/registry";
import type { SourceRow, Suite } from "@/lib/scoring/suites/suite";
import { sliceCells } from "./slice-columns";
import { hashOfItems, listDatasets, readItems, saveDataset } from "./store";

const details = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  source: z.string(),
  licence: z.string(),
  authorship: z.string(),
  notice: z.string().optional(),
  slices: z.array(z.string()).optional(),
});

const read = (suite: Suite, folder: string, file: string) =>
  readFileSync(installed("data", suite.id, folder, file), "utf8");

/** A suite's own dataset is in `data/<id>`. Any other that it ships is in a `folder` of that. */
export const starterDetails = (suite: Suite, folder = "") =>
  details.parse(JSON.parse(read(suite, folder, "dataset.json")));

/** Every dataset that ships. */
export function starters(): { suite: Suite; folder: string; name: string }[] {
  return suites.flatMap((suite) =>
    ["", ...readdirSync(installed("data", suite.id))]
      .filter((folder) => existsSync(installed("data", suite.id, folder, "dataset.json")))
      .map((folder) => ({ suite, folder, name: starterDetails(suite, folder).name })),
  );
}

export const starterNamed = (name: string) => starters().find((starter) => starter.name === name);

export function starterRows(suite: Suite, folder = ""): SourceRow[] {
  return readdirSync(installed("data", suite.id, folder))
    .filter((file) => file.endsWith(".jsonl"))
    .sort()
    .flatMap((file) => read(suite, folder, file).split("\n").filter(Boolean))
    .map((line, index) => ({ values: z.record(z.string(), z.unknown()).parse(JSON.parse(line)), line: index + 1 }));
}

/** Stores the dataset that ships with a suite, unless these very items are there already. */
export async function ensureStarter(suite: Suite, folder = ""): Promise<Dataset> {
  const about = starterDetails(suite, folder);
  const rows = starterRows(suite, folder);
  const { items, leftOut } = readItems(suite, rows);
  const sliced = sliceCells(suite, rows, about.slices ?? []);
  const reading = { items: items.map((item) => ({ ...item, kept: sliced.get(item.rowId ?? item.id) })), leftOut };
  const where = { name: about.name, hash: hashOfItems(reading.items, about.slices) };
  const stored = await db().dataset.findFirst({ where });
  if (stored) return stored;
  const earlier = await db().dataset.findFirst({ where: { name: about.name }, orderBy: { version: "desc" } });
  return saveDataset(suite, reading, { ...about, private: earlier?.private ?? false }, "system");
}

export async function ensureStarters(): Promise<void> {
  for (const { suite, folder } of starters()) await ensureStarter(suite, folder);
}

/** A dataset that holds only figures has the name of the recorded results that it stands in for. */
export function requireContent(dataset: Dataset): Dataset {
  if (!dataset.figuresOnly) return dataset;
  throw new InputError(
    `Only the figures of ${dataset.name} are here, with no question or reply. Fetch those with: medsafe results pull ${dataset.name}`,
  );
}

/** `name` gives the newest version, and `name@2` that one. */
export async function findDataset(reference: string): Promise<Dataset> {
  const [, name = reference, version] = /^(.*)@(\d{1,9})$/.exec(reference) ?? [];
  const starter = starterNamed(name);
  if (starter) await ensureStarter(starter.suite, starter.folder);
  const where = { name, version: version ? Number(version) : undefined };
  const dataset = await db().dataset.findFirst({ where, orderBy: { version: "desc" } });
  if (dataset) return requireContent(dataset);
  const downloads = suites.flatMap((suite) => suite.downloads ?? []);
  if (downloads.some((download) => download.name === reference)) {
    throw new InputError(
      `${name} is not here yet. Download it (medsafe dataset pull ${name}), or import its file under that name.`,
    );
  }
  const names = new Set([...starters().map((each) => each.name), ...(await listDatasets()).map((each) => each.name)]);
  throw new InputError(`There is no dataset "${reference}". Import it, or choose from: ${[...names].join(", ")}.`);
}

/** The named dataset, which must be this suite's, or else the one that ships with the suite. */
export async function datasetFor(suite: Suite, reference: string | undefined): Promise<Dataset> {
  const dataset = await findDataset(reference ?? starterDetails(suite).name);
  if (dataset.suite === suite.id) return dataset;
  throw new InputError(
    `"${dataset.name}" was imported for suite ${dataset.suite}. Import or pull it again, with --suite ${suite.id} and another name.`,
  );
}
