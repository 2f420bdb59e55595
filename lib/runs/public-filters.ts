/**
 * What is public, as filters for queries that have no reader, such as the stored ranks. They are apart from the rest of
 * `visibility.ts` so that the boards, which that file depends on, can use them too.
 */
import type { Prisma } from "@/lib/platform/db/generated/client";

export const PUBLIC_GRADINGS: Prisma.GradingWhereInput = { publishedAs: { isNot: null } };

/** The same as SQL, given the column that holds a grading's id. */
export const isPublicGradingSql = (column: string) =>
  `EXISTS (SELECT FROM "Run" publisher WHERE publisher."publishedGradingId" = ${column})`;

/** Whether anyone may read a run's replies, as SQL, given the aliases of the run and of its dataset. */
export const hasPublicRepliesSql = (run: string, dataset: string) =>
  `(${run}."publishedGradingId" IS NOT NULL AND NOT ${dataset}.private AND NOT ${dataset}."figuresOnly")`;
