/** Which board the home page leads with. */

import { audit } from "@/lib/platform/audit";
import { db } from "@/lib/platform/db/client";
import { InputError } from "@/lib/platform/input-error";
import { PUBLIC_GRADINGS } from "@/lib/runs/public-filters";

const KEY = "featured-board";

/** The id of the board that an admin chose, or null. */
export async function featuredBoardId(): Promise<string | null> {
  return (await db().setting.findUnique({ where: { key: KEY } }))?.value || null;
}

/** Null leaves the choice to the site again. */
export async function featureBoard(id: string | null, actor: string): Promise<void> {
  if (id && (await db().grading.count({ where: { boardId: id, ...PUBLIC_GRADINGS } })) === 0) {
    throw new InputError("That board has no published run, so visitors could not see it. Publish one first.");
  }
  const value = id ?? "";
  await db().setting.upsert({ where: { key: KEY }, create: { key: KEY, value }, update: { value } });
  await audit({ actor, action: "featured a board", subject: id ?? "the default" });
}

/** Boards with a published run that was made or imported here, newest first. Baselines and what is shipped do not count. */
export function ownBoards(): Promise<{ id: string; suite: string }[]> {
  const own = { example: false, recorded: null, model: { provider: { not: "baseline" } } };
  return db().board.findMany({
    where: { gradings: { some: { publishedAs: own } } },
    select: { id: true, suite: true },
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
  });
}
