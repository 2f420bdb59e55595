/**
 * A call that costs money is noted before it is sent, and the note goes in the commit that journals its reply. What a
 * dead worker leaves behind is therefore what it may have been billed for, however soon after starting it died.
 */
import { db, sql } from "@/lib/platform/db/client";
import type { SentCall } from "@/lib/platform/db/generated/client";
import { chargeUnansweredCall } from "./spend";

export async function addSentCalls(calls: SentCall[]): Promise<void> {
  await sql(
    `INSERT INTO "SentCall" SELECT * FROM json_populate_recordset(NULL::"SentCall", $1) ON CONFLICT DO NOTHING`,
    JSON.stringify(calls),
  );
}

export async function removeSentCall(id: string | null): Promise<void> {
  if (id !== null) await db().sentCall.deleteMany({ where: { id } });
}

/** Counts each call that these workers left unanswered at its likely cost, once, however many others notice it. */
export async function chargeAbandonedCalls(workerIds: string[]): Promise<void> {
  for (const call of await db().sentCall.findMany({ where: { workerId: { in: workerIds } } })) {
    await db().$transaction(async (transaction) => {
      const { count } = await transaction.sentCall.deleteMany({ where: { id: call.id } });
      if (count > 0) await chargeUnansweredCall(call.taskId, call, call, transaction);
    });
  }
}
