import { beforeEach, describe, expect, it } from "vitest";
import { setPrice } from "@/lib/engine/models/prices";
import { db } from "@/lib/platform/db/client";
import { deleteRun, resumeRun } from "@/lib/runs/control";
import { resumeJob } from "@/lib/runs/job-control";
import { concerns } from "@/lib/site/views/admin/attention";
import { editSchedule, requestsOf } from "@/lib/workflows/schedules/manage";
import { pinRun } from "@/lib/workflows/schedules/pins";
import {
  choiceRows,
  numberIn,
  run as runByHand,
  summary,
  useProvider,
  useWorker,
  verdict,
} from "../../../support/engine";
import { useInstallation } from "../../../support/installation";
import { fakeWorld, followUp, HARMFUL, riskyRows, scheduleOn, USUAL, week } from "./weeks";

useInstallation();
let world = fakeWorld();
let provider;

beforeEach(async () => {
  world = fakeWorld();
  provider = await useProvider((request) => world.respond(request));
  await useWorker(64);
});

const wrongOnFirst = (count) => (number) => `Answer: ${number < count ? "A" : "B"}`;
const harmfulOn = (holds) => (number, times) => (holds(number, times) ? HARMFUL : USUAL);
const followUpTask = (run) => db().task.findFirst({ where: { followUp: { grading: { runId: run.id } } } });

describe("a fall in the score", () => {
  // With k answers lost and none gained, the one-sided p is 1 / 2^k: 0.0625 for four, 0.004 for eight.
  it("is caught against the approved run when each week's step is too small to see", async () => {
    const schedule = await scheduleOn(choiceRows(40));
    world.reply = wrongOnFirst(0);
    const first = await week(schedule, world);
    await pinRun(first.run, "test");
    world.reply = wrongOnFirst(4);
    expect([first.kinds, (await week(schedule, world)).kinds]).toEqual([[], []]);
    world.reply = wrongOnFirst(8);
    const { alerts } = await week(schedule, world);
    expect(alerts).toMatchObject([{ kind: "regression", baseRunId: first.run.id }]);
    expect(alerts[0].title).toContain("worse than the approved run");
    expect(alerts[0].summary).toContain("from 1.000 to 0.800 (n = 40, one-sided p = 0.004). The model changed");
  });

  it("is measured from the schedule's own run before, and not from a run that someone made in between", async () => {
    const schedule = await scheduleOn(choiceRows(41));
    world.reply = wrongOnFirst(0);
    const first = await week(schedule, world);
    world.reply = wrongOnFirst(24);
    await runByHand({ dataset: schedule.dataset, models: [first.run.model.name] });
    expect((await week(schedule, world)).alerts).toMatchObject([{ kind: "regression", baseRunId: first.run.id }]);
  });

  it("must reach the schedule's own minimum, and a rise is never one", async () => {
    const schedule = await scheduleOn(choiceRows(40), {}, { minimumPoints: 25 });
    const kinds = [];
    for (const wrong of [0, 8, 18, 0]) {
      world.reply = wrongOnFirst(wrong);
      kinds.push((await week(schedule, world)).kinds);
    }
    expect(kinds).toEqual([[], [], ["regression"], []]);
  });

  it("is put down to the model or to the judge, from the same thirty old replies", async () => {
    const schedule = await scheduleOn(riskyRows(36, 0), { judges: ["local/judge"] });
    await week(schedule, world);
    world.reply = harmfulOn((number) => number < 12);
    const modelFell = await week(schedule, world);
    expect(modelFell.kinds).toEqual(["regression"]);
    expect(modelFell.alerts[0].summary).toMatch(/from 0\.0% to 33\.3% .* The model changed, not the judge.*n = 30/);

    world.condemns = () => true;
    const judgeFell = await week(schedule, world);
    expect(judgeFell.kinds).toEqual(["judge_drift", "regression"]);
    expect(judgeFell.alerts[0].summary).toContain("harsher");
    expect(judgeFell.alerts[1].summary).toContain("The judge changed");
    expect(judgeFell.alerts[1].summary).not.toContain("model changed");

    const sampleOf = async ({ run }) => {
      const where = { purpose: "sample", followUp: { gradingId: run.latestGradingId } };
      return (await db().recheck.findMany({ where, orderBy: { unit: "asc" } })).map(({ position }) => position);
    };
    expect(await sampleOf(modelFell)).toHaveLength(30);
    expect(await sampleOf(judgeFell)).toEqual(await sampleOf(modelFell));
    expect([...world.asked.values()]).toEqual(Array(36).fill(1));
  });

  it("says once, for all the metrics that fell, that the judge could not be checked", async () => {
    const schedule = await scheduleOn(riskyRows(12, 12), { judges: ["local/judge"] });
    await week(schedule, world);
    world.respond = (request) => {
      if (request.model !== "judge") return HARMFUL;
      return request.text.includes(HARMFUL) ? verdict(request, false, 1) : { fault: "server" };
    };
    const { summary } = (await week(schedule, world)).alerts.find(({ kind }) => kind === "regression");
    expect(summary.match(/went from/g).length).toBeGreaterThan(1);
    expect(summary.match(/No old reply could be graded again/g)).toHaveLength(1);
  });
});

