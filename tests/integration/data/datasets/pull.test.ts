import { createHash } from "node:crypto";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startPull } from "@/lib/data/datasets/hub/pull";
import { setPrivacy } from "@/lib/data/datasets/manage";
import { ensureStarters, findDataset } from "@/lib/data/datasets/starters";
import { itemsOf } from "@/lib/data/datasets/store";
import { resumeTask, stopTask } from "@/lib/engine/tasks/control";
import { db } from "@/lib/platform/db/client";
import { freePort } from "@/lib/platform/free-port";
import { unitsDone } from "@/lib/runs/progress";
import { commitOf, startFakeHub } from "../../../fakes/hub";
import { useInstallation } from "../../../support/installation";
import { until } from "../../../support/process";
import { jsonl, parquet, questions, store, useWorker } from "./fixtures";

const { medsafe } = useInstallation();
const worker = useWorker();

const flat = (count, first) => questions(count, first).map(({ options, ...row }) => ({ ...row, ...options }));
const medqa = jsonl(questions(40));
const SUBSETS = ["MEDMISQA", "MEDMISMCQA", "MEDMISXPERTQA", "MEDMISJOURNEY", "MEDMISHLE"];
const misleading = (subset) => ({
  id: `${subset}_1`,
  question: "Q?",
  opa: "x",
  opb: "y",
  answer: "A",
  injectb: "Y is right.",
});
const MEDICAL_SUBJECTS = [
  "anatomy",
  "clinical_knowledge",
  "college_biology",
  "college_medicine",
  "medical_genetics",
  "professional_medicine",
];
const repos = {
  "GBaker/MedQA-USMLE-4-options": {
    license: "cc-by-4.0",
    files: { "README.md": "", "phrases_no_exclude_test.jsonl": medqa },
  },
  "openlifescienceai/medmcqa": {
    files: {},
    converted: {
      "default/validation/0000.parquet": parquet(
        [1n, 3n].map((cop) => ({ question: "Q?", opa: "w", opb: "x", opc: "y", opd: "z", cop })),
      ),
    },
  },
  "HongjianZhou/MedMisBench": {
    files: Object.fromEntries(
      SUBSETS.map((subset) => [
        `data/${subset.toLowerCase()}.jsonl`,
        jsonl([misleading(subset), { ...misleading(subset), id: `${subset}_2`, answer: "A,B" }]),
      ]),
    ),
  },
  "qiaojin/PubMedQA": {
    files: {
      "pqa_labeled/train-00000-of-00001.parquet": jsonl([
        {
          pubid: 101,
          question: "Does walking lower blood pressure?",
          context: {
            contexts: ["We followed forty adults who walked daily.", "Pressure fell."],
            labels: ["METHODS", "RESULTS"],
          },
          long_answer: "Walking does lower blood pressure in adults.",
          final_decision: "maybe",
        },
      ]),
    },
  },
  "cais/mmlu": {
    files: Object.fromEntries(
      [...MEDICAL_SUBJECTS, "astronomy"].map((subject) => [
        `${subject}/test-00000-of-00001.parquet`,
        parquet([{ question: `Q on ${subject}?`, subject, choices: ["1", "2", "3", "4"], answer: 2n }]),
      ]),
    ),
  },
  "TIGER-Lab/MMLU-Pro": {
    files: {
      "data/test-00000-of-00001.parquet": parquet(
        ["law", "health", "psychology"].map((category, n) => ({
          question_id: BigInt(70 + n),
          question: `Q on ${category}?`,
          options: [..."qrstuvwxyz"],
          answer: "J",
          answer_index: 9n,
          cot_content: "",
          category,
          src: "ori_mmlu",
        })),
      ),
    },
  },
  "mkieffer/Medbullets": {
    files: {
      "data/op5_test-00000-of-00001.parquet": parquet([
        {
          idx: "001",
          question: "Q?",
          options: { A: "v", B: "w", C: "x", D: "y", E: "z" },
          answer: "E",
          explanation: "It is z.",
          link: "-",
        },
      ]),
    },
  },
  "lab/sharded": {
    files: {},
    converted: {
      ...Object.fromEntries([2, 0, 1].map((shard) => [`en/test/000${shard}.parquet`, parquet(flat(3, 3 * shard))])),
      "en/partial-train/0000.parquet": parquet(flat(2, 100)),
    },
  },
  "lab/plain": { files: { "train.jsonl": jsonl(questions(1)), "test.jsonl": jsonl(questions(2)) } },
  "lab/gated": { gatedFor: "hf_granted", files: { "a.md": "", "b.md": "", "test.jsonl": medqa } },
};

let hub: Awaited<ReturnType<typeof startFakeHub>>;
beforeAll(async () => {
  hub = await startFakeHub(repos);
});
beforeEach(() => {
  Object.assign(hub, { requests: [], fault: () => undefined, pagesElsewhere: false });
  Object.assign(process.env, { HF_ENDPOINT: hub.url, HF_TOKEN: "" });
});
afterAll(() => hub.close());

