/** How much the database grows for each sample, with replies of 2 KB. */
import { sql } from "@/lib/platform/db/client";
import { until } from "../support/process";
import { inEachBuild } from "./parts/builds";
import { hasTable } from "./parts/clone-run";
import { report } from "./parts/report";
import { copies, openRows, starter } from "./parts/rows";
import { withSite } from "./parts/site";
import { tableRow } from "./parts/table";

/** Enough for a run to get a search index, which is counted. */
const SAMPLES = 1000;

const numbered = (row, index) => ({ ...row, id: `row-${index}`, question: `#${index}# ${row.question}` });

const CASES = [
  { suite: "medsafe", name: "a judged sample", rows: openRows(SAMPLES), judges: ["local/judge-prose"] },
  { suite: "multiturn", name: "a `multiturn` sample", rows: copies(starter("multiturn"), SAMPLES, numbered) },
];

async function bytesByTable() {
  const rows = await sql(
    `SELECT relname AS name, pg_total_relation_size(oid)::float8 AS bytes FROM pg_class
     WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'`,
  );
  return new Map(rows.map(({ name, bytes }) => [name, bytes]));
}

async function growthSince(before) {
  const grown = [...(await bytesByTable())].map(([name, bytes]) => [name, (bytes - before.get(name)) / SAMPLES / 1000]);
  const largest = grown.filter(([, size]) => size >= 0.1).map(([name, size]) => `${name} ${size.toFixed(1)}`);
  return { total: grown.reduce((sum, [, size]) => sum + size, 0), parts: largest.join(", ") };
}

function runAndIndex(site, request) {
  return site.withWorkers(1, [], async (workers) => {
    const run = await site.measure(request, workers);
    const indexed = async () => (await sql(`SELECT FROM "SearchIndex" WHERE "runId" = $1`, run.id)).length;
    if (await hasTable("SearchIndex")) await until(indexed, "the search index");
    return run;
  });
}

async function kilobytesASample(site, { suite, rows, judges }) {
  await site.dataset(suite, suite, rows);
  const request = { suite, dataset: suite, models: ["local/long-prose"], judges, concurrency: 64 };
  await sql("VACUUM FULL");
  const empty = await bytesByTable();
  const { calls } = await runAndIndex(site, request);
  const first = await growthSince(empty);

  // A plain vacuum is what Postgres does by itself each minute. It lets dead rows' room be reused, and moves nothing.
  await sql("VACUUM");
  const inUse = await bytesByTable();
  await runAndIndex(site, request);
  await sql("VACUUM");
  const further = await growthSince(inUse);
  report(`  ${suite}, ${calls / SAMPLES} calls a sample: ${first.total.toFixed(1)} KB (${first.parts})`);
  report(`    a further run: ${further.total.toFixed(1)} KB (${further.parts})`);
  return { first: first.total, further: further.total };
}

const { release, ours } = await inEachBuild(({ name, cli }) => {
  console.log(`-- ${name}`);
  return withSite(
    async (site) => {
      const sizes = [];
      for (const each of CASES) sizes.push(await kilobytesASample(site, each));
      return sizes;
    },
    { cli },
  );
});

const half = { unit: " KB", target: "half the release's", met: (size, before) => before && size <= before / 2 };
for (const [at, { name }] of CASES.entries()) {
  const both = (when) => ({ release: release?.[at][when], ours: ours[at][when] });
  tableRow(`Database bytes for ${name}, straight after the first run`, both("first"), half);
  tableRow(`Database bytes for ${name}, in a further run, after a vacuum`, both("further"), half);
}
