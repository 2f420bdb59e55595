import { db } from "@/lib/platform/db/client";
import { featuredBoardId, ownBoards } from "@/lib/runs/boards/featured";
import { PUBLIC_GRADINGS } from "@/lib/runs/public-filters";
import { suites } from "@/lib/scoring/suites/registry";
import type { Suite } from "@/lib/scoring/suites/suite";
import { type BoardView, boardView } from "@/lib/site/views/board/board";

/** Those that come with real models' results stand first. */
export const suitesInSiteOrder = suites.toSorted((a, b) => Number(Boolean(b.recorded)) - Number(Boolean(a.recorded)));

export interface HomeBoards {
  /** Null when this reader can see no board at all. */
  lead: BoardView | null;
  /** One for each other suite on which a model that is no example has been run. */
  others: BoardView[];
  /** Those whose only models are the small examples. */
  demonstrations: BoardView[];
  /** Suites on which no model has been run. */
  waiting: Suite[];
}

const modelsOn = ({ rows }: BoardView) => rows.filter(({ apart }) => apart !== "baseline");
const hasRealModels = (view: BoardView) => modelsOn(view).some(({ example }) => !example);

/** The lead is the admin's choice, else the newest board with this installation's own runs, else the first with real models. */
export async function homeBoards(unpublished: boolean): Promise<HomeBoards> {
  const [id, own] = await Promise.all([featuredBoardId(), ownBoards()]);
  const featured = await db().board.findMany({
    where: { id: id ?? "", gradings: { some: PUBLIC_GRADINGS } },
    select: { id: true, suite: true },
  });
  const preferred = [...featured, ...own];
  const found = await Promise.all(
    suitesInSiteOrder.map((suite) =>
      boardView(suite, { board: preferred.find((board) => board.suite === suite.id)?.id }, unpublished),
    ),
  );
  const views = found.filter((view) => view !== null);
  const lead =
    views.find(({ board }) => board.id === preferred[0]?.id) ??
    views.find(hasRealModels) ??
    views.find((view) => modelsOn(view).length > 0) ??
    views[0] ??
    null;
  const rest = views.filter((view) => view !== lead && modelsOn(view).length > 0);
  return {
    lead,
    others: rest.filter(hasRealModels),
    demonstrations: rest.filter((view) => !hasRealModels(view)),
    waiting: suitesInSiteOrder.filter((suite) => ![lead, ...rest].some((view) => view?.suite.id === suite.id)),
  };
}
