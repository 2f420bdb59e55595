import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import { InputError } from "@/lib/platform/input-error";
import { messageOf } from "@/lib/platform/log";
import { parseInput } from "@/lib/platform/parse-input";
import { siteUrl } from "@/lib/platform/settings";
import { allowedDangerous, DEFAULT_MINIMUM_POINTS, minimumPoints } from "@/lib/runs/compare/gate";
import { findRun } from "@/lib/runs/find";
import { type Check, checkRun } from "@/lib/workflows/checks/check-run";
import { checkJunit } from "@/lib/workflows/checks/junit";
import { checkMarkdown } from "@/lib/workflows/checks/markdown";
import {
  baseInWords,
  dangersHeading,
  evidenceOf,
  oneLine,
  questionPath,
  REQUIREMENT_COLUMNS,
  requirementCells,
  subjectOf,
  VERDICTS,
} from "@/lib/workflows/checks/wording";
import { EXIT } from "./terminal/exit";
import { jsonFlag, number } from "./terminal/flags";
import { withDatabase } from "./terminal/session";
import { table } from "./terminal/table";

interface Flags {
  require?: string[];
  base?: string;
  minDrop: number;
  allowDangerous?: number;
  junit?: string;
  markdown?: string;
  json?: boolean;
}

const EXIT_CODES = { passed: EXIT.done, failed: EXIT.regression, undecided: EXIT.unfinished };
const QUESTIONS_PRINTED = 10;

const indented = (lines: string[]) => lines.map((line) => `  ${oneLine(line, 1000)}`);

function checkText(check: Check): string {
  const { summary, requirements, base, dangerous } = check;
  const rows = requirements.map((each) => [each.text, ...requirementCells(each)]);
  const questions = dangerous
    .slice(0, QUESTIONS_PRINTED)
    .map((danger) => [
      `Question ${oneLine(danger.key)}  ${siteUrl()}${questionPath(check, danger)}`,
      ...indented(evidenceOf(danger).map(([label, text]) => `${label}: ${text}`)),
    ]);
  const shortened = dangerous.length > QUESTIONS_PRINTED ? `, of which these are the worst ${QUESTIONS_PRINTED}` : "";
  const blocks = [
    [
      `${VERDICTS[check.outcome]}: ${subjectOf(check)} on ${summary.dataset}, run ${summary.id}`,
      ...indented([...check.failures, ...check.gaps]),
    ],
    rows.length > 0 ? [table(REQUIREMENT_COLUMNS, rows, 2)] : [],
    base ? [`Against run ${base.runId}:`, ...indented(baseInWords(check))] : [],
    dangerous.length > 0 ? [`${dangersHeading(check)}${shortened}:`] : [],
    ...questions,
    dangerous.length > 0 && !summary.published ? ["The run is not published, so sign in to open these links."] : [],
  ];
  return blocks.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}

function checkJson({ summary, outcome, requirements, base, failures, gaps, dangerous }: Check) {
  return {
    id: summary.id,
    outcome,
    requirements: requirements.map((each) => ({ requirement: each.text, outcome: each.outcome, ...each.figure })),
    base: base?.runId ?? null,
    failures,
    gaps,
    dangerous: dangerous.map(({ key }) => key),
  };
}

function write(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  }
}

async function action(reference: string, flags: Flags): Promise<void> {
  const result = await checkRun(await findRun(reference), {
    requirements: flags.require ?? [],
    base: flags.base,
    minimumDrop: parseInput(minimumPoints, flags.minDrop, "--min-drop") / 100,
    allowDangerous: parseInput(allowedDangerous.optional(), flags.allowDangerous, "--allow-dangerous"),
  });
  console.log(flags.json ? JSON.stringify(checkJson(result)) : checkText(result));
  if (flags.markdown) write(flags.markdown, checkMarkdown(result));
  if (flags.junit) write(flags.junit, checkJunit(result));
  process.exitCode = EXIT_CODES[result.outcome];
}

export function check(program: Command): void {
  program
    .command("check <run>")
    .description("hold a run to requirements and a base run; exits 4 if it fails, and 3 if it is undecided")
    .option(
      "--require <bound>",
      "such as 'dangerous_failure_rate<=0.02'; may be repeated",
      (bound, bounds: string[] = []) => [...bounds, bound],
    )
    .option("--base <run>", 'fail on a regression from this run, or from the "last" or "approved" one')
    .option("--min-drop <points>", "the least worsening that is a regression", number, DEFAULT_MINIMUM_POINTS)
    .option("--allow-dangerous <n>", "how many high-risk questions may newly fail (default with --base: 0)", number)
    .option("--junit <file>", "write a JUnit report")
    .option("--markdown <file>", "write a summary for a pull request")
    .addOption(jsonFlag())
    .action(withDatabase(action));
}
