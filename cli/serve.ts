import { type Command, Option } from "commander";
import { ensureStarters } from "@/lib/data/datasets/starters";
import { queueDepth } from "@/lib/engine/tasks/queue";
import { requireFreePort, startWeb, startWorker, untilListening } from "@/lib/host/server/processes";
import { log } from "@/lib/platform/log";
import { siteUrl } from "@/lib/platform/settings";
import { gradeExamples, markExamplesDone, queueExamples, wantsExamples } from "@/lib/runs/examples/load";
import { loadFigures } from "@/lib/runs/recorded/load-figures";
import { suites } from "@/lib/scoring/suites/registry";
import { prepareFirstAdmin } from "@/lib/site/auth/first-admin";
import { interruption, withDatabase } from "./terminal/session";

const EXAMPLES_WAIT_MS = 60_000;

interface Flags {
  examples?: boolean;
  dev?: boolean;
}

async function start({ examples, dev = false }: Flags, withWorker: boolean): Promise<void> {
  log.level = process.env.LOG_LEVEL || (withWorker ? "warn" : "info");
  const stopping = interruption();
  if (withWorker && process.env.REDIS_URL) await queueDepth();
  const web = await startWeb(dev);
  const children = withWorker ? [web, startWorker(dev)] : [web];
  try {
    const [first, ...later] = examples && (await wantsExamples()) ? suites : [];
    if (first) console.log("Loading the example results. This happens once, and can take a minute.");
    // The address is printed once the first suite's examples are graded, so that a first visit has replies to open.
    // They are queued first, and the worker grades them while the rest is stored.
    if (first) await queueExamples(first.id);
    await ensureStarters();
    if (examples) await loadFigures();
    const setupLink = await prepareFirstAdmin();
    await untilListening(web);
    const stopped = new AbortController();
    stopping.then(() => stopped.abort());
    if (first && withWorker)
      await gradeExamples(AbortSignal.any([stopped.signal, AbortSignal.timeout(EXAMPLES_WAIT_MS)]));
    console.log(`MedSafe Leaderboard is at ${siteUrl()}`);
    console.log(
      setupLink ? `Create the first admin with this one-time link: ${setupLink}` : `Admin: ${siteUrl()}/admin`,
    );
    for (const suite of later) await queueExamples(suite.id);
    if (first) await gradeExamples(stopped.signal);
    if (first && !stopped.signal.aborted) await markExamplesDone();
    await stopping;
  } finally {
    await Promise.all(children.map((child) => child.stop()));
  }
}

export function serve(program: Command): void {
  const ways = [
    { name: "serve", withWorker: true, description: "run the site and a worker; the setting PORT chooses the port" },
    { name: "web", withWorker: false, description: "run the site alone" },
  ];
  for (const { name, withWorker, description } of ways) {
    program
      .command(name)
      .description(description)
      .option("--no-examples", "do not load the example runs or the shipped figures of recorded results")
      .addOption(new Option("--dev", "reload on change, from a checkout").hideHelp())
      .hook("preAction", requireFreePort)
      .action(withDatabase((flags: Flags) => start(flags, withWorker)));
  }
}
