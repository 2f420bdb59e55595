import { z } from "zod";
import type { Dataset } from "@/lib/platform/db/generated/client";
import { InputError } from "@/lib/platform/input-error";
import { parseInput } from "@/lib/platform/parse-input";
import { PAIR } from "@/lib/scoring/stats/variants";
import { suites } from "@/lib/scoring/suites/registry";
import { checkNameIsFree } from "./manage";
import { joined } from "./notices";
import { findDataset } from "./starters";
import { itemsOf, referenceOf, type StoredItem, saveDataset } from "./store";
import { stratifiedSubset } from "./subset";
import { suiteNamed } from "./suite-named";

const part = z.object({
  dataset: z.string().min(1),
  /** All that match, when absent. */
  count: z.int().positive().optional(),
  /** Tags, each `facet=value`. An item needs one of them. */
  only: z.array(z.string()).default([]),
});
export type Part = z.output<typeof part>;

const composition = z.object({
  name: z.string(),
  parts: z.array(part).min(1, "Name at least one dataset to draw from").max(50),
  seed: z.int32().default(0),
});

export const MIXES = Object.fromEntries(suites.flatMap(({ mixes = {} }) => Object.entries(mixes)));

export function mixNamed(name: string): Part[] {
  const mix = Object.hasOwn(MIXES, name) ? MIXES[name] : undefined;
  if (!mix) throw new InputError(`There is no mix "${name}". Choose from: ${Object.keys(MIXES).join(", ")}.`);
  return mix.parts;
}

/** `medqa`, `medqa:25`, `mine:category=adversarial` or `mine:10:risk=high,medium`. */
export function parsePart(text: string): Part {
  const [, dataset, count, facet, values = ""] = /^([^:]+)(?::(\d+))?(?::([^:=]+)=(.+))?$/.exec(text.trim()) ?? [];
  if (!dataset)
    throw new InputError(`"${text}" is not a part. Write DATASET, DATASET:COUNT or DATASET:COUNT:FACET=VALUE.`);
  const only = facet ? values.split(",").map((value) => `${facet}=${value.trim()}`) : [];
  return { dataset, count: count ? Number(count) : undefined, only };
}

function draw(items: StoredItem[], { dataset, count, only }: Part, seed: number, facet: string): StoredItem[] {
  const absent = only.find((tag) => !items.some(({ tags }) => tags.includes(tag)));
  if (absent) {
    const known = [...new Set(items.flatMap(({ tags }) => tags))].slice(0, 30).join(", ");
    throw new InputError(`No item left in ${dataset} has ${absent}. There are: ${known}.`);
  }
  const matching = only.length > 0 ? items.filter(({ tags }) => only.some((tag) => tags.includes(tag))) : items;
  if ((count ?? 1) > matching.length) {
    throw new InputError(
      `${dataset} has ${matching.length} such items left, and ${count ?? "some"} were asked for. Ask for fewer.`,
    );
  }
  const stratum = ({ tags }: StoredItem) => tags.find((tag) => tag.startsWith(`${facet}=`)) ?? "";
  return count ? stratifiedSubset(matching, count, seed, stratum) : matching;
}

/** A notice says "these questions", so one that only some sources have must name them. */
function noticeOver(sources: Dataset[]): string | undefined {
  return joined(
    sources.map(({ notice }) => {
      const sharing = sources.filter((source) => source.notice === notice);
      if (!notice || sharing.length === sources.length) return notice;
      return `About the questions from ${[...new Set(sharing.map(({ name }) => name))].join(" and ")} only: ${notice}`;
    }),
  );
}

/** Two sources may both have a pair `1`, and those are different questions. */
function withPairOf({ name, slices }: Dataset, item: StoredItem): StoredItem {
  const pair = slices.includes(PAIR) && item.kept?.[PAIR];
  return pair ? { ...item, kept: { ...item.kept, [PAIR]: `${name}:${pair}` } } : item;
}

/** The same parts and seed give the same items. Each id is its source's name and its id there. */
export async function composeDataset(input: z.input<typeof composition>, actor: string): Promise<Dataset> {
  const { name, parts, seed } = parseInput(composition, input, "The composition");
  const drawn = new Map<string, StoredItem>();
  const sources: Dataset[] = [];
  const account: string[] = [];
  for (const each of parts) {
    const source = await findDataset(each.dataset);
    const [first = source] = sources;
    if (source.suite !== first.suite) {
      throw new InputError(
        `${first.name} is for ${first.suite} and ${source.name} for ${source.suite}. Draw from one suite.`,
      );
    }
    const idOf = ({ key }: StoredItem) => `${source.name}:${key}`;
    const left = (await itemsOf(source.id)).filter((item) => !drawn.has(idOf(item)));
    const items = draw(left, each, seed, suiteNamed(source.suite).facets[0]?.key ?? "");
    for (const item of items) drawn.set(idOf(item), withPairOf(source, item));
    sources.push(source);
    account.push(
      `${items.length} from ${referenceOf(source)}${each.only.length > 0 ? ` (${each.only.join(", ")})` : ""}`,
    );
  }
  const suite = suiteNamed(sources[0]?.suite ?? "");
  await checkNameIsFree(name, suite);
  const credit = (field: "licence" | "authorship" | "source") =>
    joined(
      sources.map((source) => `${source.name}: ${(source[field] ?? "not stated").replace(/\.$/, "")}`),
      "; ",
    );
  const details = {
    name,
    description: `Drawn with seed ${seed}: ${account.join("; ")}.`,
    source: credit("source"),
    licence: credit("licence"),
    authorship: credit("authorship"),
    notice: noticeOver(sources),
    slices: [...new Set(sources.flatMap((source) => source.slices))].sort(),
    private: sources.some((source) => source.private),
  };
  return saveDataset(
    suite,
    { items: [...drawn].map(([id, { item, kept }]) => ({ id, item, kept })), leftOut: [] },
    details,
    actor,
  );
}
