import { randomBytes } from "node:crypto";
import { expect, it } from "vitest";
import { recordCalls, recordedCalls } from "@/lib/engine/calls/journal";
import { unpackCalls } from "@/lib/engine/calls/packed-calls";
import { db, sql } from "@/lib/platform/db/client";
import { visibleRun } from "@/lib/runs/visibility";
import { callsOf } from "@/lib/site/views/question/calls";
import { choiceRows, datasetOf, openRows, run, useProvider, verdict } from "../../support/engine";
import { useInstallation } from "../../support/installation";

useInstallation();

/** It cannot be compressed to less than half, except against another copy. */
const noise = (characters) => randomBytes(characters / 2).toString("hex");
const longReply = () => `${noise(2000)} "é" \\ 中 😀 \u0001\n\nAnswer: B`;

async function storedBytes(taskId) {
  const [{ bytes }] = await sql(
    `SELECT (SELECT sum(octet_length(request)) FROM "Call" WHERE "taskId" = $1)
       + (SELECT sum(length(packed)) FROM "Call" WHERE "taskId" = $1)
       + (SELECT sum(length(deflated)) FROM "RequestDictionary" WHERE "taskId" = $1) AS bytes`,
    taskId,
  );
  return Number(bytes);
}

it.each([
  ["medsafe", openRows(6), { judges: ["local/judge", "local/judge-too"] }],
  ["multiturn", choiceRows(6), {}],
])("shows each request of a %s run as the provider got it, from a third of the bytes", async (suite, rows, more) => {
  const provider = await useProvider((request) => (request.model === "x" ? longReply() : verdict(request, true)));
  const { id } = await run({ suite, dataset: await datasetOf(rows, suite), ...more });
  const view = await visibleRun(id, { role: "admin" });
  const calls = await Promise.all(rows.map((_, seq) => callsOf(view, seq, [])));
  const shown = calls.flat().map(({ parts }) => parts.flatMap(({ label, text }) => (/^Sent/.test(label) ? text : [])));
  const sent = provider.requests.map(({ messages }) => messages.map(({ content }) => content));
  expect(shown.toSorted()).toEqual(sent.toSorted());
  expect(await storedBytes(view.gradingId)).toBeLessThan(JSON.stringify(sent).length / 3);
});

it("gives back calls of any size, even if the commit that first used their dictionary was lost", async () => {
  await useProvider(() => "Answer: B");
  const { gradingId } = await visibleRun((await run({ dataset: await datasetOf(choiceRows(1)) })).id, {
    role: "admin",
  });
  const shared = noise(3000);
  const texts = [shared, `${shared}\0\ud800`, noise(100_000) + shared, shared + noise(100_000), "short", shared];
  const rows = texts.map((text, index) => ({
    scope: "own",
    seq: index % 2,
    step: "step",
    try: index,
    round: 0,
    role: "judge",
    model: "local/judge",
    request: JSON.stringify(text),
    response: JSON.stringify({ text: `verdict ${index}\n` }),
    sent: index % 2 ? JSON.stringify({ index }) : null,
  }));
  const lost = db().$transaction(async (transaction) => {
    await recordCalls(gradingId, rows.slice(0, 1), transaction);
    throw new Error("lost");
  });
  await expect(lost).rejects.toThrow("lost");
  for (const row of rows.slice(1)) await recordCalls(gradingId, [row]);
  const stored = await db().call.findMany({ where: { scope: "own" }, orderBy: { try: "asc" } });
  expect(stored.map(({ request }) => request !== null)).toEqual([false, false, false, true, false]);
  expect(await unpackCalls(stored)).toMatchObject(rows.slice(1));
  const replayed = rows.slice(1).map(({ response }) => ({ response }));
  expect(await recordedCalls(["own"], 0, 1)).toMatchObject(replayed);
});

it("packs a judge's response, and still shows the settings that it was sent", async () => {
  await useProvider((request) => (request.model === "x" ? longReply() : verdict(request, true)));
  const { id } = await run({ dataset: await datasetOf(openRows(3)), judges: ["local/judge"] });
  const where = { role: "judge", taskId: (await visibleRun(id, { role: "admin" })).gradingId };
  expect(await db().call.count({ where: { ...where, response: null } })).toBe(await db().call.count({ where }));
  const tally = await db().tally.findFirstOrThrow({ where });
  expect(JSON.parse(tally.sent).sent).toMatchObject({ model: "judge", temperature: 0 });
});
