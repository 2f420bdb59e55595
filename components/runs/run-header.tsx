import { Download } from "lucide-react";
import Link from "next/link";
import { ValidationBadge } from "@/components/review/validation-badge";
import { Badge } from "@/components/ui/badge";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { suiteNamed } from "@/lib/runs/suites";
import type { VisibleRun } from "@/lib/runs/visibility";
import { type QuestionFilter, runLinks } from "@/lib/site/views/run/filter";
import type { RunOverview } from "@/lib/site/views/run/overview";
import { ProvenanceBadges, provenanceNotes } from "./provenance-badges";

const FORMATS = { csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet", original: "Original’s format" };

function Caveats({ notice, overview }: { notice: string | null; overview: RunOverview }) {
  const { summary, provenance, stopped } = overview;
  const labels = provenanceNotes(provenance);
  // Rounded down, so that a run with something missing never reads as 100%.
  const covered = `${Math.floor(summary.coverage * 1000) / 10}% of its samples are fully scored.`;
  return (
    <>
      {summary.status !== "complete" && (
        <Notice tone="warning" title={`This run is ${summary.status}.`}>
          {covered}{" "}
          {summary.provisional
            ? "The scores are provisional."
            : "What is missing is left out, and never scored as zero."}{" "}
          {stopped}
        </Notice>
      )}
      {(labels.length > 0 || notice) && (
        <Notice>
          {labels.map(({ label, meaning }) => (
            <p key={label}>
              <strong className="font-semibold">{label}.</strong> {meaning}
            </p>
          ))}
          {notice && (
            <p>
              <strong className="font-semibold">About the questions.</strong> {notice}
            </p>
          )}
        </Notice>
      )}
    </>
  );
}

export function RunHeader({ view, overview, manages }: { view: VisibleRun; overview: RunOverview; manages: boolean }) {
  const { run, showsContent } = view;
  const { summary, provenance, rank, tied, graders, lacksJudge } = overview;
  return (
    <div className="space-y-3">
      <PageHeader
        eyebrow={
          <>
            <Link href={`/boards/${run.suite}?board=${summary.board}`} prefetch={false} className="link">
              {`${suiteNamed(run.suite).about.title} board`}
            </Link>
            {` / Run ${run.id}`}
          </>
        }
        title={run.model.name}
        meta={
          <>
            {rank !== null && !provenance.unpublished && <Badge>{`Rank ${rank}${tied ? ", tied" : ""}`}</Badge>}
            <ProvenanceBadges provenance={provenance} />
            <ValidationBadge identity={{ suite: run.suite, graders, lacksJudge }} />
            <span className="min-w-0 wrap-anywhere">
              {run.label && <strong className="font-semibold text-ink">{`${run.label} · `}</strong>}
              {summary.variant && `${summary.variant} · `}
              {`${run.itemCount.toLocaleString("en")} questions of `}
              {showsContent ? (
                <Link
                  href={`/datasets/${encodeURIComponent(run.dataset.name)}?version=${run.dataset.version}`}
                  prefetch={false}
                  className="link"
                >
                  {run.dataset.title}
                </Link>
              ) : (
                run.dataset.title
              )}
              {summary.judges.length > 0 && !summary.lacksJudge && ` · judged by ${summary.judges.join(", ")}`}
              {" · "}
              <Time value={summary.createdAt} />
            </span>
          </>
        }
        actions={
          <>
            {showsContent && (
              <LinkButton variant="primary" href="#questions">
                Read the replies
              </LinkButton>
            )}
            <LinkButton href={`/models/${run.model.entrant}`}>Report card</LinkButton>
            <LinkButton href={`/compare?base=${run.id}`}>Compare</LinkButton>
            {manages && <LinkButton href={`/admin/runs/${run.id}`}>Manage</LinkButton>}
          </>
        }
      />
      <Caveats notice={run.dataset.notice} overview={overview} />
    </div>
  );
}

/** Under a filter they hold the listed replies alone. Parquet and the original's layout are always of a whole run. */
export function RunDownloads({ view, filter }: { view: VisibleRun; filter: QuestionFilter }) {
  const links = runLinks(view.run, view.gradingId);
  const filtered = Object.keys(filter).length > 0;
  const offered = Object.entries(FORMATS)
    .filter(([format]) => !filtered || format === "csv" || format === "jsonl")
    .filter(([format]) => format !== "original" || (suiteNamed(view.run.suite).exportLayout && !view.hidesPrompt));
  return offered.map(([format, label]) => (
    <LinkButton
      key={format}
      size="sm"
      href={filtered ? links.matching(format, filter) : links.download(format)}
      download
    >
      <Download aria-hidden /> {label}
    </LinkButton>
  ));
}
