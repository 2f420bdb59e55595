import { setTimeout as sleep } from "node:timers/promises";
import { recordCalls } from "@/lib/engine/calls/journal";
import { resolveModel } from "@/lib/engine/models/models";
import { ACTIVE } from "@/lib/engine/task-status";
import { db, lockName, type Transaction } from "@/lib/platform/db/client";
import { CUT_FROM_JOURNAL, cutsFor } from "@/lib/platform/db/stored-turns";
import { InputError } from "@/lib/platform/input-error";
import { resumeRun } from "@/lib/runs/control";
import { withDatasetAndModel } from "@/lib/runs/find";
import { addRun } from "@/lib/runs/launch";
import { planGrading, planProtocol } from "@/lib/runs/plan";
import { suiteNamed } from "@/lib/runs/suites";
import { SCREEN } from "@/lib/scoring/screen/screen";
import { readRecording, recordingNames, repliesOf } from "./recording";
import { EXAMPLE_JUDGE, shippedAnswers } from "./verdicts";

const STARTER = { actor: "system" };
const AS_EXAMPLE = { addresses: {}, pacing: { concurrency: 32 }, publish: true, example: true };

/** Raise it when the examples change, so that an installation which kept the earlier ones gains the new. */
const EDITION = 2;
const DONE = `done ${EDITION}`;
const POLL_MS = 100;

/** `loading` until every example is in and graded, and then `done` with the edition. */
export const EXAMPLES_SETTING = "examples";

/** Each example is added once, however many servers start together, and wherever one of them is killed. */
async function once(
  name: string,
  prepare: () => Promise<(transaction: Transaction) => Promise<unknown>>,
): Promise<void> {
  const where = { key: `${EXAMPLES_SETTING}:${EDITION}:${name}` };
  if (await db().setting.findUnique({ where })) return;
  const add = await prepare();
  await db().$transaction(async (transaction) => {
    await lockName(transaction, where.key);
    const { count } = await transaction.setting.createMany({
      data: [{ ...where, value: "added" }],
      skipDuplicates: true,
    });
    if (count > 0) await add(transaction);
  });
}

async function prepareRecording(name: string) {
  const recording = readRecording(name);
  const protocol = await planProtocol({ ...recording, repeats: 1 });
  const grading = await planGrading(protocol, [EXAMPLE_JUDGE]);
  const replies = await repliesOf(recording, protocol);
  const places = new Map(protocol.items.map(({ key }, seq) => [key, seq]));

  return async (transaction: Transaction) => {
    const entry = { ...AS_EXAMPLE, model: recording.model, grading, replies, generate: false };
    const id = await addRun(transaction, protocol, entry, STARTER);
    const { latestGradingId } = await transaction.run.update({
      where: { id },
      data: { createdAt: recording.recordedAt },
    });
    const calls = recording.calls.map(({ item, ...call }) => {
      return { ...call, scope: id, seq: places.get(item) ?? -1, round: 0 };
    });
    await recordCalls(latestGradingId, calls, transaction);
    await transaction.tally.updateMany({
      where: { taskId: latestGradingId },
      data: { firstCallAt: recording.recordedAt, lastCallAt: recording.recordedAt },
    });
    const samples = protocol.items.map(({ key }, seq) => ({ seq, turns: replies.get(key)?.[0] ?? [] }));
    await transaction.$executeRawUnsafe(CUT_FROM_JOURNAL, id, ...cutsFor(samples));
  };
}

async function prepareBaseline(suite: string, modelId: string) {
  const protocol = await planProtocol({ suite, options: {}, seed: 0, repeats: 1 });
  const grading = await planGrading(protocol, [SCREEN]);
  const model = await resolveModel(`baseline/${modelId}`);
  return (transaction: Transaction) =>
    addRun(transaction, protocol, { ...AS_EXAMPLE, model, grading, generate: true }, STARTER);
}

/** True on an empty database, after a start that was cut short, and where an earlier edition's examples were kept. */
export async function wantsExamples(): Promise<boolean> {
  const state = (await db().setting.findUnique({ where: { key: EXAMPLES_SETTING } }))?.value;
  if (state === "loading" || state === DONE) return state === "loading";
  const found = await db().run.findFirst({
    where: state ? { example: true } : { dataset: { figuresOnly: false } },
    select: { id: true },
  });
  const wanted = state ? found !== null : found === null;
  if (wanted) await setState("loading");
  return wanted;
}

/** Queues the recorded runs and the baselines of one suite. `gradeExamples` then sees them through. */
export async function queueExamples(suite: string): Promise<void> {
  for (const name of recordingNames().filter((each) => each.startsWith(`${suite}.`)))
    await once(name, () => prepareRecording(name));
  for (const modelId of suiteNamed(suite).baselines ?? [])
    await once(`${suite}.${modelId}`, () => prepareBaseline(suite, modelId));
}

/**
 * Gives the example runs their shipped verdicts as they come to wait for them, and returns when no worker has any more
 * to do. A run whose request has no shipped verdict is left waiting.
 */
export async function gradeExamples(signal?: AbortSignal): Promise<void> {
  const refused = new Set<string>();
  while (!signal?.aborted) {
    const open = await db().grading.findMany({
      where: { run: { example: true }, task: { createdBy: STARTER.actor, status: { in: [...ACTIVE, "waiting"] } } },
      select: { id: true, task: { select: { status: true } }, run: { include: withDatasetAndModel } },
    });
    let working = open.some(({ task }) => task.status !== "waiting");
    for (const { id, run } of open.filter(({ id, task }) => task.status === "waiting" && !refused.has(id))) {
      const answers = await shippedAnswers(run.suite, id);
      if (answers.length === 0) continue;
      await resumeRun(run, { answers }, STARTER).catch((error) => {
        // Another server that started at the same time may have given the same answers first.
        if (!(error instanceof InputError)) throw error;
        refused.add(id);
      });
      working = true;
    }
    if (!working) return;
    await sleep(POLL_MS);
  }
}

async function setState(value: string): Promise<void> {
  await db().setting.upsert({
    where: { key: EXAMPLES_SETTING },
    create: { key: EXAMPLES_SETTING, value },
    update: { value },
  });
}

export const markExamplesDone = () => setState(DONE);
