import { BATCH_SHARE } from "@/lib/engine/providers/prices";
import { prepared, sql, type Transaction } from "@/lib/platform/db/client";
import type { Call, Status } from "@/lib/platform/db/generated/client";
import { storable } from "@/lib/platform/db/stored-json";
import { type PackedCall, packCalls, type Unpacked, unpackCalls } from "./packed-calls";

type WordTimes = Pick<Call, "firstWordMs" | "lastWordMs">;
export type CallRow = Omit<Unpacked<Call>, "taskId" | "createdAt" | keyof WordTimes> &
  Partial<WordTimes> & { sentCallId?: string | null };
export type Recorded = Pick<CallRow, "scope" | "seq" | "step" | "try" | "round" | "response">;

export type Charge = Pick<Call, "inputTokens" | "outputTokens" | "cost">;

export interface TaskState {
  status: Status;
  round: number;
  spend: number;
  budget: number | null;
}

const COLUMNS = `scope, seq, step, try, round, role, model, request, packed, "dictionaryIds", response, "returnedModel",
  "inputTokens", "outputTokens", cost, "latencyMs", "firstWordMs", "lastWordMs"`;

// A call whose response is packed has its settings packed too, and they are given here only for the tally.
const RECORD = `
  WITH given AS (
    SELECT * FROM json_populate_recordset(NULL::"Call", $2::json)
  ), added AS (
    INSERT INTO "Call" ("taskId", sent, ${COLUMNS})
    SELECT $1, CASE WHEN response IS NOT NULL THEN sent END, ${COLUMNS} FROM given
    ON CONFLICT DO NOTHING
    RETURNING role, model, "returnedModel", "inputTokens", "outputTokens", cost, "latencyMs"
  ), kept AS (
    INSERT INTO "RequestDictionary" ("taskId", id, "baseId", deflated)
    SELECT $1, id, "baseId", deflated FROM json_populate_recordset(NULL::"RequestDictionary", $3::json) ORDER BY id
    ON CONFLICT DO NOTHING
  ), answered AS (
    DELETE FROM "SentCall" WHERE id = ANY ($4::text[])
  ), tallied AS (
    INSERT INTO "Tally" AS t
      ("taskId", role, model, "returnedModel", sent, calls, unpriced, uncounted, untimed, "inputTokens", "outputTokens", cost, "latencyMs",
       "firstCallAt", "lastCallAt")
    SELECT $1, role, model, coalesce("returnedModel", ''),
      (SELECT max(sent) FROM given WHERE (given.role, given.model) = (added.role, added.model)),
      count(*), count(*) - count(cost),
      count(*) - count("inputTokens"), count(*) - count("latencyMs"),
      coalesce(sum("inputTokens"), 0), coalesce(sum("outputTokens"), 0),
      coalesce(sum(cost), 0), coalesce(sum("latencyMs"), 0), now(), now()
    FROM added GROUP BY 2, 3, 4 ORDER BY 2, 3, 4
    ON CONFLICT ("taskId", role, model, "returnedModel") DO UPDATE SET
      sent = excluded.sent, calls = t.calls + excluded.calls, unpriced = t.unpriced + excluded.unpriced,
      uncounted = t.uncounted + excluded.uncounted, untimed = t.untimed + excluded.untimed,
      "inputTokens" = t."inputTokens" + excluded."inputTokens",
      "outputTokens" = t."outputTokens" + excluded."outputTokens", cost = t.cost + excluded.cost,
      "latencyMs" = t."latencyMs" + excluded."latencyMs",
      "firstCallAt" = least(t."firstCallAt", now()), "lastCallAt" = greatest(t."lastCallAt", now())
  )
  UPDATE "Task" SET spend = spend + (SELECT coalesce(sum(cost), 0) FROM added) WHERE id = $1
  RETURNING status::text, round, spend, budget`;

/** One statement stores the calls and their totals, and tells the caller whether the task may go on. */
export async function recordCalls(
  taskId: string,
  calls: CallRow[],
  within?: Transaction,
): Promise<TaskState | undefined> {
  const { rows, dictionaries } = packCalls(taskId, calls);
  const sentCallIds = calls.flatMap(({ sentCallId }) => sentCallId ?? []);
  const values = [taskId, JSON.stringify(rows), JSON.stringify(dictionaries), sentCallIds];
  return (
    await (within?.$queryRawUnsafe<TaskState[]>(RECORD, ...values) ?? prepared<TaskState>("record", RECORD, values))
  )[0];
}

/**
 * Gives a task the totals of the calls that made a run's replies. Its own spend stays as it is. It has no batches to
 * show that they had a discount, so their cost is carried at the live price.
 */
export async function carryTallies(transaction: Transaction, runId: string, taskId: string): Promise<void> {
  await transaction.$executeRaw`
    INSERT INTO "Tally"
      ("taskId", role, model, "returnedModel", sent, calls, unpriced, uncounted, untimed, "inputTokens", "outputTokens", cost, "latencyMs",
       "assumedCalls", "assumedInputTokens", "assumedOutputTokens", "assumedCost")
    SELECT ${taskId}, role, model, "returnedModel", max(sent), sum(calls), sum(unpriced), sum(uncounted), sum(untimed),
      sum("inputTokens"), sum("outputTokens"), sum(cost / share), sum("latencyMs"),
      sum("assumedCalls"), sum("assumedInputTokens"), sum("assumedOutputTokens"), sum("assumedCost")
    FROM "Tally" t JOIN "Grading" g ON g.id = "taskId", LATERAL (
      SELECT CASE WHEN count(*) > 0 THEN ${BATCH_SHARE}::float8 ELSE 1 END AS share FROM "ProviderBatch" b
      WHERE (b."taskId", b.role, b.model) = (t."taskId", t.role, t.model)) tariff
    WHERE g."runId" = ${runId} AND role <> 'judge' GROUP BY 2, 3, 4`;
}

/** A replay needs no request, so a call is unpacked only if that is where its response is. */
export async function recordedCalls(scopes: string[], first: number, last: number): Promise<Recorded[]> {
  const calls = await sql<Omit<Recorded, "response"> & PackedCall>(
    `SELECT "taskId", scope, seq, step, try, round, '' AS request, response, sent, "dictionaryIds",
       CASE WHEN response IS NULL THEN packed END AS packed
     FROM "Call" WHERE scope = ANY($1) AND seq BETWEEN $2 AND $3 ORDER BY try`,
    scopes,
    first,
    last,
  );
  return unpackCalls(calls);
}

export interface FaultRow {
  model: string;
  code: string;
  message: string;
}

export async function recordFaults(taskId: string, faults: FaultRow[]): Promise<void> {
  await sql(
    `INSERT INTO "Fault" AS f ("taskId", model, code, count, message)
     SELECT $1, model, code, count(*), max(message) FROM json_populate_recordset(NULL::"Fault", $2)
     GROUP BY 2, 3 ORDER BY 2, 3
     ON CONFLICT ("taskId", model, code) DO UPDATE SET count = f.count + excluded.count, message = excluded.message`,
    taskId,
    JSON.stringify(faults.map((fault) => ({ ...fault, message: storable(fault.message) }))),
  );
}
