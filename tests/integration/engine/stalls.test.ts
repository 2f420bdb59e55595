import { expect, it } from "vitest";
import { choiceRows, datasetOf, openRows, queue, useProvider, work } from "../../support/engine";
import { useInstallation } from "../../support/installation";

useInstallation();

const STEADY = { calls: 32, delayMs: 500 };
/** It leaves room for a busy machine. With no limit on the work, the loops hold the worker for 20 seconds. */
const MOST_LATENCY_MS = 2500;

it("sixteen looping replies do not stall another run, or pass for its model's latency", async () => {
  const loop = ". ".repeat(500_000);
  await useProvider(({ model }) => (model === "looping" ? loop : { text: "Answer: B", delayMs: STEADY.delayMs }));
  const requests = [
    { dataset: await datasetOf(choiceRows(STEADY.calls)), models: ["local/steady"], concurrency: 8 },
    { dataset: await datasetOf(openRows(16)), models: ["local/looping"], concurrency: 16 },
  ];
  const [steady, looping] = await work(async (starter) => {
    const ids = await Promise.all(requests.map((request) => queue(request, starter)));
    return ids.flat();
  });

  expect([steady.usage.model.calls, looping.usage.model.calls]).toEqual([STEADY.calls, 16]);
  expect(steady.usage.model.meanLatencyMs).toBeLessThan(MOST_LATENCY_MS);
}, 180_000);
