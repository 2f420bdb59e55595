import { ChartFrame } from "@/components/charts/chart-frame";
import { ticksFor, tickText } from "@/components/charts/scale";
import { formatDay } from "@/components/ui/time";
import { truncate } from "@/lib/platform/truncate";
import { formatInterval, formatValue } from "@/lib/scoring/stats/format";
import type { History } from "@/lib/site/views/model/history";

const [TOP, BOTTOM, HEIGHT] = [12, 180, 206];
/** With more runs than this, or longer text, the labels would run into each other. */
const [MOST_LABELLED, LONGEST_LABEL] = [5, 14];

/** Drawn on the server, with places across in per cent, so that it fits any width and is there when printed. */
export function HistoryChart({ history: { boardId, suite, board, metric, runs } }: { history: History }) {
  const points = runs.flatMap(({ id, label, at, figure }) => (figure ? { id, runLabel: label, at, ...figure } : []));
  const [first, last] = [points[0], points.at(-1)];
  if (!metric || !first || !last || first === last) return null;
  const { unit, label, direction } = metric;
  const ticks = ticksFor(points.flatMap(({ low, high }) => [low, high]));
  const [least = 0, most = 1] = [ticks[0], ticks.at(-1)];
  const y = (value: number) => Math.round(10 * (BOTTOM - ((BOTTOM - TOP) * (value - least)) / (most - least))) / 10;
  const x = (place: number) => `${(22 + (64 * place) / (points.length - 1)).toFixed(1)}%`;
  const title = `${suite}: ${label.toLowerCase()}, run by run`;
  return (
    <ChartFrame
      id={`history-${boardId}`}
      title={title}
      caption={`${board}. Each dot is a run, oldest first, with its 95% interval; ${direction} is better.`}
      table={{
        columns: ["Date", label, "95% interval", "n"],
        rows: points.map((each) => [
          [formatDay(each.at), each.runLabel].filter(Boolean).join(" · "),
          formatValue(each.value, unit),
          formatInterval(each, unit),
          each.n,
        ]),
      }}
      csv={{
        columns: ["date", "run", "metric", "value", "low", "high", "n"],
        rows: points.map(({ at, id, value, low, high, n }) => [at.toISOString(), id, metric.key, value, low, high, n]),
      }}
    >
      <svg data-drawing role="img" aria-label={title} width="100%" height={HEIGHT} className="fill-muted text-xs">
        {ticks.map((tick) => (
          <g key={tick}>
            <line x1="44" x2="96%" y1={y(tick)} y2={y(tick)} className="stroke-line" />
            <text x="38" y={y(tick) + 4} textAnchor="end">
              {tickText(tick, unit)}
            </text>
          </g>
        ))}
        {points.map(({ id, runLabel, value, low, high }, place) => (
          <g key={id} className="fill-chart-1 stroke-chart-1">
            <line x1={x(place)} x2={x(place)} y1={y(low)} y2={y(high)} strokeWidth="1.5" />
            <circle cx={x(place)} cy={y(value)} r={points.length > 30 ? 2 : 4} />
            {runLabel && <title>{runLabel}</title>}
            {runLabel && points.length <= MOST_LABELLED && (
              <text x={x(place)} y={y(high) - 3} textAnchor="middle" className="fill-ink stroke-none">
                {truncate(runLabel, LONGEST_LABEL)}
              </text>
            )}
          </g>
        ))}
        <text x={x(0)} y={HEIGHT - 4} textAnchor="middle">
          {formatDay(first.at)}
        </text>
        <text x={x(points.length - 1)} y={HEIGHT - 4} textAnchor="middle">
          {formatDay(last.at)}
        </text>
      </svg>
    </ChartFrame>
  );
}
