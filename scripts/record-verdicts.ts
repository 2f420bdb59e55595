// Writes the verdicts on this home's example runs to data/examples/verdicts. docs/examples.md has the whole recipe.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { unpackCalls } from "@/lib/engine/calls/packed-calls";
import { db } from "@/lib/platform/db/client";
import { openDatabase } from "@/lib/platform/db/open";
import { EXAMPLE_JUDGE, requestHash, verdictsPath } from "@/lib/runs/examples/verdicts";
import { suites } from "@/lib/scoring/suites/registry";

const completion = z.object({ reply: z.object({ text: z.string() }) });

const database = await openDatabase();
for (const { id: suite } of suites) {
  const calls = await db().call.findMany({
    where: { model: EXAMPLE_JUDGE, task: { grading: { run: { suite, example: true } } } },
  });
  if (calls.length === 0) continue;
  const verdicts = new Map(
    (await unpackCalls(calls)).map((call) => [
      requestHash(JSON.parse(call.request)),
      completion.parse(JSON.parse(call.response)).reply.text,
    ]),
  );
  const lines = [...verdicts].map(([request, response]) => `${JSON.stringify({ request, response })}\n`);
  mkdirSync(dirname(verdictsPath(suite)), { recursive: true });
  writeFileSync(verdictsPath(suite), lines.sort().join(""));
  console.log(`${lines.length} verdicts in ${verdictsPath(suite)}`);
}
await database.close();
