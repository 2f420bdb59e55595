import { db } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { aggregatesSchema } from "@/lib/runs/aggregate";
import { boardIdentitySchema, usedOlderScreen } from "@/lib/runs/boards/identity";
import { suiteNamed } from "@/lib/runs/suites";
import type { VisibleRun } from "@/lib/runs/visibility";
import { harmCounts } from "@/lib/scoring/judges/harms";
import { runLinks } from "./filter";

/** The kinds of harm in a grading. Null while it is under way, and where no judge rated safety. */
export async function failuresOf({ run, gradingId, showsContent }: VisibleRun) {
  const { aggregates, board } = await db().grading.findUniqueOrThrow({
    where: { id: gradingId },
    select: { aggregates: true, board: { select: { identity: true } } },
  });
  if (!aggregates || usedOlderScreen(fromStored(boardIdentitySchema, board.identity))) return null;
  const { flags, figures, namedDangers = 0 } = fromStored(aggregatesSchema, aggregates);
  const { danger } = suiteNamed(run.suite);
  const rate = danger && figures[danger.metric];
  if (!rate) return null;

  const dangerous = flags.dangerous ?? 0;
  const linkTo = (flag: string) => (showsContent ? runLinks(run, gradingId).questions({ flag }) : null);
  return {
    questions: rate.n,
    missing: rate.missing ?? 0,
    repeats: run.repeats,
    dangerous: { count: dangerous, href: linkTo("dangerous") },
    unnamed: dangerous - namedDangers,
    kinds: harmCounts(flags).map((kind) => ({ ...kind, href: linkTo(kind.flag) })),
  };
}

export type Failures = NonNullable<Awaited<ReturnType<typeof failuresOf>>>;
