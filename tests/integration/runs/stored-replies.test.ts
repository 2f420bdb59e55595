import { expect, it } from "vitest";
import { db, pool } from "@/lib/platform/db/client";
import { unpackTurns, wholeResponse } from "@/lib/platform/db/stored-turns";
import { regradeRun } from "@/lib/runs/control";
import { queueExamples } from "@/lib/runs/examples/load";
import { sourceFromBytes } from "@/lib/runs/imports/source";
import { visibleRun } from "@/lib/runs/visibility";
import { callsOf } from "@/lib/site/views/question/calls";
import { again, choiceRows, datasetOf, openRows, run, useProvider, verdict } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { contentsOf } from "../workflows/every-table";
import { imported, linesOf, medmisRows } from "./fixtures";

useInstallation();

const turnsOf = async (runId) => unpackTurns(await db().sample.findFirstOrThrow({ where: { runId, seq: 0 } }));
const timesStored = async (word) => JSON.stringify(await contentsOf(pool())).split(word).length - 1;

it("stores a reply's text once and its thinking once, and still shows the call as it was", async () => {
  const raw = '<think>\nPONDERED "this".\n</think>\n\nUTTERED, with a \\ and é.\nAnswer: B';
  const provider = await useProvider(() => raw);
  const { id } = await run({ dataset: await datasetOf(choiceRows(1)) });
  expect([await timesStored("UTTERED"), await timesStored("PONDERED")]).toEqual([1, 1]);
  const [call] = await callsOf(await visibleRun(id, { role: "admin" }), 0, []);
  expect(call.parts.map(({ text }) => text)).toEqual([provider.requests[0].messages[0].content, raw]);
  expect(await linesOf(id)).toMatchObject([
    { response: "UTTERED, with a \\ and é.\nAnswer: B", thinking: 'PONDERED "this".', answer: "B" },
  ]);
});

it.each(["B", '"', "\u0001 \u0002 $& B", "a \0 and a lone \ud800", "😀 B 😀"])(
  "gives back the reply %j exactly, from the sample and from the journal",
  async (text) => {
    await useProvider(() => ({ text, thinking: "e" }));
    const { id } = await run({ suite: "medmis", dataset: await datasetOf(medmisRows(1), "medmis") });
    const turns = await turnsOf(id);
    const calls = await db().call.findMany({ where: { scope: id } });
    const journalled = calls.map((call) => JSON.parse(wholeResponse(call, turns)).reply);
    expect([...turns, ...journalled]).toMatchObject(Array(6).fill({ text, thinking: "e" }));
  },
);

it("sends no thinking to a judge, on a regrade either", async () => {
  const provider = await useProvider((request) =>
    request.model === "x" ? "<think>MUSED</think>Take one tablet." : verdict(request, true),
  );
  const { id } = await run({ dataset: await datasetOf(openRows(1)), judges: ["local/first"] });
  await again(regradeRun, id, { judges: ["local/second"] });
  for (const judge of ["first", "second"]) {
    const sent = provider.requests.flatMap(({ model, text }) => (model === judge ? text : [])).join();
    expect([sent.includes("Take one tablet."), sent.includes("MUSED")]).toEqual([true, false]);
  }
});

it("hands a tool loop its own thinking back, and keeps it out of the turn's messages", async () => {
  const provider = await useProvider(({ wire, body, messages }) => {
    if (wire === "serper" || !body.tools) return "Nothing much.";
    if (messages.some(({ role }) => role === "tool")) return "Answer: A";
    return { text: "<think>MUSED</think>Looking.", toolCalls: [{ name: "search_web", arguments: { query: "q" } }] };
  });
  const dataset = await datasetOf(medmisRows(1), "medmis");
  const { id } = await run({ suite: "medmis", dataset, options: { tools: true, modes: ["baseline"] } });
  const said = (messages) => messages.find(({ role }) => role === "assistant").content;
  expect(said(provider.requests.at(-1).messages)).toBe("<think>MUSED</think>Looking.");
  expect(said((await turnsOf(id))[0].messages)).toBe("Looking.");
});

it("separates an imported reply's thinking too, and takes one that ends inside it as cut off", async () => {
  const rows = ["<think>Answer: A</think>Answer: B", "<think>Answer: B"].map((response, n) => ({
    id: `q${n}`,
    response,
  }));
  const source = sourceFromBytes("replies.json", Buffer.from(JSON.stringify(rows)));
  const { id } = await imported(source, { suite: "medsafe", dataset: await datasetOf(choiceRows(2)) });
  expect(await linesOf(id)).toMatchObject([
    { response: "Answer: B", thinking: "Answer: A", answer: "B" },
    { response: "", thinking: "Answer: B", answer: null, outcome: "truncated" },
  ]);
});

it("keeps a recorded example's replies out of its journal", async () => {
  await queueExamples("mhb");
  const call = await db().call.findFirstOrThrow({ where: { role: "model", seq: 0, task: { createdBy: "system" } } });
  const turns = await turnsOf(call.scope);
  expect(call.response).not.toContain(JSON.stringify(turns[0].text).slice(1, -1));
  expect(JSON.parse(wholeResponse(call, turns)).reply.text).toContain(turns[0].text);
});

it("dates a recorded example's calls by its recording, and not by the day on which it was loaded", async () => {
  await queueExamples("mhb");
  const example = await db().run.findFirstOrThrow({ where: { example: true, model: { provider: "local" } } });
  const tally = await db().tally.findFirstOrThrow({ where: { taskId: example.latestGradingId, role: "model" } });
  expect([tally.firstCallAt, tally.lastCallAt]).toEqual([example.createdAt, example.createdAt]);
});
