import { type Unpacked, unpackCalls } from "@/lib/engine/calls/packed-calls";
import { type PanelJudge, panelSchema } from "@/lib/engine/judges/panel";
import { journalledCompletionSchema } from "@/lib/engine/providers/contract";
import { db } from "@/lib/platform/db/client";
import type { Call } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { unpackTurns, wholeResponse } from "@/lib/platform/db/stored-turns";
import { shownExchange, shownWords, type VisibleRun } from "@/lib/runs/visibility";
import { type Message, promptSchema, type ToolCall } from "@/lib/scoring/chat";
import type { Turn } from "@/lib/scoring/suites/suite";

/** A tool's result can be a whole list of embeddings. */
const LONGEST_TOOL_RESULT = 20_000;

export interface ShownCall extends Pick<Call, "role" | "model" | "step" | "try"> {
  /** Null for a reply that is stored without its call. */
  measured: Pick<Call, "returnedModel" | "inputTokens" | "outputTokens" | "cost" | "latencyMs"> | null;
  /** What was sent and what came back, in order. */
  parts: { label: string; text: string }[];
}

const callLines = (calls: ToolCall[] = []) => calls.map((call) => `${call.name}(${call.arguments})`);

const sentParts = (messages: Message[]) =>
  messages.map((message) => ({
    label: `Sent as ${message.role}`,
    text: [message.content, ...callLines(message.role === "assistant" ? message.toolCalls : [])].join("\n"),
  }));

function replyParts(reply: Pick<Turn, "text" | "thinking" | "finish"> & { toolCalls?: ToolCall[] }) {
  const text = [reply.text, ...callLines(reply.toolCalls)].join("\n");
  return [
    ...(reply.thinking ? [{ label: "Thinking", text: reply.thinking }] : []),
    { label: `Raw reply (finish: ${reply.finish})`, text },
  ];
}

function partsOf(view: VisibleRun, call: Unpacked<Call>, stored: Turn[], panel: PanelJudge[]): ShownCall["parts"] {
  const { role, request, response } = call;
  if (role !== "tool") {
    const { messages } = fromStored(promptSchema, request);
    const { reply } = fromStored(journalledCompletionSchema, wholeResponse(call, stored));
    const shown = shownExchange(view, call, { messages, reply }, panel);
    return [...sentParts(shown.messages), ...replyParts(shown.reply)];
  }
  const cut = response.length > LONGEST_TOOL_RESULT;
  return shownWords(view, [
    { label: "Input", text: request },
    { label: cut ? "Start of the result" : "Result", text: response.slice(0, LONGEST_TOOL_RESULT) },
  ]);
}

/** The model's calls for one sample, then this grading's. The journal holds no entrant's system prompt. */
export async function callsOf(view: VisibleRun, seq: number, turns: Turn[]): Promise<ShownCall[]> {
  if (!view.showsContent) return [];
  const { run, gradingId } = view;
  const calls = await db().call.findMany({
    where: { scope: { in: [run.id, gradingId] }, seq },
    orderBy: [{ createdAt: "asc" }, { step: "asc" }, { try: "asc" }],
  });
  const sample = await db().sample.findUniqueOrThrow({ where: { runId_seq: { runId: run.id, seq } } });
  const { judges } = await db().grading.findUniqueOrThrow({ where: { id: gradingId }, select: { judges: true } });
  const whole = unpackTurns(sample);
  const panel = fromStored(panelSchema, judges);
  const journalled = (await unpackCalls(calls)).map((call): ShownCall => {
    const { role, model, step, returnedModel, inputTokens, outputTokens, cost, latencyMs } = call;
    const measured = { returnedModel, inputTokens, outputTokens, cost, latencyMs };
    return { role, model, step, try: call.try, measured, parts: partsOf(view, call, whole, panel) };
  });
  if (calls.some((call) => call.role === "model")) return journalled;
  const stored = turns.map((turn): ShownCall => {
    const parts = [...sentParts(turn.messages), ...replyParts(turn)];
    return { role: "model", model: run.model.name, step: turn.condition, try: 0, measured: null, parts };
  });
  return [...stored, ...journalled];
}
