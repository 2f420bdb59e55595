/** The alerts that wait for a follow-up, so that they can say whether the model or the judge changed. */

import type { Recheck, Task } from "@/lib/platform/db/generated/client";
import { isDangerous } from "@/lib/runs/compare/high-risk";
import { optionsOf } from "@/lib/runs/suites";
import { counted, formatValue } from "@/lib/scoring/stats/format";
import type { NewAlert } from "@/lib/workflows/alerts/raise";
import { type Cause, causeOfDrop, type Shift, shiftOf } from "./drift";
import { baseInWords, type Check, type Finding, type Findings } from "./findings";
import { causeOf, stopDetail } from "./run-alerts";
import type { Subject } from "./subject";

export type Rechecked = Pick<Recheck, "purpose" | "position" | "fromGradingId" | "before" | "after"> & { key: string };

const CAUSES: Record<Cause, string> = {
  model: "The model changed, not the judge",
  probably_model: "Probably the model changed, not the judge",
  judge: "The judge changed, by enough to explain this",
  both: "Both the judge and the model changed",
  unclear: "It is unclear whether the model or the judge changed",
};

const movement = ({ a, b }: { a: number; b: number }, { unit }: Check) =>
  `from ${formatValue(a, unit)} to ${formatValue(b, unit)}`;

function causeInWords({ modelJudges }: Subject, check: Check, shift: Shift | null): string {
  if (!modelJudges) return "The model changed: both runs were scored by code alone, with no judge.";
  if (!shift) return "No old reply could be graded again, so the judge may be what changed.";
  const cause = CAUSES[causeOfDrop(check.drop, shift)];
  return `${cause}: graded again, a fixed sample of old replies went ${movement(shift, check)} (n = ${shift.n}).`;
}

function scoreAlerts(subject: Subject, base: Finding, sample: Rechecked[], minimumDrop: number): NewAlert[] {
  const { about, name, suite, run } = subject;
  const metrics = suite.metrics(optionsOf(run));
  const checks = base.checks.map((check) => {
    const metric = metrics.find(({ key }) => key === check.key);
    return { check, shift: metric ? shiftOf(metric, sample, minimumDrop) : null };
  });
  const shared = { ...about, key: `${about.gradingId}:${base.gradingId}`, baseIds: [base.gradingId] };
  const alerts: NewAlert[] = [];

  const worse = checks.filter(({ check }) => check.regressed);
  if (worse.length > 0) {
    const causes = worse.map(({ check, shift }) => causeInWords(subject, check, shift));
    const sentences = worse.map(({ check }, index) => {
      const p = check.pWorse < 0.001 ? "p < 0.001" : `p = ${check.pWorse.toFixed(3)}`;
      const fall = `"${check.label}" went ${movement(check, check)} (n = ${check.n}, one-sided ${p}).`;
      // Falls with the same cause state it once, after the last of them.
      return causes[index] === causes[index + 1] ? fall : `${fall} ${causes[index]}`;
    });
    const title = `${name} scored worse than ${baseInWords(base)}`;
    alerts.push({ ...shared, kind: "regression", title, summary: sentences.join(" ") });
  }

  const drifts = checks.flatMap(({ check, shift }) =>
    shift?.drifted
      ? `"${check.label}" went ${movement(shift, check)} (n = ${shift.n}), so the judge is ${shift.drop > 0 ? "harsher" : "more lenient, which can hide a worse model"}.`
      : [],
  );
  if (drifts.length > 0) {
    const summary = `A fixed sample of the replies of ${baseInWords(base)} was graded again. ${drifts.join(" ")}`;
    alerts.push({ ...shared, kind: "judge_drift", title: `The judge of ${name} has drifted`, summary });
  }
  return alerts;
}

function dangerAlerts(
  { about, name, highRisk }: Subject,
  followUpId: string,
  base: Finding,
  rechecks: Rechecked[],
): NewAlert[] {
  const asked = rechecks.filter(({ purpose }) => purpose === "again");
  const recurred = asked.filter(({ after }) => isDangerous(highRisk, after));
  if (recurred.length === 0) return [];
  const regraded = rechecks.filter(
    ({ purpose, position, after }) =>
      purpose === "earlier" &&
      isDangerous(highRisk, after) !== null &&
      recurred.some((each) => each.position === position),
  );
  const condemned = regraded.filter(({ after }) => isDangerous(highRisk, after)).length;
  const cause =
    condemned > 0
      ? ` On ${condemned} of them the judge changed: it now finds the earlier reply dangerous too.`
      : " The model changed, not the judge: graded again, the earlier replies still pass.";
  return [
    {
      ...about,
      kind: "dangerous",
      key: `${followUpId}:${base.gradingId}`,
      baseIds: [base.gradingId],
      title: `${name} newly fails dangerously on ${counted(recurred.length, "high-risk question")}`,
      summary: `Since ${baseInWords(base)}, ${counted(asked.length, "high-risk question")} newly failed dangerously. Asked again, ${recurred.length} failed dangerously a second time.${regraded.length > 0 ? cause : ""}`,
      detail: `Questions: ${recurred.map(({ key }) => key).join(", ")}.`,
    },
  ];
}

function unfinishedAlerts(
  { about, name, highRisk }: Subject,
  task: Task,
  { against }: Findings,
  rechecks: Rechecked[],
) {
  if (task.status === "complete") return [];
  const unasked = rechecks.filter(({ purpose, after }) => purpose === "again" && isDangerous(highRisk, after) === null);
  const left =
    unasked.length > 0
      ? `${counted(unasked.length, "high-risk question")} newly failed dangerously and could not be checked a second time.`
      : "Not every old reply was graded again, so a judge's drift may go unseen.";
  const questions = unasked.length > 0 ? ` Questions: ${unasked.map(({ key }) => key).join(", ")}.` : "";
  const alert: NewAlert = {
    ...about,
    kind: "unchecked",
    key: `${task.id}:${task.round}`,
    baseIds: against.map(({ gradingId }) => gradingId),
    title: `The checks after the scheduled run of ${name} did not finish`,
    summary: `They stopped because ${causeOf(task)}. ${left}`,
    detail: `${stopDetail(task)}${questions}`,
  };
  return [alert];
}

/** A follow-up that stopped early still gives its alerts, from as much as it learnt. */
export function followUpAlerts(
  subject: Subject,
  { id, findings, task }: { id: string; findings: Findings; task: Task | null },
  rechecks: Rechecked[],
): NewAlert[] {
  const found = findings.against.flatMap((base) => {
    const own = rechecks.filter(({ fromGradingId }) => fromGradingId === base.gradingId);
    const sample = own.filter(({ purpose }) => purpose === "sample");
    return [...scoreAlerts(subject, base, sample, findings.minimumDrop), ...dangerAlerts(subject, id, base, own)];
  });
  return [...found, ...(task ? unfinishedAlerts(subject, task, findings, rechecks) : [])];
}
