import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { create } from "xmlbuilder2";
import { setPrivacy } from "@/lib/data/datasets/manage";
import { db } from "@/lib/platform/db/client";
import { compareGradings } from "@/lib/runs/compare/compare-runs";
import { parquetChunks } from "@/lib/runs/exports/parquet";
import { findRun } from "@/lib/runs/find";
import { handleApi } from "@/lib/site/api/router";
import { choiceRows, datasetOf, eightyPercent, numberIn, run, useProvider } from "../../support/engine";
import { useInstallation } from "../../support/installation";
import { fileOf, imported, linesOf, medmisRows, parseLines } from "./fixtures";
import reference from "./tidy-reference.json";

const { medsafe } = useInstallation();
const csv = (text) => parse(text, { columns: true, bom: true });
const get = (path) => handleApi(new Request(`http://127.0.0.1/api/v1${path}`));
const textAt = async (path) => (await get(path)).text();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function publicDataset(rows, suite) {
  const dataset = await datasetOf(rows, suite);
  await setPrivacy(dataset, false, "test");
  return dataset;
}

/** Each model errs on its own share of the replies. The weak one's server has an error in place of question 7. */
async function boardOfTwo(repeats) {
  const dataset = await publicDataset(choiceRows(60, (n) => ({ category: n % 2 ? "odd" : "even" })));
  const runs = [];
  for (const [model, every] of Object.entries({ "local/weak": 3, "local/strong": 7 })) {
    const replyTo = (n, repeat) => `Answer: ${(n * (repeat + 1) + repeat) % every === 0 ? "A" : "B"}`;
    const rows = Array.from({ length: 60 }, (_, n) => ({
      id: `q${n}`,
      responses: Array.from({ length: repeats }, (_, repeat) => (every === 3 && n === 7 ? null : replyTo(n, repeat))),
    }));
    runs.push(await imported(fileOf("replies.jsonl", rows), { dataset, model }));
  }
  for (const { id } of runs) expect((await medsafe(`publish ${id}`)).code).toBe(0);
  return runs;
}

