import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { enforce } from "@/lib/data/datasets/files/limits";
import { importDataset } from "@/lib/data/datasets/import";
import { describeProblem } from "@/lib/platform/input-error";
import { suiteNamed } from "@/lib/runs/suites";
import { jsonFlag, readInputFile } from "../terminal/flags";
import { ACTOR, withDatabase } from "../terminal/session";
import { printDataset, printNotes } from "./print";
import { type ReadingFlags, readingFrom, withReadingFlags } from "./shared-flags";

const LISTED = 20;

interface Flags extends ReadingFlags {
  suite: string;
  name: string;
  sheet?: string;
  title?: string;
  licence?: string;
  source?: string;
  authorship?: string;
}

function load(path: string): Buffer {
  enforce("bytes", statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  return readInputFile(path);
}

/** Frees the bytes at the next small collection. A small file's are part of a pool, which must stay. */
function free({ buffer, length }: Uint8Array): void {
  if (buffer instanceof ArrayBuffer && buffer.byteLength === length) structuredClone(buffer, { transfer: [buffer] });
}

async function action(paths: string[], flags: Flags): Promise<void> {
  // On a large machine V8 lets the heap reach four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=10");
  const { name, title, licence, source, authorship, sheet } = flags;
  const files = paths.map((path) => ({ name: path, load: () => load(path), free }));
  const details = { name, title, licence, source, authorship, private: !flags.public };
  const { dataset, notes, leftOut } = await importDataset(
    suiteNamed(flags.suite),
    files,
    details,
    { ...readingFrom(flags), sheet },
    ACTOR,
  );
  printNotes([
    ...notes,
    ...(leftOut.length > 0 ? [`Rows that the suite cannot use were left out: ${leftOut.length}.`] : []),
    ...leftOut.slice(0, LISTED).map((problem) => `  ${describeProblem(problem)}`),
    ...(leftOut.length > LISTED ? [`  and ${leftOut.length - LISTED} more`] : []),
  ]);
  printDataset(dataset, flags.json);
}

export function importCommand(group: Command): void {
  const command = group
    .command("import <files...>")
    .description("store JSON, JSON Lines, CSV, TSV, xlsx or Parquet files as one dataset")
    .requiredOption("--suite <suite>", "the suite that its rows are for")
    .requiredOption("--name <name>", "other items under the same name make a new version")
    .option("--sheet <name>", "a workbook's sheet, or the key of a list in a JSON object");
  withReadingFlags(command)
    .option("--title <text>", "its name on pages")
    .option("--licence <text>", "such as CC BY 4.0")
    .option("--source <text>", "where it comes from")
    .option("--authorship <text>", "who or what wrote and labelled it")
    .addOption(jsonFlag())
    .action(withDatabase(action));
}
