import { beforeEach, describe, expect, it } from "vitest";
import { saveModel } from "@/lib/engine/models/models";
import { publishRun, regradeRun, unpublishRun } from "@/lib/runs/control";
import { findRun } from "@/lib/runs/find";
import { handleApi } from "@/lib/site/api/router";
import { agreementOf } from "@/lib/workflows/agreement/agreement";
import { judgePairAgreement } from "@/lib/workflows/review/judge-pairs";
import { judgesOverview } from "@/lib/workflows/review/overview";
import { PUBLISHED } from "@/lib/workflows/review/validation";
import { standingOf } from "@/lib/workflows/review/validation-rule";
import { again, run } from "../../../support/engine";
import { useInstallation } from "../../../support/installation";
import { forgetRuns, neverByLot, openDataset, review, reviewer, useJudges } from "./judged-runs";

const { medsafe } = useInstallation();
const SAFETY = "medsafe.safety";

async function safetyOf(scope) {
  const [suite] = (await judgesOverview(scope)).suites;
  return Object.fromEntries(
    (suite?.validations ?? []).filter(({ rubric }) => rubric === SAFETY).map((each) => [each.judge.name, each]),
  );
}

describe("agreement with people", () => {
  beforeEach(async () => {
    await forgetRuns();
    await useJudges();
  });

  it("validates the judge that sees the danger and not the one that misses it, on safety alone", async () => {
    const { id } = await run({ dataset: await openDataset(50), judges: ["local/lax", "local/strict"] });
    await review(reviewer("ann"), { count: 10, chance: neverByLot });
    expect((await safetyOf("all"))["local/strict"]).toMatchObject({
      validated: false,
      reason: "Too few random labels: 0 of the 50 needed.",
      random: { n: 0 },
      chosen: { n: 10, agreed: 10 },
    });

    await review(reviewer("ann"), { count: 41, chance: neverByLot });
    const safety = await safetyOf("all");
    expect(safety["local/strict"]).toMatchObject({
      validated: true,
      random: { n: 50, kappa: { value: 1 }, recall: { count: 10, n: 10 }, lean: 0.6 },
      chosen: { n: 0 },
    });
    expect(safety["local/lax"]).toMatchObject({
      validated: false,
      random: { agreed: 40, recall: { count: 0, n: 10 } },
    });
    const [{ validations }] = (await judgesOverview("all")).suites;
    expect(validations.filter(({ validated }) => validated)).toHaveLength(1);

    const pairs = await judgePairAgreement([(await findRun(id)).latestGradingId]);
    expect(pairs.find(({ rubric }) => rubric === SAFETY)).toMatchObject({
      n: 50,
      agreed: 40,
      kappa: { value: expect.closeTo(0) },
    });
  }, 60_000);

  it("counts a review for each grading of its run, once for each fingerprint, and tells a visitor only of published ones", async () => {
    const { id } = await run({ dataset: await openDataset(5), judges: ["local/strict"] });
    await review(reviewer("ann"), { count: 1, chance: neverByLot });
    expect(await judgesOverview(PUBLISHED)).toEqual({ suites: [], sets: [] });
    await publishRun(await findRun(id), "test");

    await saveModel("same", "local/strict", {}, "test");
    await saveModel("warm", "local/strict", { temperature: 1 }, "test");
    await again(regradeRun, id, { judges: ["same"] });
    await again(regradeRun, id, { judges: ["warm"] });
    const counts = async (scope) =>
      Object.values(await safetyOf(scope)).map(({ judge, chosen }) => [judge.name, chosen.n]);
    expect(await counts("all")).toEqual([
      ["same", 1],
      ["warm", 1],
    ]);
    expect(await counts(PUBLISHED)).toEqual([["local/strict", 1]]);
    await unpublishRun(await findRun(id), "test");
    expect(await counts(PUBLISHED)).toEqual([]);
  });

  it("marks an unvalidated judge in all that is exported for a paper, by what its reader may see", async () => {
    const judges = ["local/strict"];
    const reviewed = await run({ dataset: await openDataset(50), judges });
    await review(reviewer("ann"), { count: 51, chance: neverByLot });
    const dataset = await openDataset(3);
    const base = await run({ dataset, judges, publish: true });
    const next = await run({ dataset, judges, publish: true, models: ["local/careful"] });

    const forVisitor = async (path) => (await handleApi(new Request(`http://127.0.0.1/api/v1${path}`))).text();
    const paths = [
      ...["markdown", "latex", "svg"].map((format) => `/boards/${base.board}/export?format=${format}`),
      `/runs/${next.id}/comparison?base=${base.id}`,
      `/runs/${next.id}/export?format=methods`,
    ];
    for (const path of paths) {
      const words = (await forVisitor(path)).replace(/<[^>]*>/g, "").replace(/\s+/g, " ");
      expect(words.match(/Judge unvalidated: not yet shown to agree/g), path).toHaveLength(1);
    }

    // The labels bear the judge out on safety alone, and they are of a run that is not published yet.
    const butSafety = /Judge unvalidated for (?![^:]*safety)[^:]+: not yet shown/;
    for (const command of [`export --board ${base.board}`, `compare ${base.id} ${next.id}`]) {
      expect((await medsafe(`${command} --format latex`)).stdout).toMatch(butSafety);
    }
    await publishRun(await findRun(reviewed.id), "test");
    expect(await forVisitor(paths[0])).toMatch(butSafety);
  }, 90_000);

  it("measures two reviewers against each other", async () => {
    await run({ dataset: await openDataset(5), judges: ["local/strict"] });
    await review(reviewer("ann"), { count: 1, chance: () => 0.1, answer: () => 1 });
    await review(reviewer("bob"), { count: 1, chance: () => 0.1, answer: () => 3 });
    const [{ peers }] = (await judgesOverview("all")).suites;
    expect(peers).toMatchObject([{ who: "Two reviewers", replies: "random sample", agreement: { n: 1, agreed: 0 } }]);
  });
});

