import Link from "next/link";
import { ValidationBadge } from "@/components/review/validation-badge";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { BoardView } from "@/lib/site/views/board/board";
import { judgesText, protocolNotes, sizeText } from "@/lib/site/views/board/name";

export const isDemonstration = ({ rows }: BoardView) =>
  rows.some(({ example, apart }) => example && apart !== "baseline");

/** What was asked, who judged it and when, in one line. */
export function BoardFacts({ view }: { view: BoardView }) {
  const { suite, updatedAt, recorded } = view;
  const { dataset, identity } = view.board;
  const title = `${dataset.title} v${dataset.version}`;
  const judged = identity.graders.length > 0 || identity.lacksJudge;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5 text-xs text-muted sm:text-sm">
      <p className="min-w-0 wrap-anywhere">
        {dataset.private ? (
          `${title}, private`
        ) : (
          <Link
            href={`/datasets/${encodeURIComponent(dataset.name)}?version=${dataset.version}`}
            prefetch={false}
            className="link"
          >
            {title}
          </Link>
        )}
        {` (${sizeText(identity, dataset)})`}
        {recorded && (
          <>
            {view.rows.every((row) => row.recorded || row.apart === "baseline") ? " · replies" : " · some replies"}
            {" recorded by "}
            <a href={recorded.credit.url} rel="noreferrer" className="link">
              {recorded.credit.by}
            </a>
            {", published "}
            <Time value={recorded.credit.publishedOn} />
          </>
        )}
        {` · ${judged ? judgesText(identity) : "scored here against the key"}`}
        {updatedAt && view.rows.some((row) => !row.recorded) && (
          <>
            {" · updated "}
            <Time value={updatedAt} />
          </>
        )}
      </p>
      {protocolNotes(suite, identity).map((note) => (
        <Badge key={note}>
          <span className="wrap-anywhere">{note}</span>
        </Badge>
      ))}
      {isDemonstration(view) && <Badge tone="accent">examples: a demonstration on small models</Badge>}
      <ValidationBadge identity={identity} />
    </div>
  );
}