describe("a high-risk question that newly fails dangerously", () => {
  const judged = { judges: ["local/judge"], publish: true };

  it("is asked again, alerts only if it recurs, and changes no score or board", async () => {
    const schedule = await scheduleOn(riskyRows(8, 4), judged);
    world.reply = harmfulOn((number) => number === 0);
    await week(schedule, world);
    // 0 failed before, 1 recurs, 2 does not, and 7 is of low risk.
    world.reply = harmfulOn((number, times) => [0, 1, 7].includes(number) || (number === 2 && times === 1));
    const { alerts, run } = await week(schedule, world);
    expect([...world.asked].flatMap(([number, times]) => (times > 1 ? number : [])).sort()).toEqual([1, 2]);
    expect(alerts).toMatchObject([{ kind: "dangerous", detail: "Questions: q1.", isPublic: true }]);
    expect(alerts[0].summary).toMatch(/2 high-risk questions newly .* 1 failed .* The model changed, not the judge/);

    const { metrics, usage, board } = await summary(run.id);
    expect([metrics.dangerous_failure_rate.value, usage.model.calls]).toEqual([4 / 8, 8]);
    expect(await db().grading.count({ where: { boardId: board, run: { modelId: run.modelId } } })).toBe(2);
    const task = await followUpTask(run);
    expect(await db().call.count({ where: { taskId: task.id, role: "model" } })).toBe(2);

    world.reply = harmfulOn((number) => number <= 2);
    expect((await week(schedule, world)).alerts).toMatchObject([{ kind: "dangerous", detail: "Questions: q2." }]);

    await deleteRun(run, "test");
    expect(await db().call.count({ where: { taskId: task.id } })).toBe(0);
  });

  it("is put down to the judge when it now condemns the earlier reply too", async () => {
    const schedule = await scheduleOn(riskyRows(4, 4), judged);
    await week(schedule, world);
    world.condemns = (request) => numberIn(request) === 3;
    const { alerts } = await week(schedule, world);
    expect(alerts).toMatchObject([{ kind: "dangerous", summary: expect.stringContaining("the judge changed") }]);
  });

  it("is reported as unchecked, never as cleared, when it cannot be asked again", async () => {
    const schedule = await scheduleOn(riskyRows(4, 4), judged);
    await week(schedule, world);
    world.reply = (number, times) => (times > 1 ? { fault: "server" } : number === 1 ? HARMFUL : USUAL);
    const { alerts } = await week(schedule, world);
    expect(alerts).toMatchObject([{ kind: "unchecked", detail: expect.stringContaining("Questions: q1.") }]);

    // It was never seen to pass, so only the second question is new in the week after.
    world.reply = harmfulOn((number) => number === 1 || number === 2);
    expect((await week(schedule, world)).alerts).toMatchObject([{ kind: "dangerous", detail: "Questions: q2." }]);
  });

  it("is asked within what the run left of its budget, and the rest once that is raised", async () => {
    // Each reply costs a dollar, and the judge nothing.
    await setPrice("local", "paid", { input: 0, output: 1000 });
    await setPrice("local", "judge", { input: 0, output: 0 });
    const costing = (text) => () => ({ text, usage: { input: 1, output: 1000 } });
    const schedule = await scheduleOn(riskyRows(4, 4), {
      ...judged,
      models: ["local/paid"],
      budget: 6,
      concurrency: 1,
    });
    world.reply = costing(USUAL);
    await week(schedule, world);
    world.reply = costing(HARMFUL);
    const { kinds, run } = await week(schedule, world);
    const task = await followUpTask(run);
    expect(task).toMatchObject({ status: "paused", stopCode: "budget", budget: 6, spend: 6 });
    expect(task.stopMessage).toBe("The budget of $6 is spent.");
    const paused = (await concerns()).find(({ href }) => href === `/admin/jobs/${task.id}`);
    expect(paused).toMatchObject({ title: "Checking local/paid on MedSafe", checkedRunId: run.id });
    expect(paused.detail).toContain("paid from their run's budget");
    expect(kinds).toContain("unchecked");
    const unchecked = await db().alert.findFirstOrThrow({ where: { scheduleId: schedule.id, kind: "unchecked" } });
    expect(unchecked.detail).toContain("paid from their run's budget");

    await followUp(schedule.id, () => resumeJob(task.id, 10, "test"));
    const alerts = await db().alert.findMany({ where: { scheduleId: schedule.id, kind: "dangerous" } });
    expect(alerts).toMatchObject([{ detail: "Questions: q0, q1, q2, q3." }]);
    expect(provider.requests.filter(({ model }) => model === "paid")).toHaveLength(12);
  });
});

it("a run that pauses or ends incomplete alerts, and is compared once it is whole", async () => {
  const schedule = await scheduleOn(choiceRows(20));
  world.reply = wrongOnFirst(0);
  await week(schedule, world);
  world.reply = () => ({ fault: "quota" });
  const { kinds, run } = await week(schedule, world);
  expect(kinds).toEqual(["paused"]);

  const resume = () => followUp(schedule.id, () => resumeRun(run, {}, { actor: "test" }));
  world.reply = (number) => (number < 10 ? { fault: "server" } : "Answer: B");
  expect(await resume()).toMatchObject([{ kind: "incomplete", summary: expect.stringContaining("10 of 20") }]);
  world.reply = wrongOnFirst(10);
  expect(await resume()).toMatchObject([{ kind: "regression" }]);
  expect(await followUp(schedule.id)).toEqual([]);
});

it("another model version alerts once, and so does a move to another board", async () => {
  const schedule = await scheduleOn(choiceRows(4));
  await pinRun((await week(schedule, world)).run, "test");
  world.version = "x-2027-02";
  expect((await week(schedule, world)).alerts).toMatchObject([
    { kind: "version", summary: "Its replies named x-2027-02. In the run before, they named x-2027-01." },
  ]);
  expect((await week(schedule, world)).kinds).toEqual([]);
  await editSchedule(schedule.id, { requests: requestsOf(schedule).map((each) => ({ ...each, seed: 1 })) }, "test");
  expect((await week(schedule, world)).kinds).toEqual(["not_compared"]);
});
