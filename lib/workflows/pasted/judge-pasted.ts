import { setTimeout as sleep } from "node:timers/promises";
import { isOffline } from "@/lib/engine/calls/offline";
import { isModelJudge, type ModelJudge, resolvePanel } from "@/lib/engine/judges/panel";
import { currentAddresses } from "@/lib/engine/models/accounts";
import { isActive } from "@/lib/engine/task-status";
import { createTask, stopTask } from "@/lib/engine/tasks/control";
import { liveWorkers } from "@/lib/engine/tasks/presence";
import { audit } from "@/lib/platform/audit";
import { db } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { InputError } from "@/lib/platform/input-error";
import { judgesOrDefault } from "@/lib/runs/default-judge";
import type { Grade } from "@/lib/scoring/suites/grade";
import { type PastedInput, pastedOutputSchema } from "./pasted-task";

const WAIT_SECONDS = 180;
const POLL_MS = 250;
/** Someone is waiting, so a provider that is down is given up on early. */
const RETRIES = 2;

async function defaultPanel(): Promise<ModelJudge[]> {
  const panel = (await resolvePanel(await judgesOrDefault(undefined))).filter(isModelJudge);
  if (panel.length === 0) throw new InputError("There is no default judge. Set one under Admin, Models.");
  const offline = panel.find(({ model }) => isOffline(model));
  if (offline) throw new InputError(`${offline.name} is answered from a file, so it cannot grade a reply here.`);
  return panel;
}

/** Null when the task is still going after the wait. */
async function stopped(id: string): Promise<Task | null> {
  const deadline = Date.now() + WAIT_SECONDS * 1000;
  while (Date.now() < deadline) {
    const task = await db().task.findUniqueOrThrow({ where: { id } });
    if (!isActive(task.status)) return task;
    await sleep(POLL_MS);
  }
  return null;
}

/** Has the default judge grade one reply as a run would, and waits for the verdict. */
export async function judgePasted(reply: Omit<PastedInput, "panel">, actor: string): Promise<Grade> {
  const panel = await defaultPanel();
  const addresses = await currentAddresses(panel.map(({ model }) => model.provider));
  if (!(await liveWorkers()).some((worker) => worker.shared)) {
    throw new InputError("No worker is running, so the judge cannot be asked. Start one with: medsafe worker");
  }
  const input: PastedInput = { ...reply, panel };
  const { id } = await db().$transaction(async (transaction) => {
    const job = { kind: "pasted", input, total: 1, addresses };
    const created = await createTask(transaction, job, { retries: RETRIES }, { actor });
    await audit({ actor, action: "judged a pasted reply", subject: created.id }, transaction);
    return created;
  });

  const task = await stopped(id);
  if (task?.output) return fromStored(pastedOutputSchema, task.output).grade;
  await stopTask(id, "cancelled", actor);
  throw new InputError(task?.stopMessage ?? `The judge gave no verdict within ${WAIT_SECONDS} seconds. Try again.`);
}
