import Link from "next/link";
import { BoardFacts } from "@/components/boards/board-facts";
import { BoardTable } from "@/components/boards/board-table";
import { judgeNotes } from "@/lib/runs/judge-notes";
import type { BoardView } from "@/lib/site/views/board/board";
import { findingOf } from "@/lib/site/views/board/finding";
import { boardPath } from "@/lib/site/views/board/path";
import { shortList } from "@/lib/site/views/board/short-list";
import { boardTable } from "@/lib/site/views/board/table";

const ROWS = 4;

async function BoardSummary({ view }: { view: BoardView }) {
  const { title, question } = view.suite.about;
  const models = view.rows.filter(({ apart }) => apart !== "baseline");
  const rows = shortList({ ...view, rows: models }, ROWS);
  return (
    <article className="board-summary min-w-0 space-y-2">
      <h3 className="text-sm text-muted">
        <Link href={boardPath(view)} prefetch={false} className="link mr-1.5 text-base font-semibold">
          {title}
        </Link>{" "}
        {question}
      </h3>
      <p className="font-serif text-[1.0625rem] leading-snug wrap-anywhere">{await findingOf(view)}</p>
      <BoardTable table={{ ...boardTable(view, rows, 1), label: `${title}: top rows` }} />
      <BoardFacts view={view} />
      {judgeNotes(view.board.identity).map(({ label, meaning }) => (
        <p key={label} className="text-xs text-muted">
          <strong className="font-semibold text-ink">{`${label}.`}</strong> {meaning}
        </p>
      ))}
      {models.length > rows.length && (
        <p className="text-xs text-muted">{`${rows.length} of ${models.length} models are shown.`}</p>
      )}
    </article>
  );
}

/** Each board as its finding and its top rows. */
export function BoardSummaries({ views }: { views: BoardView[] }) {
  return (
    <div className="grid gap-x-10 gap-y-9 pt-2 lg:grid-cols-2">
      {views.map((view) => (
        <BoardSummary key={view.board.id} view={view} />
      ))}
    </div>
  );
}