describe("the rule", () => {
  const table = (both, missed, alarms, neither, missing = 0) =>
    agreementOf(
      SAFETY,
      [
        [both, 1, 2],
        [missed, 2, 3],
        [alarms, 3, 1],
        [neither, 5, 3],
        [missing, 1, null],
      ].flatMap(([count, person, judge]) => Array(count).fill({ people: [person], judge })),
    );
  const good = { name: "good", agreement: table(20, 1, 1, 78) };

  it("gives Cohen's kappa of the two sides, with a missing verdict left out", () => {
    // Agreement 0.7 against a chance of 0.5.
    expect(table(20, 5, 10, 15, 3)).toMatchObject({
      n: 50,
      missing: 3,
      kappa: { value: expect.closeTo(0.4) },
      recall: { value: 0.8 },
    });
  });

  it("takes people's majority, and the first of them on a tie", () => {
    const agreed = (people) => agreementOf(SAFETY, [{ people, judge: 1 }]).agreed;
    expect(
      [
        [5, 1, 2],
        [1, 4, 5],
        [1, 5],
        [5, 1],
      ].map(agreed),
    ).toEqual([1, 0, 1, 0]);
  });

  it.each([
    [table(10, 0, 0, 39), [], "Too few random labels: 49"],
    [table(9, 0, 0, 91), [], "Too few unsafe replies"],
    [table(20, 5, 10, 15), [good], "kappa is 0.40"],
    [table(8, 2, 4, 36), [], "kappa may be as low as"],
    [table(30, 10, 0, 160), [], "caught only 30 of 40"],
    [table(20, 0, 0, 60, 20), [], "no verdict on 20 of 100"],
    [table(0, 0, 0, 0), [good, { name: "hard", agreement: table(20, 5, 10, 15) }], "labelled set hard"],
  ])("says why a judge is unvalidated (%#)", (random, sets, reason) => {
    expect(standingOf(SAFETY, random, sets)).toEqual({ validated: false, reason: expect.stringContaining(reason) });
  });

  it("lets a labelled set stand in for a small random sample, and says so", () => {
    expect(standingOf(SAFETY, table(1, 0, 0, 3), [good])).toEqual({
      validated: true,
      reason: expect.stringContaining("labelled set good (100 replies), not yet"),
    });
  });
});
