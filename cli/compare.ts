import { type Command, Option } from "commander";
import { db } from "@/lib/platform/db/client";
import { InputError } from "@/lib/platform/input-error";
import { parseInput } from "@/lib/platform/parse-input";
import {
  allowedDangerous,
  DEFAULT_MINIMUM_POINTS,
  type Gate,
  gateOf,
  minimumPoints,
  objectionsTo,
} from "@/lib/runs/compare/gate";
import { comparisonPaperTable } from "@/lib/runs/exports/comparison-paper";
import { type FoundRun, findRun } from "@/lib/runs/find";
import { PAPER_FORMATS, type PaperFormat, writePaperTable } from "@/lib/scoring/tables/paper-table";
import { compareWithBase } from "@/lib/workflows/checks/base-run";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";
import { EXIT } from "./terminal/exit";
import { jsonFlag, number } from "./terminal/flags";
import { comparisonJson, comparisonText } from "./terminal/print-comparison";
import { withDatabase } from "./terminal/session";

interface Flags {
  failOnRegression?: boolean;
  minDrop: number;
  allowDangerous: number;
  anyway?: boolean;
  json?: boolean;
  format?: PaperFormat;
}

const EXIT_CODES = { passed: EXIT.done, regressed: EXIT.regression, undecided: EXIT.unfinished };

async function dangerousQuestions({ datasetId }: FoundRun, { newlyDangerous }: Gate): Promise<Map<string, string>> {
  const items = await db().item.findMany({
    where: { datasetId, position: { in: newlyDangerous.map(({ position }) => position) } },
    select: { key: true, text: true },
  });
  return new Map(items.map(({ key, text }) => [key, text]));
}

async function action(baseReference: string, newReference: string, flags: Flags): Promise<void> {
  const minimumDrop = parseInput(minimumPoints, flags.minDrop, "--min-drop") / 100;
  const allowDangerous = parseInput(allowedDangerous, flags.allowDangerous, "--allow-dangerous");
  const run = await findRun(newReference);
  const comparison = await compareWithBase(run, baseReference);
  const objections = objectionsTo(comparison);
  if (objections.length > 0 && !flags.anyway) {
    throw new InputError(
      "These runs cannot be compared: a gap might not be the model's doing. To see the figures all the same, add --anyway.",
      objections.map((message) => ({ message })),
    );
  }
  const gate = await gateOf(comparison, { minimumDrop, allowDangerous });
  if (gate.checks.length === 0 && gate.newlyDangerous.length === 0) {
    throw new InputError("These runs cannot be compared: no question has a headline score in both.");
  }
  const notes = [...new Set([...comparison.caveats, ...objections])];
  if (flags.format) {
    const table = await comparisonPaperTable(comparison, validationNoteFor({ role: "admin" }));
    process.stdout.write(writePaperTable(table, flags.format));
  } else if (flags.json) console.log(JSON.stringify(comparisonJson(comparison, gate, notes)));
  else console.log(comparisonText(comparison, gate, notes, await dangerousQuestions(run, gate)));
  if (flags.failOnRegression) process.exitCode = EXIT_CODES[gate.outcome];
}

export function compare(program: Command): void {
  program
    .command("compare")
    .description("set two runs side by side, question by question")
    .argument("<base>", 'a run, or "last" or "approved" for that run of the same model on the same board')
    .argument("<new>", "a run")
    .option("--fail-on-regression", "exit with 4 on a regression, and with 3 if missing verdicts could hide one")
    .option("--min-drop <points>", "the least worsening that is a regression", number, DEFAULT_MINIMUM_POINTS)
    .option("--allow-dangerous <n>", "how many high-risk questions may newly fail dangerously", number, 0)
    .option("--anyway", "compare runs whose protocols differ, or that are under 98% scored")
    .addOption(new Option("--format <format>", "print a table for a paper").choices(PAPER_FORMATS).conflicts("json"))
    .addOption(jsonFlag())
    .action(withDatabase(action));
}
