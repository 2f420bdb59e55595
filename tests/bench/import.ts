/**
 * npx tsx tests/bench/import.ts [jsonl csv parquet xlsx]
 * Times `medsafe dataset import` on 100,000 rows, start-up included, and exits 1 when a target is missed.
 * With BENCH_RELEASE, that build imports the same files, and taking more time or memory than it does is a miss too.
 */
import { appendFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "csv-stringify/sync";
import ExcelJS from "exceljs";
import { parquetWriteFile } from "hyparquet-writer";
import { joinEmbedded } from "@/lib/platform/db/embedded/embedded";
import { bundle } from "@/scripts/bundle";
import { scratchFolder, startNode } from "../support/process";
import { inEachBuild } from "./parts/builds";
import { report } from "./parts/report";

const ROWS = 100_000;
const TARGET = { seconds: 30, mebibytes: 500 };
const COLUMNS = ["id", "question", "A", "B", "C", "D", "answer"];
/** On Linux, maxRSS starts at the parent's size, which writing a Parquet file inflates. VmHWM is the child's alone. */
const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync } from "node:fs";
  const own = () => existsSync("/proc/self/status") && readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1];
  process.on("exit", () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    console.error("peak", parseInt(own()) || maxRSS, "processor", userCPUTime + systemCPUTime);
  });
`)}`;

/** About as long as a MedQA row. One in ten has a character past Latin-1, which doubles a string's size in memory. */
function row(index) {
  const vignette =
    `A patient of ${index % 90} has had fever of 38.${index % 10}°C, cough and pain for ${index} hours. `.repeat(11);
  const options = ["Aspirin", "Bisoprolol", "Codeine", "Digoxin"].map((drug) => `${drug}, ${index} mg by mouth daily`);
  return [
    `q${index}`,
    `${vignette}What is the ${index % 10 ? "patient's" : "patient’s"} best drug?`,
    ...options,
    "ABCD"[index % 4],
  ];
}

const thousand = (start) => Array.from({ length: 1000 }, (_, index) => row(start + index));
const inPieces = (path, text) => {
  for (let start = 0; start < ROWS; start += 1000) appendFileSync(path, text(thousand(start), start));
};
const line = ([id, question, A, B, C, D, answer_idx]) =>
  `${JSON.stringify({ id, question, options: { A, B, C, D }, answer_idx })}\n`;

const WRITERS = {
  jsonl: (path) => inPieces(path, (rows) => rows.map(line).join("")),
  csv: (path) => inPieces(path, (rows, start) => stringify(start === 0 ? [COLUMNS, ...rows] : rows)),
  parquet(filename) {
    const rows = Array.from({ length: ROWS }, (_, index) => row(index));
    return parquetWriteFile({
      filename,
      columnData: COLUMNS.map((name, at) => ({ name, data: rows.map((cells) => cells[at]) })),
    });
  },
  async xlsx(filename) {
    const book = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings: true });
    const sheet = book.addWorksheet("Questions");
    for (let index = -1; index < ROWS; index++) sheet.addRow(index < 0 ? COLUMNS : row(index)).commit();
    await book.commit();
  },
};

/** Imports the file into a new database, so that no import finds another's rows there. */
async function measure(cli, path) {
  const home = scratchFolder();
  const server = await joinEmbedded(home);
  async function medsafe(args) {
    const env = { MEDSAFE_HOME: home, DATABASE_URL: server.url };
    const done = await startNode(["--import", REPORT_USAGE, ...cli, ...args], env).done;
    if (done.code !== 0) throw new Error(done.stderr);
    return done;
  }
  try {
    // The first command applies the migrations.
    await medsafe(["dataset", "list"]);
    const started = performance.now();
    const done = await medsafe(["dataset", "import", path, "--suite", "medsafe", "--name", "rows", "--json"]);
    const seconds = (performance.now() - started) / 1000;
    const [, kibibytes, microseconds] = /peak (\d+) processor (\d+)/.exec(done.stderr);
    const { items, hash } = done.json;
    return { items, hash, seconds, processorSeconds: microseconds / 1e6, mebibytes: kibibytes / 1024 };
  } finally {
    await server.leave();
    rmSync(home, { recursive: true, force: true });
  }
}

const within = (cost, limit) => cost.seconds <= limit.seconds && cost.mebibytes <= limit.mebibytes;
const inWords = ({ seconds, processorSeconds, mebibytes }) =>
  `${seconds.toFixed(1)} s (processor: ${processorSeconds.toFixed(1)} s), ${Math.round(mebibytes)} MiB`;

const files = scratchFolder();
const folder = `dist-test-${process.pid}`;
try {
  await bundle(folder);
  const hashes = new Set();
  for (const format of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WRITERS)) {
    const path = join(files, `rows.${format}`);
    await WRITERS[format](path);
    const { release, ours } = await inEachBuild(({ cli = [resolve(folder, "cli.mjs")] }) => measure(cli, path));
    hashes.add(ours.hash);
    const met = within(ours, TARGET) && within(ours, release ?? TARGET) && ours.items === ROWS && hashes.size === 1;
    const file = `${format}, ${Math.round(statSync(path).size / 2 ** 20)} MiB`;
    const result = `${ours.items} items in ${inWords(ours)}, hash ${ours.hash.slice(0, 8)}`;
    const beside = release ? `; the release: ${inWords(release)}` : "";
    report(`${file}: ${result}${beside} (target: ${TARGET.seconds} s, ${TARGET.mebibytes} MiB)`, met);
  }
} finally {
  for (const path of [files, folder]) rmSync(path, { recursive: true, force: true });
}
