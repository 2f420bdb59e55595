import { unpackCalls } from "@/lib/engine/calls/packed-calls";
import { specOf } from "@/lib/engine/models/models";
import { db } from "@/lib/platform/db/client";
import { openDatabase } from "@/lib/platform/db/open";
import { unpackTurns, wholeResponse } from "@/lib/platform/db/stored-turns";
import { runItems } from "@/lib/runs/aggregate";
import type { Recording } from "@/lib/runs/examples/recording";
import { optionsOf } from "@/lib/runs/suites";
import { updateRecording, writeRecording } from "./update-recording";

/** Writes every published run of a real model in this home to data/examples. */
async function recordPublishedRuns(): Promise<void> {
  const database = await openDatabase();
  const runs = await db().run.findMany({
    where: {
      published: { isNot: null },
      example: false,
      imported: false,
      repeats: 1,
      model: { provider: { not: "baseline" } },
    },
    include: { model: true },
  });
  for (const run of runs) {
    const items = await runItems(run);
    const calls = await db().call.findMany({
      where: { scope: run.id },
      orderBy: [{ seq: "asc" }, { step: "asc" }, { try: "asc" }],
      omit: { scope: true, round: true, createdAt: true },
    });
    const samples = await db().sample.findMany({ where: { runId: run.id }, orderBy: { seq: "asc" } });
    const turns = samples.map(unpackTurns);
    const recording: Recording = {
      suite: run.suite,
      options: optionsOf(run),
      limit: run.limit ?? undefined,
      seed: run.seed,
      model: specOf(run.model),
      recordedAt: run.createdAt.toISOString(),
      calls: (await unpackCalls(calls)).map(({ seq, taskId: _, ...call }) => ({
        item: items[seq]?.key ?? "",
        ...call,
        response: wholeResponse(call, turns[seq] ?? []),
      })),
    };
    const name = `${run.suite}.${run.model.modelId}`;
    writeRecording(name, recording);
    console.log(`${calls.length} calls in ${name}`);
  }
  await database.close();
}

// docs/examples.md has the whole recipe.
const names = process.argv.slice(2);
if (names.length === 0) await recordPublishedRuns();
for (const name of names) {
  const baseUrl = process.env.LOCAL_BASE_URL;
  if (!baseUrl) throw new Error("Set LOCAL_BASE_URL to the address at which the model is served.");
  console.log(`${await updateRecording(name, baseUrl)} new calls in ${name}`);
}
