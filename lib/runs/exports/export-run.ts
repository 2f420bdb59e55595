import { requireContent } from "@/lib/data/datasets/starters";
import { InputError } from "@/lib/platform/input-error";
import { exportSamples } from "@/lib/runs/export-lines";
import type { ValidationNote } from "@/lib/runs/judge-notes";
import { suiteNamed } from "@/lib/runs/suites";
import type { VisibleRun } from "@/lib/runs/visibility";
import { shownSettings } from "@/lib/runs/visibility";
import { fileSafe, type Piece } from "@/lib/scoring/suites/files/export-layout";
import { baseNameOf, CONTENT_TYPES, type Download, inChunks, inLargePieces, textDownload } from "./download";
import { methodsParagraph } from "./methods";
import { runsAsCsv, runsAsJsonLines, runsAsParquet } from "./run-lines";
import { zipped } from "./zip";

export const TIDY_FORMATS = ["jsonl", "csv", "parquet"] as const;
export type TidyFormat = (typeof TIDY_FORMATS)[number];
export const RUN_FORMATS = [...TIDY_FORMATS, "original", "methods"] as const;
export type RunFormat = (typeof RUN_FORMATS)[number];

/** A layout that is a folder downloads as its zip. Read `chunks` or `pieces`, not both. */
export interface RunDownload extends Download {
  pieces?: AsyncIterable<Piece>;
}

async function* withNotice(notice: string | null, pieces: AsyncIterable<Piece>): AsyncGenerator<Piece> {
  if (notice) yield { path: "NOTICE.txt", text: `${notice}\n` };
  yield* pieces;
}

function inOriginalLayout({ run, gradingId, showsContent }: VisibleRun): RunDownload {
  if (!showsContent) {
    throw new InputError("The original's layout holds the questions, and this dataset is private. Use jsonl or csv.");
  }
  const { exportLayout: layout, item, options } = suiteNamed(run.suite);
  if (!layout) throw new InputError(`The original of ${run.suite} has no published output layout. Use jsonl or csv.`);
  async function* samples() {
    for await (const sample of exportSamples(run, gradingId)) yield { ...sample, item: item.parse(sample.item) };
  }
  const { asked, promptWithheld } = shownSettings(run.model, null);
  const exported = {
    ...run,
    settings: asked,
    promptWithheld,
    options: options.parse(JSON.parse(run.options)),
    samples: samples(),
  };
  if ("file" in layout) {
    const fileName = fileSafe(run.model.name) + layout.fileSuffix;
    return { fileName, contentType: CONTENT_TYPES.json, chunks: inChunks(layout.file(exported)) };
  }
  const pieces = inLargePieces(withNotice(run.dataset.notice, layout.folder(exported)));
  const name = baseNameOf(run);
  return { fileName: `${name}.zip`, contentType: CONTENT_TYPES.zip, chunks: zipped(name, pieces), pieces };
}

/** One row for each run, item, condition and repeat. */
export function tidyDownload(name: string, views: VisibleRun[], format: TidyFormat): Download {
  for (const { run } of views) requireContent(run.dataset);
  const asText = format === "csv" ? runsAsCsv : runsAsJsonLines;
  return {
    fileName: `${name}.${format}`,
    contentType: CONTENT_TYPES[format],
    chunks: format === "parquet" ? runsAsParquet(views) : inChunks(asText(views)),
  };
}

/** A run that is named twice is written once, so that its rows are never counted double. */
export function runDownload(named: VisibleRun[], format: RunFormat, validationNote: ValidationNote): RunDownload {
  const views = [...new Map(named.map((view) => [view.gradingId, view])).values()];
  const only = views.length === 1 ? views[0] : undefined;
  if (format !== "original" && format !== "methods") {
    return tidyDownload(only ? baseNameOf(only.run) : `${views.length}-runs`, views, format);
  }
  if (!only) throw new InputError(`The format "${format}" is of one run. Name one, or use jsonl, csv or parquet.`);
  if (format === "original") return inOriginalLayout(only);
  const methods = async () => `${await methodsParagraph(only, validationNote)}\n`;
  return textDownload(`${baseNameOf(only.run)}-methods`, "txt", methods);
}