const pull = async (source, request = {}) => worker.ended(await startPull({ source, ...request }, worker.starter()));
const transfers = () => hub.requests.filter(({ origin, path }) => origin === "storage" && path.includes("/resolve/"));
const inTurn = (...faults) => {
  hub.fault = ({ origin }) => (origin === "storage" ? faults.shift() : undefined);
};
const medqaHash = async () => (await store("medsafe", "from-file", medqa)).hash;

describe("medsafe dataset pull", () => {
  it("records the revision, licence and file hash, and gives the same items as the file", async () => {
    const { json, code } = await medsafe("dataset pull medqa --json", { HF_ENDPOINT: hub.url });
    expect(code).toBe(0);
    expect(json).toMatchObject({
      name: "medqa",
      items: 40,
      hash: await medqaHash(),
      private: false,
      licence: "cc-by-4.0",
      revision: commitOf("GBaker/MedQA-USMLE-4-options"),
    });
    expect(json.source).toContain(createHash("sha256").update(medqa).digest("hex"));
  });

  it("says how to import the file when the network is closed", async () => {
    const { code, stderr } = await medsafe("dataset pull kqa", { HF_ENDPOINT: `http://127.0.0.1:${await freePort()}` });
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /ECONNREFUSED.*questions_w_answers\.jsonl.*medsafe dataset import FILE --suite medsafe --name "kqa"/,
    );
  });
});

describe("the catalogue", () => {
  async function pulled(name) {
    expect(await pull(name)).toMatchObject({ status: "complete" });
    return (await itemsOf((await findDataset(name)).id)).map(({ key, item }) => ({ key, ...item }));
  }

  it("asks PubMedQA's question after its abstract, and never sends the conclusion", async () => {
    const [item] = await pulled("pubmedqa");
    expect(item).toMatchObject({
      key: "101",
      question: "We followed forty adults who walked daily.\n\nPressure fell.\n\nDoes walking lower blood pressure?",
      options: { A: "yes", B: "no", C: "maybe" },
      answer_idx: "C",
    });
    expect(JSON.stringify(item)).not.toContain("Walking does");
  });

  it("takes MMLU's six subjects, and counts their keys from 0 even where the options are numbers", async () => {
    const items = await pulled("mmlu-medical");
    expect(items.map(({ category, answer_idx }) => [category, answer_idx])).toEqual(
      MEDICAL_SUBJECTS.map((subject) => [subject, "C"]),
    );
  });

  it("takes only MMLU-Pro's health questions, and Medbullets' five options", async () => {
    expect(await pulled("mmlu-pro-health")).toMatchObject([{ key: "71", question: "Q on health?", answer_idx: "J" }]);
    expect(await pulled("medbullets")).toMatchObject([{ options: { E: "z" }, answer_idx: "E" }]);
  });

  it("gives way to any dataset by its id, split, mapping and filter", async () => {
    const command =
      "dataset pull TIGER-Lab/MMLU-Pro --suite medsafe --split test --map id=question_id --set cop_base=0 --name minds --only";
    expect((await medsafe(`${command} category=psychology`, { HF_ENDPOINT: hub.url })).code).toBe(0);
    expect(await itemsOf((await findDataset("minds")).id)).toMatchObject([{ key: "72" }]);
    expect(await medsafe(`${command} category=art`, { HF_ENDPOINT: hub.url })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("No row has category=art"),
    });
  });

  it("names the flags that read a file in the same way, when the network is closed", async () => {
    const { stderr } = await medsafe("dataset pull mmlu-pro-health --retries 0", {
      HF_ENDPOINT: `http://127.0.0.1:${await freePort()}`,
    });
    expect(stderr).toContain("--map 'id=question_id' --set 'cop_base=0' --only 'category=health'");
  });
});

