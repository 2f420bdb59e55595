import { db } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { variantOfRun } from "@/lib/runs/label";
import { runsBeside, type VisibleRun } from "@/lib/runs/visibility";
import { gradeSchema, type Tone } from "@/lib/scoring/suites/grade";

const MOST_MODELS = 100;

export interface OtherModel {
  name: string;
  variant: string;
  label: string;
  tone: Tone;
  href: string;
}

/** How each other model's latest published run on this board did on the same question, worst first. */
export async function othersOn(view: VisibleRun, boardId: string, seq: number): Promise<OtherModel[]> {
  const { run } = view;
  const runs = await db().run.findMany({
    where: { ...runsBeside(view, boardId), modelId: { not: run.modelId } },
    select: { id: true, label: true, modelId: true, repeats: true, publishedGradingId: true, model: true },
    orderBy: { createdAt: "desc" },
    distinct: ["modelId"],
    take: MOST_MODELS,
  });
  // A board's runs share one list of items, and differ only in their repeats.
  const place = Math.floor(seq / run.repeats);
  const results = await db().result.findMany({
    where: { OR: runs.map((other) => ({ gradingId: other.publishedGradingId ?? "", seq: place * other.repeats })) },
    select: { gradingId: true, seq: true, grade: true },
    orderBy: [{ severity: "desc" }, { gradingId: "asc" }],
  });
  return results.flatMap((result) => {
    const other = runs.find(({ publishedGradingId }) => publishedGradingId === result.gradingId);
    if (!other) return [];
    const { label, tone } = fromStored(gradeSchema, result.grade);
    const variant = variantOfRun(other);
    return [{ name: other.model.name, variant, label, tone, href: `/runs/${other.id}/questions/${result.seq}` }];
  });
}
