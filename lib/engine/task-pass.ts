import type { Transaction } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";

/** Units in a queue job. A job for each sample halves the rate of calls. */
export const BATCH_SIZE = 32;

/** Starts a pass over all of a task's units. */
export function addBatches(transaction: Transaction, { id, total }: Task) {
  return transaction.$executeRaw`
    INSERT INTO "Batch" ("taskId", first, last)
    SELECT ${id}, first, least(first + ${BATCH_SIZE}::int, ${total}::int) - 1
    FROM generate_series(0, ${total}::int - 1, ${BATCH_SIZE}::int) AS first
    ON CONFLICT DO NOTHING`;
}
