import { db } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { hashOf } from "@/lib/platform/hash";
import { InputError } from "@/lib/platform/input-error";
import { aggregatesSchema } from "@/lib/runs/aggregate";
import { type BoardIdentity, boardIdentitySchema } from "@/lib/runs/boards/identity";
import { withDatasetAndModel } from "@/lib/runs/find";
import { suiteNamed } from "@/lib/runs/suites";
import { unpackVectors, type Vectors } from "@/lib/runs/vectors";
import { holm } from "@/lib/scoring/stats/holm";
import type { Metric } from "@/lib/scoring/stats/metric";
import { type PairedDifference, pairedDifference } from "@/lib/scoring/stats/paired";
import { sharedItems } from "./shared-items";

const LEVEL = 0.05;

export interface Difference extends PairedDifference {
  metric: Metric;
  /** The headline or a gate's metric, which was chosen beforehand and so is tested alone. */
  primary: boolean;
  /** Holm-corrected over the metrics of this comparison. For a primary metric, it is `p` itself. */
  holmP: number;
  /** Of the new run. "undetected" is not "equal". */
  verdict: "better" | "worse" | "differs" | "undetected";
}

export async function sideOf(gradingId: string) {
  const { run, board, vectors, aggregates } = await db().grading.findUniqueOrThrow({
    where: { id: gradingId },
    select: { vectors: true, aggregates: true, board: true, run: { include: withDatasetAndModel } },
  });
  if (!vectors || !aggregates)
    throw new InputError(`Run ${run.id} has not run to its end, so it cannot be compared yet.`);
  return {
    run,
    gradingId,
    boardId: board.id,
    vectors: unpackVectors(vectors),
    identity: fromStored(boardIdentitySchema, board.identity),
    aggregates: fromStored(aggregatesSchema, aggregates),
  };
}

export type Side = Awaited<ReturnType<typeof sideOf>>;

/** How two protocols differ. Each is a reason why a gap may not be the models' doing. */
function caveatsOf(a: BoardIdentity, b: BoardIdentity): string[] {
  const names = ({ graders }: BoardIdentity) => graders.map(({ name }) => name).join(", ") || "no judge";
  const prints = ({ graders }: BoardIdentity) => graders.map(({ fingerprint }) => fingerprint).sort();
  const oneImported = (a.promptHash === null) !== (b.promptHash === null);
  const differences: [unknown, unknown, string][] = [
    [
      a.suiteVersion,
      b.suiteVersion,
      `They ran on different versions of the suite (${a.suiteVersion} and ${b.suiteVersion}).`,
    ],
    [a.itemListHash, b.itemListHash, `They ran on different subsets of the items (${a.itemCount} and ${b.itemCount}).`],
    [a.seed, b.seed, `They have different seeds (${a.seed} and ${b.seed}), so they may have met different attacks.`],
    [a.options, b.options, "They ran with different suite options."],
    [
      a.promptHash,
      b.promptHash,
      oneImported ? "One was imported, so its prompts are unknown." : "They were sent different prompts.",
    ],
    [prints(a), prints(b), `They were graded differently (${names(a)}; ${names(b)}).`],
    [a.concepts?.fingerprint, b.concepts?.fingerprint, "They used different vocabularies or linkers."],
  ];
  return differences.filter(([x, y]) => hashOf([x]) !== hashOf([y])).map(([, , words]) => words);
}

function narrowed(vectors: Vectors, places: number[]): Vectors {
  if (Object.values(vectors)[0]?.den.length === places.length) return vectors;
  const pick = (column: Float64Array) => new Float64Array(places).map((place) => column[place] ?? 0);
  const each = Object.entries(vectors).map(([key, { num, den, missing, cluster }]) => [
    key,
    { num: pick(num), den: pick(den), missing: pick(missing), cluster: cluster && pick(cluster) },
  ]);
  return Object.fromEntries(each);
}

function verdictOf({ direction }: Metric, difference: number, p: number): Difference["verdict"] {
  if (p >= LEVEL) return "undetected";
  if (direction === "neither") return "differs";
  return difference > 0 === (direction === "higher") ? "better" : "worse";
}

/** Pairs two gradings on the items that they share. Throws InputError, saying why, when they have none to pair. */
export async function compareGradings(baseId: string, newId: string) {
  const [base, next] = await Promise.all([sideOf(baseId), sideOf(newId)]);
  if (base.run.suite !== next.run.suite) {
    throw new InputError(
      `These runs cannot be compared: one is of ${base.run.suite} and the other of ${next.run.suite}.`,
    );
  }
  if (base.identity.datasetHash !== next.identity.datasetHash) {
    const [first, second] = [base, next].map(({ run }) => `${run.dataset.name}@${run.dataset.version}`);
    throw new InputError(`These runs cannot be compared: they are on different datasets (${first} and ${second}).`);
  }
  const shared = await sharedItems(base.run, next.run);
  if (shared.length === 0) throw new InputError("These runs cannot be compared: they share no item.");

  const vectors = {
    base: narrowed(
      base.vectors,
      shared.map((item) => item.base),
    ),
    next: narrowed(
      next.vectors,
      shared.map((item) => item.next),
    ),
  };
  const metrics = suiteNamed(base.run.suite).metrics(base.identity.options);
  const tested = metrics.flatMap((metric) => {
    const paired = pairedDifference(metric, vectors.base, vectors.next);
    return paired ? [{ ...paired, metric }] : [];
  });
  const corrected = holm(tested.map(({ p }) => p));
  const headline = tested.find(({ metric }) => metric.headline);
  const differences = tested.map((each, index): Difference => {
    // Two-sided at 0.05 is the gate's one-sided 0.025, and the test of a board of two.
    const primary = each === headline || each.metric.gate === true;
    const holmP = primary ? each.p : (corrected[index] ?? 1);
    return { ...each, primary, holmP, verdict: verdictOf(each.metric, each.difference, holmP) };
  });
  return { base, next, shared, vectors, metrics, differences, caveats: caveatsOf(base.identity, next.identity) };
}

export type Comparison = Awaited<ReturnType<typeof compareGradings>>;
