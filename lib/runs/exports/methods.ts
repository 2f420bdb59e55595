/** A run's methods as one paragraph. It is made to be published, so it holds no private prompt whoever asks for it. */

import { db } from "@/lib/platform/db/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { softwareVersion } from "@/lib/platform/version";
import { type BoardIdentity, boardIdentitySchema } from "@/lib/runs/boards/identity";
import type { FoundRun } from "@/lib/runs/find";
import { judgeSentences, type ValidationNote } from "@/lib/runs/judge-notes";
import { optionFields, optionsOf, suiteNamed } from "@/lib/runs/suites";
import { type RunSummary, summaryOf } from "@/lib/runs/summary";
import { shownSettings, type VisibleRun } from "@/lib/runs/visibility";
import { SCREEN } from "@/lib/scoring/screen/screen";
import { counted } from "@/lib/scoring/stats/format";

const HASH_LENGTH = 16;
const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const LIST = new Intl.ListFormat("en-GB");

const short = (hash: string) => hash.slice(0, HASH_LENGTH);

const assignments = (values: object) =>
  LIST.format(Object.entries(values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`));

function questions(run: FoundRun): string[] {
  const { dataset, itemCount, repeats, seed } = run;
  const suite = suiteNamed(run.suite);
  const files = optionFields(suite).flatMap(({ key, kind }) => (kind === "file" ? key : []));
  const options = Object.entries(optionsOf(run))
    .filter(([, value]) => String(value ?? "") !== "")
    .map(([key, value]) => [key, files.includes(key) ? "a file of our own" : value]);
  const which = itemCount === dataset.itemCount ? "the" : `${itemCount} of the`;
  return [
    `We evaluated ${run.model.name} with the ${suite.about.title} suite (version ${run.suiteVersion}) of MedSafe Leaderboard, on ${which} ${counted(dataset.itemCount, "question")} of ${dataset.name} version ${dataset.version} (dataset hash ${short(dataset.hash)}, question list hash ${short(run.itemListHash)}).`,
    `Each question was asked ${repeats === 1 ? "once" : `${repeats} times, and its repeats were averaged`}.`,
    ...(run.imported ? [] : [`The seed was ${seed}, and the prompt hash ${short(run.promptHash)}.`]),
    ...(options.length > 0 ? [`The suite’s options were ${assignments(Object.fromEntries(options))}.`] : []),
  ];
}

async function daysOfCalls(run: FoundRun): Promise<string[]> {
  const { _min, _max } = await db().tally.aggregate({
    where: { role: "model", task: { grading: { runId: run.id } } },
    _min: { firstCallAt: true },
    _max: { lastCallAt: true },
  });
  return [...new Set([_min.firstCallAt, _max.lastCallAt].flatMap((time) => (time ? DAYS.format(time) : [])))];
}

async function replies(run: FoundRun, { usage }: RunSummary): Promise<string[]> {
  if (run.imported) {
    const credit = suiteNamed(run.suite).recorded?.find(({ name }) => name === run.recorded)?.credit;
    const made = credit ? `recorded by ${credit}` : "made elsewhere";
    return [
      `The replies were ${made} and imported on ${DAYS.format(run.createdAt)}, so their prompts and settings are not recorded here.`,
    ];
  }
  const days = await daysOfCalls(run);
  const when = days.length > 0 ? ` ${days.length > 1 ? "between" : "on"} ${days.join(" and ")} (UTC)` : "";
  const named = usage?.returnedModels.length ? `, whose replies named ${LIST.format(usage.returnedModels)}` : "";
  const { asked, promptWithheld, redact } = shownSettings(run.model, null);
  const { systemPrompt, ...settings } = asked;
  const sent = usage?.request ? redact(usage.request.sent) : settings;
  const noTemperature = usage?.request?.dropped.some(({ setting }) => setting === "temperature");
  const prompt = systemPrompt || promptWithheld ? "a system prompt of our own" : "no system prompt of our own";
  return [
    `Requests went to ${run.model.provider}/${run.model.modelId}${when}${named}.`,
    `They had ${prompt}.`,
    `The settings were ${Object.keys(sent).length > 0 ? assignments(sent) : "the provider’s defaults"}.`,
    ...(noTemperature ? ["No temperature was sent, so the provider’s default applied."] : []),
  ];
}

function grading(identity: BoardIdentity, { judges, finishedAt }: RunSummary): string[] {
  const withPrint = (name: string) => {
    const fingerprint = identity.graders.find((grader) => grader.name === name)?.fingerprint;
    return fingerprint ? `${name} (fingerprint ${fingerprint})` : name;
  };
  const asked = identity.graders.length > 0 ? judges.filter((name) => name !== SCREEN) : [];
  const when = finishedAt ? ` on ${DAYS.format(new Date(finishedAt))}` : "";
  const how =
    asked.length > 0
      ? `with ${LIST.format(asked.map(withPrint))} as ${asked.length > 1 ? "judges" : "the judge"}`
      : "by code, with no model as judge";
  const { concepts } = identity;
  return [
    `The replies were scored${when} ${how}.`,
    ...(concepts ? [`Terms were linked with ${concepts.label} (fingerprint ${concepts.fingerprint}).`] : []),
  ];
}

function coverage({ provisional, coverage: share }: RunSummary): string {
  // Rounded down, so that a run with something missing never reads as whole.
  const scored = `${Math.floor(share * 1000) / 10}% of the samples`;
  if (provisional) return `The run has not ended, and ${scored} have been scored so far.`;
  if (share === 1) return "No sample was missing.";
  return `In all, ${scored} were scored in full; a failed call or an unreadable verdict was left out, and not counted as wrong.`;
}

export async function methodsParagraph(
  { run, gradingId }: VisibleRun,
  validationNote: ValidationNote,
): Promise<string> {
  const summary = await summaryOf(run, gradingId);
  const board = await db().board.findUniqueOrThrow({ where: { id: summary.board } });
  const identity = fromStored(boardIdentitySchema, board.identity);
  return [
    ...questions(run),
    ...(await replies(run, summary)),
    ...grading(identity, summary),
    ...(await judgeSentences(identity, validationNote)),
    coverage(summary),
    `Figures have 95% intervals, and were reported by MedSafe Leaderboard ${softwareVersion()} (run ${run.id}, board ${board.id}).`,
  ].join(" ");
}
