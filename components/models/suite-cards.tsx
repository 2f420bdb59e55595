import Link from "next/link";
import type { FigureTable } from "@/components/charts/save-chart";
import { ValidationBadge } from "@/components/review/validation-badge";
import { ProvenanceBadges } from "@/components/runs/provenance-badges";
import { FigureValue } from "@/components/ui/figure-value";
import { IntervalBar } from "@/components/ui/interval-bar";
import { Time } from "@/components/ui/time";
import type { Suite } from "@/lib/scoring/suites/suite";
import { type Placing, rankText } from "@/lib/site/views/model/card";
import { runLinks } from "@/lib/site/views/run/filter";

const MOST_METRICS = 8;

export function placingRecords(placings: Placing[]): FigureTable {
  return {
    columns: "suite board run rank metric value low high n worst_case".split(" "),
    rows: placings.flatMap(({ suite, board, standing: { runId, rank, figures } }) =>
      Object.entries(figures).map(([key, { value, low, high, n, worst = null }]) => [
        suite.id,
        board.name,
        runId,
        rank,
        key,
        value,
        low,
        high,
        n,
        worst,
      ]),
    ),
  };
}

function OnBoard({ placing }: { placing: Placing }) {
  const { suite, board, headline, metrics, standing, view, provenance } = placing;
  const figure = headline && standing.figures[headline.key];
  const others = metrics.filter(
    ({ key, column, headline: leads }) => (column || leads) && key !== headline?.key && standing.figures[key],
  );
  return (
    <div className="grid gap-x-8 gap-y-4 py-4 break-inside-avoid md:grid-cols-[15rem_minmax(0,1fr)] print:grid-cols-[15rem_minmax(0,1fr)]">
      <div className="space-y-1">
        <p className="eyebrow">{headline ? `${headline.label}, ${headline.direction} is better` : "No score"}</p>
        <FigureValue figure={figure} unit={headline?.unit ?? "score"} layout="large" />
        {figure && <IntervalBar figure={figure} />}
        <Link href={`/boards/${suite.id}?board=${board.id}`} prefetch={false} className="link text-sm font-medium">
          {rankText(placing)}
        </Link>
      </div>
      <div className="min-w-0 space-y-3">
        <dl className="grid grid-cols-2 gap-x-6 gap-y-2.5 text-sm empty:hidden lg:grid-cols-4 print:grid-cols-4">
          {others.slice(0, MOST_METRICS).map(({ key, label, definition, unit }) => (
            <div key={key} title={definition}>
              <dt className="text-xs text-muted">{label}</dt>
              <dd>
                <FigureValue figure={standing.figures[key]} unit={unit} />
              </dd>
            </div>
          ))}
        </dl>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          <span className="min-w-0 wrap-anywhere">{board.name}</span>
          <Link href={runLinks(view.run, view.gradingId).run} prefetch={false} className="link">
            Run of <Time value={view.run.createdAt} />
          </Link>
          <ProvenanceBadges provenance={provenance} />
          <ValidationBadge identity={board.identity} />
        </div>
      </div>
    </div>
  );
}

export function SuiteCards({ bySuite }: { bySuite: { suite: Suite; placings: Placing[] }[] }) {
  const absent = bySuite.filter(({ placings }) => placings.length === 0).map(({ suite }) => suite.about.title);
  return (
    <>
      {bySuite.map(
        ({ suite, placings }) =>
          placings.length > 0 && (
            <div key={suite.id} className="divide-y rounded-md border bg-surface px-4 break-inside-avoid">
              <div className="flex flex-wrap items-baseline gap-x-3 py-2.5">
                <h3 className="font-semibold">{suite.about.title}</h3>
                <p className="text-sm text-muted">{suite.about.question}</p>
              </div>
              {placings.map((placing) => (
                <OnBoard key={placing.board.id} placing={placing} />
              ))}
            </div>
          ),
      )}
      {absent.length > 0 && <p className="text-sm text-muted">{`No result on: ${absent.join("; ")}.`}</p>}
    </>
  );
}