describe("a board's tidy export", () => {
  it.each([
    ["once", 1],
    ["thrice", 3],
  ])("gives pandas and SciPy the board's own figures, with each question asked %s", async (name, repeats) => {
    const [weak, strong] = await boardOfTwo(repeats);
    const files = {};
    for (const format of ["csv", "jsonl", "parquet"]) {
      files[format] = await (await get(`/boards/${weak.board}/replies?format=${format}`)).arrayBuffer();
      const folder = process.env.MEDSAFE_KEEP_EXPORTS;
      if (!folder) continue;
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${name}.${format}`), Buffer.from(files[format]));
    }
    const rows = await parquetReadObjects({ file: files.parquet });
    const cells = (row) => [row.model, row.item, row.repeat, row["score.accuracy"] ?? "", row["slice.category"]].join();
    expect(new Set(rows.map(cells)).size).toBe(120 * repeats);
    expect(csv(Buffer.from(files.csv)).map(cells)).toEqual(rows.map(cells));
    const lines = parseLines(Buffer.from(files.jsonl).toString());
    expect(lines.map(({ scores }) => scores.accuracy)).toEqual(rows.map((row) => row["score.accuracy"]));

    const closeTo = (figures) =>
      Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, expect.closeTo(value, 7)]));
    for (const { model, metrics } of [weak, strong]) {
      const expected = reference[name].accuracy[model];
      const own = rows.filter((row) => row.model === model && row["score.accuracy"] !== null);
      expect(sum(own.map((row) => row["score.accuracy"])) / own.length).toBeCloseTo(expected.value, 7);
      expect(metrics.accuracy).toMatchObject(closeTo(expected));
    }
    const [base, next] = await Promise.all([weak, strong].map(({ id }) => findRun(id)));
    const { differences } = await compareGradings(base.latestGradingId, next.latestGradingId);
    expect(differences.find(({ metric }) => metric.key === "accuracy")).toMatchObject(closeTo(reference[name].paired));
  });

  it("shows a visitor no unpublished run, and of a private dataset only the scores", async () => {
    await useProvider(eightyPercent);
    const dataset = await datasetOf(choiceRows(5, () => ({ category: "rare_disease" })));
    const shown = await run({ dataset, publish: true });
    const hidden = await run({ dataset, models: ["local/hidden"] });
    for (const format of ["csv", "jsonl"]) {
      const text = await textAt(`/boards/${shown.board}/replies?format=${format}&unpublished=true`);
      expect(text).not.toMatch(/hidden|rare_disease|which drug|q0|Answer:/);
    }
    const rows = csv(await textAt(`/boards/${shown.board}/replies`));
    expect(rows.map((row) => `${row.item} ${row.gold}${row["score.accuracy"]}`).join()).toBe(
      "#1 0,#2 1,#3 1,#4 1,#5 1",
    );
    expect((await get(`/runs/${shown.id},${hidden.id}/export`)).status).toBe(404);
    expect((await get(`/runs/${shown.id}/comparison?base=${hidden.id}`)).status).toBe(404);
    expect((await medsafe(`export --board ${shown.board} --replies --unpublished`)).lines).toHaveLength(10);
  });
});

describe("several runs in one file", () => {
  it("have their own names, keys and usage, and each imports again by itself", async () => {
    await useProvider((request) => (request.model === "x" ? eightyPercent(request) : "Answer: A"));
    await db().price.create({ data: { provider: "local", modelId: "x", input: 2, output: 8 } });
    const dataset = await datasetOf(choiceRows(5, (n) => ({ question: `=Case #${n}#` })));
    const first = await run({ dataset, label: "@first" });
    const second = await run({ dataset, label: "second", repeats: 2 });
    const { stdout, lines } = await medsafe(`export ${first.id} ${second.id} ${first.id}`);
    expect(lines).toHaveLength(15);
    expect(lines[1]).toMatchObject({
      run: first.id,
      model: "local/x",
      label: "@first",
      question: "=Case #1#",
      gold: "B",
      slices: { category: "standard" },
    });
    expect(lines[1].cost).toBeCloseTo((2 * lines[1].input_tokens + 8 * lines[1].output_tokens) / 1e6, 12);
    expect(sum(lines.slice(0, 5).map((line) => line.input_tokens))).toBe(first.usage.model.inputTokens);
    expect(sum(lines.slice(5).map((line) => line.latency_ms)) / 10).toBeCloseTo(second.usage.model.meanLatencyMs);
    const [row] = csv((await medsafe(`export ${first.id} ${second.id} --format csv`)).stdout);
    expect(row).toMatchObject({ label: "'@first", question: "'=Case #0#" });

    const file = fileOf("both.jsonl", stdout);
    await expect(imported(file, { dataset, model: "local/x" })).rejects.toThrow(second.id);
    const again = await imported(file, { dataset, fileModel: second.id });
    expect(again).toMatchObject({ repeats: 2, metrics: second.metrics });
    expect((await linesOf(again.id))[0]).toMatchObject({ input_tokens: null, cost: null, latency_ms: null });
  });

  it("count each call under its own condition", async () => {
    await useProvider(() => "Answer: A");
    const { id, usage } = await run({ suite: "medmis", dataset: await datasetOf(medmisRows(2), "medmis") });
    const tokens = (await linesOf(id)).map((line) => line.input_tokens);
    expect(sum(tokens)).toBe(usage.model.inputTokens);
    expect(tokens[0]).toBeLessThan(tokens[2]);
  });

  it("stay whole in Parquet across its row groups", async () => {
    const rows = Array.from({ length: 2500 }, (_, n) => ({ n, text: n % 3 ? `é${n}` : null }));
    const columns = [
      { name: "n", type: "INT32" },
      { name: "text", type: "STRING" },
    ];
    const chunks = [];
    for await (const chunk of parquetChunks(columns, rows)) chunks.push(chunk);
    expect(await parquetReadObjects({ file: await new Blob(chunks).arrayBuffer() })).toEqual(rows);
  });
});

describe("for a paper", () => {
  it("gives a board and a comparison with intervals and rank groups, and keeps names as text", async () => {
    await useProvider((request) => (request.model === "worse" ? "Answer: A" : eightyPercent(request)));
    const dataset = await datasetOf(choiceRows(20));
    const label = "a|b <i>50%</i> \\input{x} [c](d)";
    const best = await run({ dataset, publish: true, label });
    await run({ dataset, publish: true, models: ["local/twin"] });
    const worse = await run({ dataset, publish: true, models: ["local/worse"] });
    // Each test's provider has a new address, which makes a new variant of the model.
    const variant = best.variant ? `; ${best.variant}` : "";
    const boardAs = (format) => textAt(`/boards/${best.board}/export?format=${format}`);

    const html = new MarkdownIt({ html: true }).render(await boardAs("markdown"));
    const rows = [...html.matchAll(/<tr>(.*?)<\/tr>/gs)].map(([, row]) =>
      [...row.matchAll(/>(.*)</g)].map(([, cell]) => cell),
    );
    // Wilson's interval for 16 of 20 is 0.584 to 0.919.
    expect(rows.map((row) => row.slice(0, 3))).toEqual(
      expect.arrayContaining([
        ["=1", `local/x (a|b &lt;i&gt;50%&lt;/i&gt; \\input{x} [c](d)${variant})`, "0.800 (0.584 to 0.919)"],
        ["3", "local/worse", "0.000 (0.000 to 0.161)"],
      ]),
    );
    expect(await boardAs("latex")).toContain(
      String.raw`=1 & local/x (a\textbar{}b \textless{}i\textgreater{}50\%\textless{}/i\textgreater{} \textbackslash{}input\{x\} {[}c{]}(d)${variant}) & 0.800 (0.584 to 0.919)`,
    );
    expect(await boardAs("latex")).not.toContain("validated");
    const picture = create(await boardAs("svg")).root().node;
    expect(picture.textContent).toContain(`local/x (${label}${variant})`);
    expect(picture.textContent).toContain("0.800 (0.584 to 0.919)");

    const { stdout } = await medsafe(`compare ${best.id} ${worse.id} --format latex`);
    expect(stdout).toMatch(/& 0\.800 & 0\.000 & \$-\$0\.800 \(.+\) & 20 & .+ & Worse \\\\/);
    expect(await textAt(`/runs/${worse.id}/comparison?base=${best.id}&format=latex`)).toBe(stdout);
  });

  it("gives a run's methods, without its private system prompt", async () => {
    await useProvider((request) => `Answer: ${"AB"[numberIn(request) % 2]}`);
    const dataset = await datasetOf(choiceRows(10));
    const settings = { temperature: 0.3, systemPrompt: "Our own secret instructions." };
    const made = await run({ dataset, limit: 4, repeats: 2, seed: 5, models: [{ model: "local/x", settings }] });
    const { stdout } = await medsafe(`export ${made.id} --format methods`);
    const today = new Date(made.finishedAt).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
    const facts = ["4 of the 10 questions", "2 times", "seed was 5", "temperature = 0.3", "had a system prompt", today];
    for (const fact of [...facts, made.datasetHash.slice(0, 16), made.promptHash.slice(0, 16), "no model as judge"]) {
      expect(stdout).toContain(fact);
    }
    expect(stdout).not.toContain("secret");
    expect(stdout).not.toContain("No temperature");
  });

  it("says in the methods that a reasoning model was sent no temperature", async () => {
    const provider = await useProvider(() => "Answer: A");
    const made = await run({ dataset: await datasetOf(choiceRows(2)), models: ["openai/gpt-5-mini"] });
    const { stdout } = await medsafe(`export ${made.id} --format methods`);
    expect(provider.requests[0].body).not.toHaveProperty("temperature");
    expect(stdout).toContain("No temperature was sent");
  });
});
