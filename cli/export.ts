import { type Command, Option } from "commander";
import { InputError } from "@/lib/platform/input-error";
import { boardTable } from "@/lib/runs/exports/board-table";
import type { Download } from "@/lib/runs/exports/download";
import { BOARD_FORMATS, boardDownload, boardReplies } from "@/lib/runs/exports/export-board";
import { RUN_FORMATS, type RunDownload, runDownload, TIDY_FORMATS } from "@/lib/runs/exports/export-run";
import { saveDownload } from "@/lib/runs/exports/save";
import { findRun } from "@/lib/runs/find";
import { wholeView } from "@/lib/runs/visibility";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";
import { withDatabase } from "./terminal/session";

interface Flags {
  format: string;
  out?: string;
  board?: string;
  replies?: boolean;
  unpublished?: boolean;
}

const OWNER = { role: "admin" } as const;

function formatAmong<Format extends string>(formats: readonly Format[], given: string, what: string): Format {
  const format = formats.find((each) => each === given);
  if (format) return format;
  throw new InputError(`The format "${given}" is not for ${what}. Use one of: ${formats.join(", ")}.`);
}

async function ofBoard(board: string, { format, replies, unpublished = false }: Flags): Promise<Download> {
  const table = await boardTable(board, unpublished);
  if (!table) {
    throw new InputError(
      `There is no board "${board}" with a ${unpublished ? "finished run" : "published run (see --unpublished)"}. To see a run's board: medsafe show RUN`,
    );
  }
  if (replies) return boardReplies(table, OWNER, formatAmong(TIDY_FORMATS, format, "replies"));
  const figuresFormat = formatAmong(BOARD_FORMATS, format, "a board's figures (for its replies, add --replies)");
  return boardDownload(table, figuresFormat, validationNoteFor(OWNER));
}

async function downloadOf(ids: string[], flags: Flags): Promise<RunDownload> {
  if (ids.length > 0 === (flags.board !== undefined)) throw new InputError("Give either runs' ids or --board ID.");
  if (flags.board !== undefined) return ofBoard(flags.board, flags);
  const runs = await Promise.all(ids.map(findRun));
  return runDownload(runs.map(wholeView), formatAmong(RUN_FORMATS, flags.format, "runs"), validationNoteFor(OWNER));
}

/** Stops when the reader does, as `head` may. */
async function print({ chunks }: Download): Promise<void> {
  for await (const chunk of chunks) {
    const failure = await new Promise<Error | null | undefined>((resolve) => process.stdout.write(chunk, resolve));
    if (failure && "code" in failure && failure.code === "EPIPE") return;
    if (failure) throw failure;
  }
}

async function action(ids: string[], flags: Flags): Promise<void> {
  const download = await downloadOf(ids, flags);
  if (flags.out) return console.error(`Wrote ${await saveDownload(download, flags.out)}`);
  if (download.pieces && process.stdout.isTTY) {
    throw new InputError("This layout is a folder. Add --out FOLDER, or --out FILE.zip.");
  }
  if (flags.format === "parquet" && process.stdout.isTTY) throw new InputError("Parquet is not text. Add --out FILE.");
  await print(download);
}

export function exportRun(program: Command): void {
  program
    .command("export [runs...]")
    .description("write runs' replies and scores as one table, a run's methods, or a board")
    .addOption(
      new Option("--format <format>", "original is the benchmark's own layout; markdown, latex and svg are for a board")
        .choices([...new Set([...RUN_FORMATS, ...BOARD_FORMATS])])
        .default("jsonl"),
    )
    .option("--out <path>", "a file, or a folder for a layout that is one (default: standard output)")
    .option("--board <id>", "export this board in place of runs")
    .option("--replies", "with --board, a row for each reply in place of one for each model")
    .option("--unpublished", "with --board, include runs that are not published")
    .action(withDatabase(action));
}
