/** A board as an SVG file that stands alone: a panel for each of its first two measures, with a row for each model. */
import { create } from "xmlbuilder2";
import { suiteNamed } from "@/lib/runs/suites";
import { formatValue } from "@/lib/scoring/stats/format";
import type { Metric } from "@/lib/scoring/stats/metric";
import { chiefMetrics, figureText, rankText, rowName } from "./board-paper";
import type { BoardTable } from "./board-table";

const PAD = 20;
const ROW = 26;
const TOP = 84;
const PLOT = 220;
const PANEL = PLOT + 200;
/** A generous guess at the width of a character at 12px, since no font is at hand to measure. */
const CHARACTER = 7;
const COLOURS = { ink: "#1c2330", muted: "#5b6472", rule: "#d9dde3", accent: "#1f5fbf" };
const DIRECTIONS = { higher: " (higher is better)", lower: " (lower is better)", neither: "" };

type Node = ReturnType<typeof create>;

/** XML has no way to write a control character. */
function write(parent: Node, text: string, attributes: Record<string, string | number>): void {
  parent.ele("text", attributes).txt(text.replace(/\p{Cc}/gu, " "));
}

/** From zero, or below it, to a round number past the widest interval. */
function axisOf({ key, unit }: Metric, { rows }: BoardTable) {
  const figures = rows.flatMap(({ metrics }) => metrics[key] ?? []);
  const step = unit === "count" ? 2 : 0.1;
  const least = Math.floor(Math.min(0, ...figures.map(({ low }) => low)) / step) * step;
  const most = Math.ceil(Math.max(step, ...figures.map(({ high }) => high)) / step) * step;
  return {
    ticks: [least, least < 0 ? 0 : most / 2, most],
    place: (value: number) => Number(((PLOT * (value - least)) / (most - least)).toFixed(1)),
  };
}

function drawPanel(panel: Node, metric: Metric, table: BoardTable): void {
  const { ticks, place } = axisOf(metric, table);
  const bottom = TOP + ROW * (table.rows.length - 0.5);
  write(panel, metric.label + DIRECTIONS[metric.direction], { y: TOP - 24, "font-weight": 600 });
  for (const tick of ticks) {
    const x = place(tick);
    panel.ele("line", { x1: x, x2: x, y1: TOP - ROW / 2, y2: bottom, stroke: COLOURS.rule });
    write(panel, formatValue(tick, metric.unit), { x, y: bottom + 16, "text-anchor": "middle", fill: COLOURS.muted });
  }
  for (const [index, { metrics, rank }] of table.rows.entries()) {
    const figure = metrics[metric.key];
    const y = TOP + ROW * index;
    write(panel, figure ? figureText(figure, metric) : "–", { x: PLOT + 14, y: y + 4 });
    if (!figure) continue;
    const colour = rank === null ? COLOURS.muted : COLOURS.accent;
    panel.ele("line", {
      x1: place(figure.low),
      x2: place(figure.high),
      y1: y,
      y2: y,
      stroke: colour,
      "stroke-width": 2,
    });
    panel.ele("circle", { cx: place(figure.value), cy: y, r: 4, fill: colour });
  }
}

export function boardPicture(table: BoardTable, caption: string): string {
  const { rows, board } = table;
  const { title } = suiteNamed(board.suite).about;
  const metrics = chiefMetrics(table).slice(0, 2);
  const left = PAD + 56 + CHARACTER * Math.max(...rows.map((row) => rowName(row).length));
  const width = left + PANEL * Math.max(metrics.length, 1);
  const lineLength = Math.floor((width - 2 * PAD) / (CHARACTER - 1));
  const captionLines = caption.match(new RegExp(`\\S.{0,${lineLength}}(?=\\s|$)|\\S+`, "g")) ?? [];
  const captionTop = TOP + ROW * rows.length + 34;
  const height = captionTop + 15 * captionLines.length + PAD / 2;

  const svg = create().ele("http://www.w3.org/2000/svg", "svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Inter, Helvetica, Arial, sans-serif",
    "font-size": 12,
    fill: COLOURS.ink,
  });
  svg.ele("title").txt(title);
  svg.ele("rect", { width, height, fill: "white" });
  write(svg, title, { x: PAD, y: PAD + 12, "font-size": 16, "font-weight": 600 });
  for (const [index, row] of rows.entries()) {
    const y = TOP + ROW * index + 4;
    write(svg, rankText(row, rows), { x: PAD, y, fill: COLOURS.muted });
    write(svg, rowName(row), { x: PAD + 30, y });
  }
  for (const [index, metric] of metrics.entries()) {
    drawPanel(svg.ele("g", { transform: `translate(${left + PANEL * index})` }), metric, table);
  }
  for (const [index, line] of captionLines.entries()) {
    write(svg, line, { x: PAD, y: captionTop + 15 * index, "font-size": 11, fill: COLOURS.muted });
  }
  return `${svg.end({ prettyPrint: true })}\n`;
}
