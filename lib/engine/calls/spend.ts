/** What a task spends beside its journalled calls, and the pricing of calls after the event. */
import { BATCH_SHARE, type Price } from "@/lib/engine/providers/prices";
import { db, sql, type Transaction } from "@/lib/platform/db/client";
import type { Call } from "@/lib/platform/db/generated/client";
import type { Charge, TaskState } from "./journal";

/** Whose tally a charge goes to. */
export type Payee = Pick<Call, "role" | "model">;

const ADD_CHARGE = `
  WITH tallied AS (
    INSERT INTO "Tally" AS t
      ("taskId", role, model, "returnedModel", calls, unpriced, uncounted, "inputTokens", "outputTokens", cost, "latencyMs",
       "assumedCalls", "assumedInputTokens", "assumedOutputTokens", "assumedCost")
    VALUES ($1, $2, $3, '', 0, $4, 0, $5, $6, $7, 0, $8, $9, $10, $11)
    ON CONFLICT ("taskId", role, model, "returnedModel") DO UPDATE SET
      unpriced = t.unpriced + $4, "inputTokens" = t."inputTokens" + $5, "outputTokens" = t."outputTokens" + $6,
      cost = t.cost + $7, "assumedCalls" = t."assumedCalls" + $8, "assumedInputTokens" = t."assumedInputTokens" + $9,
      "assumedOutputTokens" = t."assumedOutputTokens" + $10, "assumedCost" = t."assumedCost" + $11
  )
  UPDATE "Task" SET spend = spend + $7 WHERE id = $1 RETURNING status::text, round, spend, budget`;

const MEAN_CHARGE = `
  SELECT avg("inputTokens")::float8 AS "inputTokens", avg("outputTokens")::float8 AS "outputTokens", avg(cost) AS cost
  FROM (SELECT * FROM "Call" WHERE "taskId" = $1 AND role = $2 AND model = $3 AND cost > 0 LIMIT 200) answered`;

const query = <Row extends object>(text: string, values: unknown[], within?: Transaction) =>
  within?.$queryRawUnsafe<Row[]>(text, ...values) ?? sql<Row>(text, ...values);

async function addCharge(taskId: string, payee: Payee, charge: Charge, assumed: boolean, within?: Transaction) {
  const tokens = [charge.inputTokens ?? 0, charge.outputTokens ?? 0];
  const cost = charge.cost ?? 0;
  const amounts = assumed ? [0, 0, cost, 1, ...tokens, cost] : [...tokens, cost, 0, 0, 0, 0];
  const unpriced = Number(charge.cost === null);
  const values = [taskId, payee.role, payee.model, unpriced, ...amounts];
  const [state] = await query<TaskState>(ADD_CHARGE, values, within);
  return state;
}

/** A reply that was billed but cannot be used. It is no call of the journal, and is never replayed. */
export const chargeUnusableReply = (taskId: string, payee: Payee, charge: Charge, within?: Transaction) =>
  addCharge(taskId, payee, charge, false, within);

/** A call that the provider may have billed, though no reply came. It costs what the task's like calls have, on average. */
export async function chargeUnansweredCall(taskId: string, payee: Payee, estimate: Charge, within?: Transaction) {
  const [mean] = await query<Charge>(MEAN_CHARGE, [taskId, payee.role, payee.model], within);
  return addCharge(taskId, payee, mean && mean.cost !== null ? mean : estimate, true, within);
}

/**
 * Prices the calls that were made to `model` before its price was entered, in any of `taskIds`. Their cost joins the
 * spend of `payerId`, which is the task that holds the budget now.
 */
export async function priceEarlierCalls(
  transaction: Transaction,
  { payerId, taskIds }: { payerId: string; taskIds: string[] },
  model: string,
  price: Price,
): Promise<void> {
  const where = { taskId: { in: taskIds }, model, unpriced: { gt: db().tally.fields.uncounted } };
  if ((await transaction.tally.count({ where })) === 0) return;
  await transaction.$executeRaw`SELECT 1 FROM "Task" WHERE id = ANY(${taskIds}) ORDER BY id FOR NO KEY UPDATE`;
  const costOf = (input: number, output: number) => (input * price.input + output * price.output) / 1e6;
  for (const tally of await transaction.tally.findMany({ where })) {
    const { taskId, role, returnedModel } = tally;
    const assumedCost = costOf(tally.assumedInputTokens, tally.assumedOutputTokens);
    const batched = await transaction.providerBatch.count({ where: { taskId, model } });
    const cost = costOf(tally.inputTokens, tally.outputTokens) * (batched ? BATCH_SHARE : 1) + assumedCost;
    await transaction.tally.updateMany({
      where: { taskId, role, model, returnedModel },
      data: { cost, assumedCost, unpriced: tally.uncounted },
    });
    await transaction.task.update({ where: { id: payerId }, data: { spend: { increment: cost - tally.cost } } });
  }
  await transaction.$executeRaw`
    UPDATE "Call" c SET cost = ("inputTokens" * ${price.input}::float8 + "outputTokens" * ${price.output}::float8) / 1e6
      * CASE WHEN EXISTS (SELECT FROM "ProviderBatch" b WHERE b."taskId" = c."taskId" AND b.model = c.model)
        THEN ${BATCH_SHARE}::float8 ELSE 1 END
    WHERE "taskId" = ANY(${taskIds}) AND model = ${model} AND cost IS NULL`;
}
