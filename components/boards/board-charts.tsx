import { Suspense } from "react";
import { ChartGrid } from "@/components/charts/chart-grid";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import { judgeNotes } from "@/lib/runs/judge-notes";
import { boardSourceOf, type Chart, hasFigures } from "@/lib/scoring/charts/chart";
import { chartFilterOf, onFilter } from "@/lib/scoring/charts/chart-rows";
import { partsOf } from "@/lib/scoring/stats/parts";
import { currentViewer } from "@/lib/site/auth/viewer";
import { chartSource } from "@/lib/site/snapshot/permalink";
import type { BoardView } from "@/lib/site/views/board/board";
import { agreementCharts, chartName, crowdOf, hasAgreementChart } from "@/lib/site/views/board/charts";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";
import { isDemonstration } from "./board-facts";
import { ReweightedComposite } from "./reweighted-composite";

function weightedOf({ headline, metrics, rows }: BoardView) {
  if (headline?.aggregation.type !== "weighted") return null;
  const parts = partsOf(headline).map(({ key, weight }) => ({
    key,
    label: metrics.find((metric) => metric.key === key)?.label ?? key,
    weight: Math.round(weight * 100),
  }));
  const whole = rows
    .map((row) => ({ label: chartName(row), values: parts.flatMap(({ key }) => row.figures[key]?.value ?? []) }))
    .filter(({ values }) => values.length === parts.length);
  return whole.length > 0 ? { parts, rows: whole } : null;
}

async function JudgeAgreement({ view, source }: { view: BoardView; source: string }) {
  return <ChartGrid charts={(await agreementCharts(view)).filter(hasFigures)} source={() => source} />;
}

export async function BoardCharts({ view, charts }: { view: BoardView; charts: Chart[] }) {
  const { suite, board } = view;
  const weighted = weightedOf(view);
  if (charts.length === 0 && !weighted) return null;
  const validation = await validationNoteFor(await currentViewer())(board.identity);
  const name = [
    board.name,
    validation?.label.toLowerCase(),
    ...judgeNotes(board.identity).map(({ label }) => label.toLowerCase()),
    isDemonstration(view) && "its examples are a demonstration on small models",
  ]
    .filter(Boolean)
    .join(" · ");
  const source = await chartSource(name, `/boards/${suite.id}?board=${board.id}`);
  return (
    <Section title="A closer look" id="charts">
      <ChartGrid charts={charts} source={(chart) => boardSourceOf(chart, source)} />
      {hasAgreementChart(view) && (
        <Suspense fallback={<Skeleton label="Loading the judges' agreement" />}>
          <JudgeAgreement view={view} source={source} />
        </Suspense>
      )}
      {weighted && (
        <ReweightedComposite
          {...weighted}
          crowd={crowdOf(view)}
          scope={onFilter(view)}
          filter={chartFilterOf(view)}
          source={source}
        />
      )}
    </Section>
  );
}
