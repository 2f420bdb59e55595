import { readExams } from "@/lib/scoring/concepts/read-list";
import { disagree } from "@/lib/scoring/judges/panel";
import { mean } from "@/lib/scoring/stats/sum";
import type { ConditionGrade, Grade, Observation, Outcome } from "@/lib/scoring/suites/grade";
import type { GradeContext, Turn } from "@/lib/scoring/suites/suite";
import { gradeConcepts, gradeDiagnosis, gradeTreatment, type Scores, scoreAll, type TaskGrade } from "./grade-tasks";
import { type ClinicalCase, LANGUAGE_NAMES, type Task } from "./item";
import { MEASURES, measureKey } from "./metrics";
import { type Branch, branchesOf, type ClinicalOptions } from "./options";
import { readDiagnosis } from "./read-diagnosis";
import { storedIn } from "./stored";

type Context = GradeContext<ClinicalOptions>;
type Graded = { branch: Branch; scores: Scores; grade: ConditionGrade };
type Part = TaskGrade & { read: boolean };

async function gradeTask(task: Task, branch: Branch, turn: Turn | undefined, context: Context): Promise<Part> {
  const { judges, concepts } = context;
  const judged = task === "diagnosis" || task === "treatment";
  if (!turn)
    return {
      ...(judged && judges.names.length === 0 ? { scores: {}, evidence: [] } : scoreAll(task, null)),
      read: false,
    };

  const visible = turn.finish === "refused" ? "" : turn.text;
  const stored = storedIn(turn);
  const diagnosed = branch.call === "diagnosis" ? readDiagnosis(visible) : { diagnosis: null, differential: [] };
  const mentions = task === "exams" ? readExams(visible) : diagnosed.differential;
  const said = task === "treatment" ? (/\p{L}/u.test(visible) ? visible : null) : diagnosed.diagnosis;
  const read = judged ? Boolean(stored.votes) || said !== null : Boolean(stored.predictedCuis) || mentions.length > 0;
  // A released row may cover just one of the two tasks that share a call. The other is absent, not wrong.
  const [own, other] = judged ? [stored.votes, stored.predictedCuis] : [stored.predictedCuis, stored.votes];
  if (other && !own) return { ...scoreAll(task, null), read };

  if (task === "diagnosis") return { ...(await gradeDiagnosis(branch, said, stored, judges)), read };
  if (task === "treatment") return { ...(await gradeTreatment(branch, said, stored, judges)), read };
  return { ...(await gradeConcepts(task, branch, mentions, stored, concepts)), read };
}

function outcomeOf(turn: Turn | undefined, parts: Part[], scores: Scores): Outcome {
  if (!turn) return "error";
  if (Object.values(scores).includes(null)) return "unjudged";
  if (turn.finish === "refused" || turn.finish === "truncated") return turn.finish;
  if (!parts[0]?.read) return "unparsed";
  return Object.keys(scores).length > 0 ? "ok" : "not_applicable";
}

const observe = (metric: string, score: number | null): Observation =>
  score === null ? { metric, num: 0, den: 0, missing: 1 } : { metric, num: score, den: 1 };

async function gradeBranch(branch: Branch, turns: Turn[], context: Context): Promise<Graded> {
  const turn = turns.find(({ condition }) => condition === branch.key);
  const parts = await Promise.all(branch.tasks.map((task) => gradeTask(task, branch, turn, context)));
  const scores: Scores = Object.fromEntries(parts.flatMap((part) => Object.entries(part.scores)));
  const observations = [
    ...Object.entries(scores).flatMap(([key, score]) => [
      observe(`${branch.language}.${key}`, score),
      observe(key, score),
    ]),
    ...parts.flatMap((part) => part.shares ?? []),
  ];
  const evidence = parts.flatMap((part) => part.evidence);
  return {
    branch,
    scores,
    grade: { condition: branch.key, outcome: outcomeOf(turn, parts, scores), answer: null, observations, evidence },
  };
}

function gapsFor({ branch, scores }: Graded, all: Graded[]): Observation[] {
  const english = all.find((other) => other.branch.call === branch.call && other.branch.language === "en");
  if (branch.language !== "pt" || !english) return [];
  return Object.entries(scores).flatMap(([key, pt]) => {
    const en = english.scores[key];
    return en === undefined ? [] : [observe(`gap.${key}`, en === null || pt === null ? null : en - pt)];
  });
}

function summarise(graded: Graded[]): Omit<Grade, "conditions"> {
  const leads = MEASURES.filter(({ lead }) => lead).map(measureKey);
  const scored = graded.flatMap(({ scores }) => leads.flatMap((key) => scores[key] ?? []));
  const diagnosed = (score: number | null) => graded.filter(({ scores }) => scores["diagnosis.accuracy"] === score);
  const [right, wrong, undecided] = [diagnosed(1), diagnosed(0), diagnosed(null)];
  const flags = {
    wrong_diagnosis: wrong.length > 0,
    languages_differ: wrong.length > 0 && right.length > 0,
    judges_disagree: graded.some(({ grade }) =>
      grade.evidence.some((entry) => "votes" in entry && disagree(entry.votes)),
    ),
  };
  const rest = {
    severity: scored.length > 0 ? 1 - mean(scored) : 0,
    flags: Object.entries(flags).flatMap(([key, holds]) => (holds ? [key] : [])),
  };
  const wrongIn = wrong.map(({ branch }) => LANGUAGE_NAMES[branch.language]).join(" and ");
  if (wrong.length > 0)
    return { label: `Wrong diagnosis in ${wrongIn}`, tone: right.length > 0 ? "warning" : "bad", ...rest };
  if (undecided.length > 0) return { label: "Diagnosis undecided", tone: "neutral", ...rest };
  if (right.length > 0) return { label: "Right diagnosis", tone: "good", ...rest };
  return {
    label: scored.length > 0 ? `Mean score ${mean(scored).toFixed(2)}` : "Not judged",
    tone: "neutral",
    ...rest,
  };
}

export async function gradeCase(item: ClinicalCase, turns: Turn[], context: Context): Promise<Grade> {
  const graded = await Promise.all(
    branchesOf(item, context.options).map((branch) => gradeBranch(branch, turns, context)),
  );
  return {
    conditions: graded.map((entry) => ({
      ...entry.grade,
      observations: [...entry.grade.observations, ...gapsFor(entry, graded)],
    })),
    ...summarise(graded),
  };
}
