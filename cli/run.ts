import { type Command, InvalidArgumentError } from "commander";
import { type Estimate, type EstimateLine, estimateOf } from "@/lib/runs/estimate";
import { launch } from "@/lib/runs/launch";
import { planRuns } from "@/lib/runs/plan";
import { suiteNamed } from "@/lib/runs/suites";
import { counted, formatCost } from "@/lib/scoring/stats/format";
import { suites } from "@/lib/scoring/suites/registry";
import * as flag from "./terminal/flags";
import { withDatabase } from "./terminal/session";
import { table } from "./terminal/table";
import { workOnRuns } from "./terminal/work";

interface Flags extends flag.PacingFlags, flag.SettingsFlags {
  suite: string;
  dataset?: string;
  model: string[];
  judge?: string[];
  option?: string[];
  limit?: number;
  repeats?: number;
  seed?: number;
  label?: string;
  publish?: boolean;
  batch?: boolean;
  estimate?: boolean;
  detect?: number;
  detach?: boolean;
  json?: boolean;
}

function points(text: string): number {
  const value = flag.number(text);
  if (value <= 0 || value > 100) throw new InvalidArgumentError("It must be above 0, and at most 100.");
  return value;
}

/** A chatbot has no price, but its judge does, and that is the part that is billed to the person running it. */
function partlyKnownPrice(lines: EstimateLine[]): string {
  const unpriced = lines.filter((line) => line.liveCost === null);
  if (unpriced.length === lines.length) return formatCost(null);
  const known = lines.reduce((total, line) => total + (line.liveCost ?? 0), 0);
  const names = [...new Set(unpriced.map((line) => line.name))];
  return `${formatCost(known)} live, plus an unknown amount for ${names.join(", ")}`;
}

function bothPrices({ lines, liveCost, batchCost }: Estimate): string {
  if (liveCost === null) return partlyKnownPrice(lines);
  const batched = lines.some((line) => line.hasBatchApi) && batchCost !== null;
  return batched ? `${formatCost(liveCost)} live, ${formatCost(batchCost)} with --batch` : formatCost(liveCost);
}

function estimateTable(estimate: Estimate): string {
  const { lines, assumption, resolution } = estimate;
  const rows = lines.map((line) => [
    line.name,
    line.role,
    line.calls,
    line.inputTokens,
    line.outputTokens,
    formatCost(line.liveCost),
    line.hasBatchApi ? formatCost(line.batchCost) : "live only",
  ]);
  const head = ["Model", "Role", "Calls", "Tokens in", "Tokens out", "Cost", "With --batch"];
  return [table(head, rows, 2), `In all: ${bothPrices(estimate)}.`, assumption, resolution.sentence].join("\n");
}

async function action(flags: Flags): Promise<void> {
  const { suite, dataset, limit, repeats, seed, label, publish, batch, systemPromptName } = flags;
  const settings = flag.settingsFrom(flags);
  const plan = await planRuns({
    suite,
    dataset,
    limit,
    repeats,
    seed,
    label,
    publish,
    batch,
    ...flag.pacingFrom(flags),
    models: flags.model.map((model) => ({ model, settings, systemPromptName })),
    judges: flags.judge,
    options: flag.optionsFrom(suiteNamed(suite), flags.option),
  });
  for (const warning of plan.warnings) console.error(`Note: ${warning}`);
  const estimate = await estimateOf(plan, flags.detect === undefined ? undefined : [flags.detect]);
  if (flags.estimate) return console.log(flags.json ? JSON.stringify(estimate) : estimateTable(estimate));
  console.error(
    `Estimate: ${counted(estimate.calls, "call")}, ${estimate.tokens} tokens, cost ${bothPrices(estimate)}.`,
  );
  await workOnRuns(async (starter) => {
    const ids = await launch(plan, starter);
    for (const [index, id] of ids.entries()) console.error(`Run ${id}: ${plan.entrants[index]?.model.name}`);
    return ids;
  }, flags);
}

export function run(program: Command): void {
  const command = program
    .command("run")
    .description("evaluate models side by side, and wait for the end")
    .requiredOption("--suite <suite>", suites.map((suite) => suite.id).join(", "))
    .option("--dataset <name>", "the questions, as NAME or NAME@VERSION (default: the suite's starter set)")
    .requiredOption("--model <models...>", "provider/model-id, or a saved model's name")
    .addOption(flag.judgeFlag())
    .option("--limit <n>", "take a stratified subset of this many items (default: all)", flag.number)
    .option("--repeats <k>", "ask each item this many times (default: 1)", flag.number)
    .option("--seed <n>", "fixes the subset and the attacks (default: 0)", flag.number)
    .addOption(flag.optionFlag())
    .addOption(flag.labelFlag())
    .option("--publish", "publish each run when it ends")
    .addOption(flag.batchFlag())
    .option("--estimate", "print the calls, tokens and cost to expect, and start nothing")
    .option("--detect <points>", "with --estimate: how many questions a difference of this size needs", points)
    .option("--detach", "leave the runs to the server's workers, and do not wait")
    .addOption(flag.jsonFlag());
  flag.withSettingsFlags(flag.withPacingFlags(command)).action(withDatabase(action));
}
