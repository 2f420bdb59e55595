/** Each judge's standing on each rubric, from the review queue and from trials on labelled sets. */

import { sql } from "@/lib/platform/db/client";
import { promiseCache } from "@/lib/platform/promise-cache";
import { PUBLIC_GRADINGS } from "@/lib/runs/public-filters";
import { type Agreement, agreementOf } from "@/lib/workflows/agreement/agreement";
import { RUBRICS } from "@/lib/workflows/agreement/rubrics";
import { type SetResults, setResults } from "@/lib/workflows/trials/results";
import { type Grader, type JudgedGrading, judgedGradings } from "./gradings";
import { type QueueAgreement, queueAgreement } from "./queue-agreement";
import { type Standing, standingOf } from "./validation-rule";

/** Whose verdicts may be counted: every grading's, or the published ones' and those named. */
export type Scope = "all" | { publishedAnd: string[] };
export const PUBLISHED: Scope = { publishedAnd: [] };

export interface Evidence {
  gradings: JudgedGrading[];
  queue: QueueAgreement;
  sets: SetResults[];
}

export interface Validation extends Standing {
  judge: Grader;
  rubric: string;
  rubricLabel: string;
  random: Agreement;
  chosen: Agreement;
}

// Changes whenever a review, a draw, a verdict, a publication or a deletion could change a figure.
const STAMP = `
  SELECT concat_ws(' ',
    current_database(),
    (SELECT md5(string_agg(concat(id, value), '' ORDER BY "closedAt", id)) FROM "Review" WHERE status = 'answered'),
    (SELECT count(*) FROM "ReviewCase" WHERE random),
    (SELECT md5(string_agg(concat(id, "publishedGradingId"), '' ORDER BY id)) FROM "Run"),
    (SELECT md5(string_agg(concat(id, status, round), '' ORDER BY id)) FROM "Task"),
    (SELECT md5(string_agg(id, '' ORDER BY id)) FROM "LabelledSet")) AS stamp`;

const recentEvidence = promiseCache<Evidence>(16);

async function gather(scope: Scope): Promise<Evidence> {
  const where = scope === "all" ? {} : { OR: [PUBLIC_GRADINGS, { id: { in: scope.publishedAnd } }] };
  const gradings = await judgedGradings(where);
  const [queue, sets] = await Promise.all([queueAgreement(gradings), setResults()]);
  return { gradings, queue, sets };
}

/** Costs one small query until something changes. The result is shared: do not alter it. */
export async function evidenceIn(scope: Scope): Promise<Evidence> {
  const stamp = (await sql<{ stamp: string }>(STAMP))[0]?.stamp ?? "";
  return recentEvidence(`${stamp} ${JSON.stringify(scope)}`, () => gather(scope));
}

/** One for each of the suite's rubrics and each judge. */
export function validationsOf({ queue, sets }: Evidence, suite: string, judges: Grader[]): Validation[] {
  return RUBRICS.filter((rubric) => rubric.suite.id === suite).flatMap(({ key: rubric, label }) =>
    judges.map((judge) => {
      const none = agreementOf(rubric, []);
      const { random, chosen } = queue.judges.get(`${judge.fingerprint} ${rubric}`) ?? { random: none, chosen: none };
      const tried = sets
        .filter((set) => set.rubric === rubric)
        .flatMap(({ name, judges: results }) =>
          results
            .filter((each) => each.fingerprint === judge.fingerprint)
            .map(({ agreement }) => ({ name, agreement })),
        );
      return { judge, rubric, rubricLabel: label, random, chosen, ...standingOf(rubric, random, tried) };
    }),
  );
}
