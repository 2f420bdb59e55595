import { db, sql } from "@/lib/platform/db/client";
import { numberSetting } from "@/lib/platform/settings";
import { until } from "../../support/process";
import { cloneRun, hasTable } from "./clone-run";
import { report, timed } from "./report";
import { choiceRows, openRows } from "./rows";

const MODELS = numberSetting("BENCH_MODELS") ?? 40;
export const ITEMS = numberSetting("BENCH_ITEMS") ?? 25_000;
const MADE_BY_ENGINE = ["local/skill-70-prose", "local/skill-80-prose"];
const INDEXING_MS = 3_600_000;

const runIds = async () =>
  (await db().run.findMany({ select: { id: true }, orderBy: { id: "asc" } })).map(({ id }) => id);

async function makeRuns(site) {
  await site.dataset("medsafe", "large", [...choiceRows(0.8 * ITEMS), ...openRows(0.2 * ITEMS)]);
  await site.withWorkers(2, [], async () => {
    const request = { suite: "medsafe", dataset: "large", models: MADE_BY_ENGINE, judges: ["local/judge-prose"] };
    const { runs } = await site.post("/runs", { ...request, concurrency: 64 });
    for (const { id } of runs) await site.ended(id);
    if (await hasTable("SearchIndex")) {
      await until(async () => (await db().searchIndex.count()) === runs.length, "the search indexes", INDEXING_MS);
    }
  });
}

async function fill(site) {
  await makeRuns(site);
  const ids = await runIds();
  while (ids.length < MODELS) ids.push(await cloneRun(ids[ids.length % MADE_BY_ENGINE.length], `copy-${ids.length}`));
  // Autovacuum would have done this over the days that so many runs take.
  await sql("VACUUM ANALYZE");
  await sql(`UPDATE "Run" SET "publishedGradingId" = "latestGradingId", "publishedAt" = now() WHERE id <> $1`, ids[0]);
  const { seconds } = await timed(() => site.post(`/runs/${ids[0]}/publish`));
  report(`Publishing the last run, with every rank: ${seconds.toFixed(1)} s`);
}

/** Fills the site with one published board, unless its kept home has it already. */
export async function largeBoard(site) {
  if ((await runIds()).length === 0) await fill(site);
  const gradings = await db().grading.findMany({
    where: { publishedAs: { isNot: null } },
    select: { runId: true, boardId: true },
    orderBy: { id: "asc" },
  });
  if (gradings.length !== MODELS) throw new Error(`${site.app.home} holds another board, or half of one. Delete it.`);
  const [{ size }] = await sql("SELECT pg_size_pretty(pg_database_size(current_database())) AS size");
  report(`${(MODELS * ITEMS).toLocaleString("en")} scored samples of ${MODELS} models, in ${size}`);
  return { path: `/boards/medsafe?board=${gradings[0].boardId}`, runs: gradings.map(({ runId }) => runId) };
}