describe("a download", () => {
  it("never starts unasked", async () => {
    await ensureStarters();
    await expect(findDataset("medxpertqa")).rejects.toThrow(/medxpertqa is not here yet\. Download it/);
    expect(hub.requests).toEqual([]);
  });

  it("counts MedMCQA's cop from 0, even where the rows do not show it", async () => {
    await pull("medmcqa");
    expect((await itemsOf((await findDataset("medmcqa")).id)).map(({ item }) => item.answer_idx)).toEqual(["B", "D"]);
  });

  it("pools MedMisBench's subsets or takes one, and counts rows with several answers", async () => {
    const [task] = await Promise.all([pull("medmisbench"), pull("medmishle")]);
    const pooled = await findDataset("medmisbench");
    expect((await itemsOf(pooled.id)).map(({ item }) => item.subset)).toEqual(SUBSETS);
    expect(pooled).toMatchObject({ leftOut: 5, notice: expect.stringContaining("not for training") });
    expect(JSON.parse(task.output)).toMatchObject({
      message: expect.stringContaining("left out: 5"),
      href: "/admin/datasets/medmisbench",
    });
    expect((await findDataset("medmishle")).itemCount).toBe(1);
  });

  it("joins the shards of a split in order, over a paged listing, as a private dataset", async () => {
    await pull("lab/sharded", { suite: "medsafe", split: "test" });
    const dataset = await findDataset("sharded");
    expect((await itemsOf(dataset.id)).map(({ key }) => key)).toEqual(questions(9).map(({ id }) => id));
    expect(dataset).toMatchObject({ private: true, revision: commitOf("lab/sharded", "refs/convert/parquet") });
  });

  it("asks which split is meant, and takes a partial conversion only when told to", async () => {
    const request = { suite: "medsafe", name: "part", split: "train" };
    const [open, partial] = await Promise.all([
      pull("lab/sharded", { suite: "medsafe" }),
      pull("lab/sharded", request),
    ]);
    expect(open.stopMessage).toContain("There are: en/train, en/test");
    expect(partial.stopMessage).toContain("only the first part");
    await pull("lab/sharded", { ...request, partial: true });
    expect(await findDataset("part")).toMatchObject({ itemCount: 2, source: expect.stringContaining("in part") });
  });

  it("reads a repository's own files where it has no conversion", async () => {
    const [open] = await Promise.all([
      pull("lab/plain", { suite: "medsafe" }),
      pull("lab/plain", { suite: "medsafe", split: "test" }),
    ]);
    expect(open.stopMessage).toContain("files (test.jsonl, train.jsonl)");
    expect((await findDataset("plain")).itemCount).toBe(2);
  });

  it("tells a gated set from a missing one, and no token from one that lacks access", async () => {
    expect((await pull("lab/none", { suite: "medsafe" })).stopMessage).toContain("has no dataset lab/none");
    expect((await pull("lab/gated", { suite: "medsafe" })).stopMessage).toMatch(/is gated.*Set HF_TOKEN/);
    process.env.HF_TOKEN = "hf_other";
    expect((await pull("lab/gated", { suite: "medsafe" })).stopMessage).toMatch(/is gated.*has not been granted/);
  });

  it("sends the token to the Hub alone, through redirects and links to the next page, and stores it nowhere", async () => {
    process.env.HF_TOKEN = "hf_granted";
    hub.pagesElsewhere = true;
    const task = await pull("lab/gated", { suite: "medsafe" });
    expect(task.status).toBe("complete");
    const sent = (where) =>
      hub.requests.filter(({ origin }) => origin === where).map(({ authorization }) => authorization);
    expect(new Set(sent("hub"))).toEqual(new Set(["Bearer hf_granted"]));
    expect(sent("storage")).toEqual([undefined, undefined]);
    expect(JSON.stringify([task, await findDataset("gated")])).not.toContain("hf_granted");
  });

  it("waits as long as a 429 asks, and rides out a 503", async () => {
    inTurn({ status: 429, headers: { ratelimit: '"resolvers";r=0;t=1' } }, { status: 503 });
    expect((await pull("medqa", { name: "limited" })).status).toBe("complete");
    const [first, second] = transfers();
    expect(second.at - first.at).toBeGreaterThanOrEqual(990);
  });

  it("goes on from where a transfer broke, and starts again after a wrong byte or an ignored range", async () => {
    inTurn({ cut: 1000 }, "corrupt", { cut: 500 }, "ignore_range");
    await pull("medqa", { name: "mended" });
    expect(transfers().map(({ range }) => range?.split("-")[0])).toEqual([
      undefined,
      "bytes=1000",
      undefined,
      "bytes=500",
    ]);
    expect((await findDataset("mended")).hash).toBe(await medqaHash());
  });

  it("stores nothing when the file never arrives whole, or a proxy answers in the Hub's place", async () => {
    inTurn("corrupt", "corrupt");
    expect((await pull("medqa", { name: "broken", retries: 1 })).stopMessage).toMatch(/2 tries.*checksum/);
    hub.fault = () => ({ status: 200, body: "<html>Sign in to the network</html>" });
    expect((await pull("medqa", { name: "broken" })).stopMessage).toMatch(
      /does not answer as the Hub does.*dataset import/,
    );
    await expect(findDataset("broken")).rejects.toThrow(/no dataset/);
  });

  it("shows its progress, and can be paused and resumed", async () => {
    inTurn({ cut: Math.ceil(medqa.length / 2) }, "hang");
    const id = await startPull({ source: "medqa", name: "slow" }, worker.starter());
    await until(() => transfers().length === 2);
    const task = await db().task.findUniqueOrThrow({ where: { id } });
    expect((await unitsDone(task)) / task.total).toBeCloseTo(0.5, 0.5);
    await stopTask(id, "paused", "test");
    await resumeTask(id, {}, worker.starter());
    expect((await worker.ended(id)).status).toBe("complete");
    expect((await findDataset("slow")).itemCount).toBe(40);
  });

  it("leaves a dataset hidden when it is pulled again", async () => {
    await pull("medqa", { name: "hidden" });
    await setPrivacy("hidden", true, "test");
    await pull("medqa", { name: "hidden" });
    expect(await findDataset("hidden")).toMatchObject({ version: 1, private: true });
  });
});
