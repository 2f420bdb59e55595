import { expect, it, onTestFinished } from "vitest";
import { db, pool, sql } from "@/lib/platform/db/client";
import { publicVersion } from "@/lib/platform/db/public-version";
import { deleteRun, publishRun, regradeRun, unpublishRun } from "@/lib/runs/control";
import { findRun } from "@/lib/runs/find";
import { again, choiceRows, datasetOf, eightyPercent, openRows, run, useProvider, verdict } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { restoreReleased } from "../../support/released-backup";
import { fillTable, TABLES } from "../workflows/every-table";

useInstallation();

/** A change to one of these alters no cached page. Any other table needs `CALL watch_public_table` in a migration. */
const NOT_PUBLIC = {
  "who may sign in, and what they did": "Account ApiToken AuditEvent Invitation Session SignInLimit User Verification",
  "work under way": "Batch Fault Gate SentCall Share WaitingCall Worker",
  "seen only when signed in": "Delivery FollowUp Period ProviderAccount Recheck Schedule ScheduledRun Webhook",
  "shared reports, which are never cached": "Report ReportShare",
  "read only while grading": "ConceptName Embedding GoldConcepts",
  "written with the call that reads it": "RequestDictionary",
  "only make a search faster": "SearchIndex SearchWord",
  "the version itself": "PublicVersion",
};
const notPublic = Object.values(NOT_PUBLIC).flatMap((names) => names.split(" "));

async function raises(change) {
  const before = await publicVersion();
  await change();
  return (await publicVersion()) !== before;
}

async function rewrite(table, where = "true") {
  const [{ name }] = await sql(
    "SELECT attname AS name FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped",
    `"${table}"`,
  );
  await sql(`UPDATE "${table}" SET "${name}" = "${name}" WHERE ${where}`);
}

const judged = (request) => (request.model === "judge" ? verdict(request, true) : eightyPercent(request));

it("stays as it is while an unpublished run is made, and while a published one is regraded", async () => {
  await useProvider(judged);
  const request = { dataset: await datasetOf(openRows(4)), judges: ["local/judge"] };
  const first = await run({ ...request, publish: true });
  expect(await raises(() => run(request))).toBe(false);

  const seen = new Set();
  await useProvider(async (call) => {
    seen.add(await publicVersion());
    return judged(call);
  });
  await again(regradeRun, first.id, { judges: ["local/judge"], concurrency: 1 });
  expect(seen.size).toBe(1);
});

it("rises on publishing, withdrawing and deleting, and never comes back", async () => {
  await useProvider(eightyPercent);
  const found = await findRun((await run({ dataset: await datasetOf(choiceRows(5)) })).id);
  const versions = [await publicVersion()];
  for (const change of [publishRun, unpublishRun, publishRun, deleteRun]) {
    await change(found, "test");
    versions.push(await publicVersion());
  }
  expect(new Set(versions).size).toBe(5);
});

it("rises with the commit and not before, and makes no writer wait for another", async () => {
  const [slow, quick] = [await pool().connect(), await pool().connect()];
  onTestFinished(() => {
    for (const client of [slow, quick]) client.release(true);
  });
  const insert = (key) => `INSERT INTO "Setting" VALUES ('${key}', '')`;
  expect(await raises(() => slow.query(`BEGIN; ${insert("slow")}`))).toBe(false);
  expect(await raises(() => quick.query(`SET lock_timeout = '200ms'; ${insert("quick")}`))).toBe(true);
  expect(await raises(() => slow.query("COMMIT"))).toBe(true);
  expect(await raises(() => slow.query(`BEGIN; ${insert("undone")}; ROLLBACK`))).toBe(false);
  expect(await raises(() => sql(`DELETE FROM "Setting" WHERE key = 'absent'`))).toBe(false);
  expect(await raises(() => sql(`DELETE FROM "Setting" WHERE key = 'slow'`))).toBe(true);
  expect(await db().publicVersion.count()).toBe(1);
});

it("rises on a restore, and then on a change to every table that is not listed as private", async () => {
  expect(await raises(restoreReleased)).toBe(true);
  const silent = [];
  const { publishedGradingId } = await db().run.findFirstOrThrow({ where: { published: { isNot: null } } });
  for (const table of TABLES) await fillTable(pool(), table);
  await db().providerBatch.updateMany({ data: { taskId: publishedGradingId } });
  for (const table of TABLES) if (!(await raises(() => rewrite(table)))) silent.push(table);
  expect(silent.toSorted()).toEqual(notPublic.toSorted());
});
