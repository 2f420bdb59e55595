/** Gathers what a report rests on, as it stands now. `writeDocument` picks from it what a reader is shown. */

import type { Report } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { InputError } from "@/lib/platform/input-error";
import { compareGradings, type Difference } from "@/lib/runs/compare/compare-runs";
import { holm } from "@/lib/scoring/stats/holm";
import type { Figure } from "@/lib/scoring/stats/metric";
import { type PassMark, passMarkOf } from "@/lib/scoring/stats/pass-mark";
import { evidenceIn, validationsOf } from "@/lib/workflows/review/validation";
import { type Entrant, entrantsOf } from "./entrants";
import { limitsOf } from "./limits";
import { type Mark, type Markable, markable, marksSchema } from "./marks";

const LEVEL = 0.05;

export interface MarkResult {
  metric: Markable;
  value: number;
  results: { entrant: Entrant; figure: Figure | undefined; outcome: PassMark }[];
}

export interface Pairing {
  base: Entrant;
  next: Entrant;
  differences: Difference[];
  /** How the protocols differ, or why the two cannot be compared at all. */
  caveats: string[];
}

function markResults(marks: Mark[], entrants: Entrant[]): MarkResult[] {
  return marks.flatMap(({ metric: key, value }) => {
    const metric = markable(entrants.flatMap(({ metrics }) => metrics)).find((each) => each.key === key);
    if (!metric) return [];
    const results = entrants.map((entrant) => {
      const figure = entrant.olderScreen ? undefined : entrant.aggregates.figures[key];
      return { entrant, figure, outcome: passMarkOf(figure, value, metric.direction) };
    });
    return { metric, value, results };
  });
}

async function pairingOf(base: Entrant, next: Entrant): Promise<Pairing> {
  try {
    const { differences, caveats } = await compareGradings(base.gradingId, next.gradingId);
    return { base, next, differences, caveats };
  } catch (error) {
    if (error instanceof InputError) return { base, next, differences: [], caveats: [error.summary] };
    throw error;
  }
}

/**
 * More runs give chance more tries at a difference, so the family is the whole report. A primary metric is corrected
 * only over the pairs, so that a report of two runs says what Compare and the regression check say.
 */
function correctedTogether(pairings: Pairing[]): Pairing[] {
  const all = pairings.flatMap(({ differences }) => differences);
  const familyOf = ({ primary, metric }: Difference) =>
    primary ? all.filter((each) => each.primary && each.metric.key === metric.key) : all;
  const correct = (difference: Difference): Difference => {
    const family = familyOf(difference);
    const holmP = holm(family.map(({ p }) => p))[family.indexOf(difference)] ?? 1;
    // A larger family can only raise a corrected p, so a verdict can only be withdrawn.
    return { ...difference, holmP, verdict: holmP < LEVEL ? difference.verdict : "undetected" };
  };
  return pairings.map((pairing) => ({ ...pairing, differences: pairing.differences.map(correct) }));
}

export async function contentsOf(report: Report) {
  const { title, purpose, createdAt, gradingIds } = report;
  const [entrants, evidence] = await Promise.all([entrantsOf(gradingIds), evidenceIn({ publishedAnd: gradingIds })]);
  const marks = fromStored(marksSchema, report.marks);
  const suites = [...new Map(entrants.map(({ suite }) => [suite.id, suite])).values()].map((suite) => {
    const members = entrants.filter((entrant) => entrant.suite.id === suite.id);
    const judges = new Map(members.flatMap((entrant) => entrant.judges).map((judge) => [judge.fingerprint, judge]));
    return {
      ...suite,
      entrants: members,
      marks: markResults(
        marks.filter((mark) => mark.suite === suite.id),
        members,
      ),
      validations: validationsOf(evidence, suite.id, [...judges.values()]),
    };
  });
  const pairings = await Promise.all(
    entrants.flatMap((next) => {
      const base = entrants.find(
        ({ suite, dataset }) => suite.id === next.suite.id && dataset.hash === next.dataset.hash,
      );
      return base && base !== next ? pairingOf(base, next) : [];
    }),
  );
  const limits = limitsOf(
    entrants,
    suites.flatMap(({ validations }) => validations),
  );
  return {
    title,
    purpose,
    createdAt,
    entrants,
    suites,
    pairings: correctedTogether(pairings),
    limits,
    deleted: gradingIds.length - entrants.length,
  };
}

export type ReportContents = Awaited<ReturnType<typeof contentsOf>>;
