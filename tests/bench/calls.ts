/** How fast calls are made and recorded, through the queue and from the CLI, and by any peer that is installed. */
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { watchMemory } from "./parts/memory";
import { installedPeers, runPeer } from "./parts/peers";
import { report } from "./parts/report";
import { choiceRows } from "./parts/rows";
import { withSite } from "./parts/site";

const IN_FLIGHT = 64;
const IDEAL_SECONDS = (2000 * 0.2) / IN_FLIGHT;

const peers = installedPeers();
if (peers.length === 0) console.log("No peer is measured: BENCH_PROMPTFOO and BENCH_INSPECT are not set.");

await withSite(async (site) => {
  for (const count of [2000, 20_000]) await site.dataset("medsafe", `q${count}`, choiceRows(count));

  function worker(count, model) {
    const request = { suite: "medsafe", dataset: `q${count}`, models: [`local/${model}`], concurrency: IN_FLIGHT };
    return site.withWorkers(1, [], (workers) => site.measure(request, workers));
  }

  async function everyCall(name, count, run) {
    await site.provider.calls();
    const memory = await run();
    const seen = await site.provider.calls();
    if (seen.calls !== count) throw new Error(`${name} made ${seen.calls} calls for ${count} questions.`);
    return { ...seen, ...memory };
  }

  const cli = (count, model) =>
    everyCall("The CLI", count, async () => {
      const line = `run --suite medsafe --dataset q${count} --model local/${model} --concurrency ${IN_FLIGHT} --json`;
      const child = site.app.start(line.split(" "));
      const memory = watchMemory(child.pid);
      const { json } = await child.done;
      if (json.metrics.accuracy.value !== 0.8) throw new Error(`The true score is 80%: ${JSON.stringify(json)}`);
      return memory();
    });

  const peer = (each, count, model) =>
    everyCall(each.name, count, () => {
      const folder = mkdtempSync(join(site.app.home, "peer-"));
      return runPeer(each, { folder, rows: choiceRows(count), model, url: site.provider.url, inFlight: IN_FLIGHT });
    });

  const slow = (name, { seconds, peak }) =>
    `2,000 at 200 ms, ${name}: ${seconds.toFixed(2)} s, ${(seconds / IDEAL_SECONDS).toFixed(2)}× the ideal, ${peak} MiB`;
  for (const [name, run] of Object.entries({ worker, cli })) {
    const result = await run(2000, "wait-200");
    report(`${slow(name, result)} (target: 1.25×)`, result.seconds <= 1.25 * IDEAL_SECONDS);
  }
  for (const each of peers) report(slow(each.name, await peer(each, 2000, "wait-200")));

  const fast = (name, { calls, seconds, rate, peak }) =>
    `${calls.toLocaleString("en")} at 0 ms, ${name}: ${seconds.toFixed(1)} s, ${Math.round(rate)} calls/s, ${peak} MiB`;
  const small = await worker(2000, "now");
  const large = await worker(20_000, "now");
  report(fast("worker", small));
  report(`${fast("worker", large)} (target: 400 MiB)`, large.peak < 400);
  const growth = large.seconds / small.seconds;
  report(`Ten times the questions took ${growth.toFixed(1)} times as long (target: at most 10)`, growth <= 10);
  report(fast("cli", await cli(20_000, "now")));
  for (const each of peers) {
    const theirs = await peer(each, 20_000, "now");
    const times = large.rate / theirs.rate;
    const target = each.name === "promptfoo" ? 9.9 : 0;
    const ours = `the worker makes ${times.toFixed(1)}× the calls${target ? ` (target: ${target}×)` : ""}`;
    report(`${fast(each.name, theirs)}; ${ours}`, times >= target);
  }
});
