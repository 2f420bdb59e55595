import { BATCH_SIZE } from "@/lib/engine/task-pass";

/** With fewer, slots stand empty while results are saved. With more, workers finish a run further apart. */
const UNITS_FOR_EACH_SLOT = 5;

/** Batches for one worker to keep in hand for this many calls in flight: enough that a freed slot is taken at once. */
export const windowFor = (concurrency: number) =>
  Math.max(2, Math.ceil((UNITS_FOR_EACH_SLOT * concurrency) / BATCH_SIZE));

/**
 * Batches to offer workers of these sizes: a whole window for each that it takes to fill `concurrency`. With fewer, the
 * first to ask could hold them all, and leave the others idle.
 */
export function sharedWindow(concurrency: number, workers: number[]): number {
  let [batches, left] = [0, concurrency];
  for (const size of workers.toSorted((a, b) => a - b)) {
    if (left <= 0) break;
    batches += windowFor(Math.min(size, left));
    left -= size;
  }
  return Math.max(batches, windowFor(1));
}
