import { referenceOf } from "@/lib/data/datasets/store";
import { datasetSummary, outputOf } from "@/lib/data/datasets/task-output";
import type { Dataset, Task } from "@/lib/platform/db/generated/client";
import { faultsOf, withAdvice } from "@/lib/runs/progress";

/** On stderr, so that `--json` leaves stdout with one object. */
export function printNotes(notes: string[]): void {
  for (const note of notes) console.error(note);
}

export function printDataset(dataset: Dataset, json: boolean | undefined): void {
  const { name, itemCount, suite, hash, notice } = dataset;
  const lines = [
    `${referenceOf(dataset)}: ${itemCount} ${suite} ${itemCount === 1 ? "item" : "items"}, hash ${hash.slice(0, 12)}`,
    dataset.private ? `It is private. To show its questions: medsafe dataset publish "${name}"` : "It is public.",
    ...(notice ? [notice] : []),
  ];
  console.log(json ? JSON.stringify(datasetSummary(dataset)) : lines.join("\n"));
}

/** How a job that makes a dataset ended. */
export async function printJob(task: Task, json: boolean | undefined): Promise<void> {
  const { id, status, spend, stopMessage } = task;
  const output = status === "complete" || status === "incomplete" ? outputOf(task) : null;
  printNotes(output?.notes ?? []);
  if (json)
    console.log(
      JSON.stringify({ ...output?.dataset, task: id, status, spend, message: output?.message ?? stopMessage }),
    );
  else if (output) console.log(output.message);
  if (status === "complete") return;
  const faults = status === "incomplete" ? await faultsOf(id) : [];
  printNotes([
    `Job ${id} is ${status}: ${stopMessage}`,
    ...faults.map((cause) => `  ${cause.count} × ${withAdvice(cause)}`),
  ]);
}
