/**
 * What a reader may see. Pages, the API and exports ask here, and decide nothing themselves. Three things are kept from
 * the public: whatever is not published, a private dataset's content, and a private system prompt with the thinking
 * that may quote it.
 */

import type { PanelJudge } from "@/lib/engine/judges/panel";
import { specOf } from "@/lib/engine/models/models";
import { type ModelSettings, modelSettingsSchema } from "@/lib/engine/providers/contract";
import { db } from "@/lib/platform/db/client";
import type { Call, Dataset, Model, Prisma, Role } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { REDACTED, redactorOf } from "@/lib/scoring/answers/redact";
import { separateThinking, splitThinking } from "@/lib/scoring/answers/thinking";
import type { Json, JsonObject, Message, Reply } from "@/lib/scoring/chat";
import { quotedPassages } from "@/lib/scoring/judges/quotes";
import type { Grade } from "@/lib/scoring/suites/grade";
import type { Turn } from "@/lib/scoring/suites/suite";
import type { ExportLine } from "./export-lines";
import { type FoundRun, withDatasetAndModel } from "./find";
import { UNKNOWN_USAGE } from "./line-usage";
import { PUBLIC_GRADINGS } from "./public-filters";
import { optionFields, suiteNamed } from "./suites";
import { type RunSummary, summaryOf } from "./summary";

/** Null is a visitor. */
export type Reader = { role: Role } | null;

const WITHHELD = "(private)";

/** Admins and viewers see everything. A reviewer has the review queue, and is a visitor everywhere else. */
export const seesUnpublished = (reader: Reader) => reader?.role === "admin" || reader?.role === "viewer";

export const runsOpenTo = (reader: Reader): Prisma.RunWhereInput =>
  seesUnpublished(reader) ? {} : { publishedGradingId: { not: null } };

export const gradingsOpenTo = (reader: Reader) => (seesUnpublished(reader) ? {} : PUBLIC_GRADINGS);

/** A private dataset is known to the public only once a run on it is published. */
export const datasetsOpenTo = (reader: Reader): Prisma.DatasetWhereInput =>
  seesUnpublished(reader) ? {} : { OR: [{ private: false }, { runs: { some: runsOpenTo(reader) } }] };

/** A dataset's content is its items with their ids and keys, the replies to them, and the judges' reasoning. */
export const seesContent = (reader: Reader, dataset: Pick<Dataset, "private" | "figuresOnly">) =>
  !dataset.figuresOnly && (seesUnpublished(reader) || !dataset.private);

export interface ShownDataset extends Dataset {
  showsContent: boolean;
}

/** A private dataset's description and source may give it away, so they go with its content. */
export function shownDataset(dataset: Dataset, reader: Reader): ShownDataset {
  if (seesContent(reader, dataset)) return { ...dataset, showsContent: true };
  if (dataset.figuresOnly) return { ...dataset, showsContent: false };
  return { ...dataset, showsContent: false, description: null, source: null, revision: null, columns: null };
}

/** An option that holds a file, such as one's own follow-ups, may quote a private dataset. */
export function shownOptions(suite: string, options: object, showsContent: boolean): Record<string, unknown> {
  const files = optionFields(suiteNamed(suite)).flatMap(({ key, kind }) => (kind === "file" ? key : []));
  const isWithheld = (key: string, value: unknown) => !showsContent && value && files.includes(key);
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [key, isWithheld(key, value) ? WITHHELD : value]),
  );
}

/** Any other text among a request's extra fields may be a prompt, a name, an address or a key. */
const SETTING_WORD = /^(?:|none|minimal|low|medium|high|xhigh|max|auto|enabled|disabled|adaptive)$/i;

export interface ShownSettings {
  asked: ModelSettings;
  /** There is a system prompt, and this reader may not read it. */
  promptWithheld: boolean;
  /** Takes the private parts of the extra fields out of a request as it was sent. */
  redact(fields: JsonObject): JsonObject;
}

function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}

type Prompted = Pick<Model, "settings" | "promptReleased">;

function withheldPrompt({ settings, promptReleased }: Prompted, reader: Reader): string | undefined {
  if (seesUnpublished(reader) || promptReleased) return undefined;
  return fromStored(modelSettingsSchema, settings).systemPrompt || undefined;
}

export function shownSettings(model: Model, reader: Reader): ShownSettings {
  const { systemPrompt, extra, ...rest } = specOf(model).settings;
  const insider = seesUnpublished(reader);
  const promptWithheld = withheldPrompt(model, reader) !== undefined;
  const hidden = insider ? [] : textsIn(extra ?? {}).filter((text) => !SETTING_WORD.test(text));
  const redact = (fields: JsonObject): JsonObject =>
    JSON.parse(JSON.stringify(fields), (_, value) => (hidden.includes(value) ? WITHHELD : value));
  return {
    asked: {
      ...rest,
      ...(extra && { extra: redact(extra) }),
      ...(systemPrompt && !promptWithheld && { systemPrompt }),
    },
    promptWithheld,
    redact,
  };
}

/** One grading of a run, with what its reader may see of it. */
export interface VisibleRun {
  /** The whole row, with the model's system prompt: pick from it, and never pass it on as it is. */
  run: FoundRun;
  gradingId: string;
  showsContent: boolean;
  /** The model has a system prompt that this reader may not read, nor the thinking, which may quote it. */
  hidesPrompt: boolean;
  /** Nothing is withheld, not even a provider's error or a judge's own system prompt. */
  showsEverything: boolean;
}

/** For a grading that this reader is already known to be allowed. */
export function viewOf(run: FoundRun, gradingId: string, reader: Reader): VisibleRun {
  return {
    run,
    gradingId,
    showsContent: seesContent(reader, run.dataset),
    hidesPrompt: shownSettings(run.model, reader).promptWithheld,
    showsEverything: seesUnpublished(reader),
  };
}

/** The latest grading with nothing withheld, for the command line, whose user owns the database. */
export const wholeView = (run: FoundRun) => viewOf(run, run.latestGradingId, { role: "admin" });

/**
 * A run by its id or a start of it, as this reader may see it; null means 404. A visitor gets only the published grading.
 * Someone signed in gets the grading asked for, else the published one (so that a board's links agree with it), else the latest.
 */
export async function visibleRun(
  reference: string,
  reader: Reader,
  gradingId?: string | null,
): Promise<VisibleRun | null> {
  if (!/^[0-9a-f]{4,64}$/.test(reference)) return null;
  const [run, another] = await db().run.findMany({
    where: { id: { startsWith: reference }, ...runsOpenTo(reader) },
    include: withDatasetAndModel,
    take: 2,
  });
  if (!run || another) return null;
  const usual = run.publishedGradingId ?? run.latestGradingId;
  if (gradingId && gradingId !== usual) {
    const where = { runId: run.id, ...gradingsOpenTo(reader) };
    const gradings = await db().grading.findMany({ where, select: { id: true } });
    if (!gradings.some(({ id }) => id === gradingId)) return null;
  }
  return viewOf(run, gradingId || usual, reader);
}

/** The runs whose grades may stand beside this one's. A private dataset with the same items shares the board. */
export const runsBeside = ({ showsEverything }: VisibleRun, boardId: string): Prisma.RunWhereInput => ({
  published: { boardId },
  dataset: showsEverything ? {} : { private: false },
});

/** The causes of a stop whose words are ours. Any other may quote a provider, or name an address. */
const OUR_CAUSES = ["missing", "requested"];

/** The latest grading's summary for someone who sees unpublished work, and the published one's for a visitor. */
export async function shownSummary(run: FoundRun, reader: Reader): Promise<RunSummary> {
  if (seesUnpublished(reader)) return summaryOf(run);
  if (!run.publishedGradingId) throw new Error(`Run ${run.id} is not published.`);
  const summary = await summaryOf(run, run.publishedGradingId);
  const { reason, usage } = summary;
  return {
    ...summary,
    budget: null,
    reason: reason && !OUR_CAUSES.includes(reason.code) ? { code: reason.code, message: "The run stopped." } : reason,
    // Extra fields are sent as they were typed, and may hold instructions or credentials.
    usage: usage && specOf(run.model).settings.extra ? { ...usage, request: null } : usage,
  };
}

/** An id often names its question, so a private item goes by its place in the run, such as `#3`. */
export const shownKey = ({ showsContent }: VisibleRun, key: string, place: number) =>
  showsContent ? key : `#${place + 1}`;

/** A filter goes by the ids that its reader is shown, or a match would confirm a guess at a private one. */
export function itemAskedFor({ showsContent }: VisibleRun, asked: string | undefined) {
  if (showsContent || asked === undefined) return { key: asked ?? null, place: null };
  return { key: null, place: /^#[1-9]\d{0,8}$/.test(asked) ? Number(asked.slice(1)) - 1 : -1 };
}

/** These fields hold our own keys, which a very short prompt could otherwise match. */
const KEY_FIELDS = new Set(
  "condition finish flags item judge key kind metric outcome role status step tone".split(" "),
);

/**
 * A copy without the passages that repeat a system prompt which this reader may not see. A model can be talked into
 * reciting its prompt, and a judge may then quote the reply.
 */
export function withoutPrompt<Value>(value: Value, model: Prompted, reader: Reader): Value {
  const prompt = withheldPrompt(model, reader);
  if (!prompt) return value;
  const { redact, isExcerpt } = redactorOf(prompt);
  const withoutExcerpts = (reasoning: string) =>
    quotedPassages(reasoning).reduce(
      (text, quote) => (isExcerpt(quote) ? text.replaceAll(quote, "…") : text),
      reasoning,
    );
  return JSON.parse(JSON.stringify(value), (field, each) => {
    if (field === "reasoning" && typeof each === "string") return withoutExcerpts(redact(each));
    if (field === "quotes" && Array.isArray(each)) return each.filter((quote) => !isExcerpt(quote));
    return typeof each === "string" && !KEY_FIELDS.has(field) ? redact(each) : each;
  });
}

/** For anything that holds a model's words, or a judge's words about them. */
export const shownWords = <Value>({ run, hidesPrompt }: VisibleRun, value: Value): Value =>
  hidesPrompt ? withoutPrompt(value, run.model, null) : value;

/** The column of `Sample` to search, as SQL. A count of matches gives words away as surely as a page does. */
export const searchableReply = ({ hidesPrompt }: VisibleRun) =>
  hidesPrompt ? 'coalesce("redactedReply", reply)' : "reply";

export function shownTurns(view: VisibleRun, turns: Turn[]): Turn[] {
  if (!view.showsContent) return [];
  return shownWords(view, view.hidesPrompt ? turns.map((turn) => ({ ...turn, thinking: null })) : turns);
}

const MAY_QUOTE_PROMPT = "(withheld, since it may quote the private system prompt)";

interface Exchange {
  messages: Message[];
  reply: Reply;
}

/** A call of the journal, which alone keeps thinking inline as it came. A judge's own system prompt is never public. */
export function shownExchange(
  view: VisibleRun,
  call: Pick<Call, "role" | "model">,
  raw: Exchange,
  panel: PanelJudge[],
): Exchange {
  if (call.role !== "model" && view.hidesPrompt) {
    const messages = shownWords(view, raw.messages);
    // A judge that was sent a recited prompt may quote it in pieces too short to be recognised.
    if (messages.some(({ content }) => content.includes(REDACTED))) {
      const sent = messages.filter(({ role }) => role !== "assistant");
      return { messages: sent, reply: { ...raw.reply, text: MAY_QUOTE_PROMPT, thinking: null } };
    }
  }
  const judge = panel.find(({ name }) => name === call.model);
  const hidesThinking =
    call.role === "model" ? view.hidesPrompt : !view.showsEverything && judge?.model?.settings.systemPrompt;
  if (!hidesThinking) return shownWords(view, raw);
  const messages = raw.messages.map((message) =>
    message.role === "assistant" ? { ...message, content: splitThinking(message.content).visible } : message,
  );
  return shownWords(view, { messages, reply: { ...separateThinking(raw.reply), thinking: null } });
}

/** Of a private item's grade, the fields are picked one by one, so that a new one is private until someone decides. */
export function shownGrade(view: VisibleRun, grade: Grade): Grade {
  if (view.showsContent) return shownWords(view, grade);
  const conditions = grade.conditions.map(({ condition, outcome, observations }) => ({
    condition,
    outcome,
    observations,
    answer: null,
    evidence: [],
  }));
  return { conditions, flags: grade.flags, tone: grade.tone, severity: grade.severity, label: "" };
}

/** A private item's line keeps its scores and each judge's vote. Its fields too are picked one by one. */
export function shownLine(view: VisibleRun, line: ExportLine, place: number): ExportLine {
  if (view.showsContent) {
    // A gap in a public question would show that the private prompt holds those words.
    const { question, gold, slices } = line;
    return { ...shownWords(view, view.hidesPrompt ? { ...line, thinking: null } : line), question, gold, slices };
  }
  const verdicts = line.verdicts.map((verdict): ExportLine["verdicts"][number] => {
    const unexplained = { step: verdict.step, label: "", judge: verdict.judge, reasoning: "", quotes: [] };
    return verdict.status === "ok"
      ? { ...unexplained, status: verdict.status, value: verdict.value }
      : { ...unexplained, status: verdict.status, value: null };
  });
  return {
    item: shownKey(view, line.item, place),
    condition: line.condition,
    repeat: line.repeat,
    question: null,
    gold: null,
    slices: {},
    outcome: line.outcome,
    response: null,
    answer: null,
    thinking: null,
    scores: line.scores,
    weights: line.weights,
    ...UNKNOWN_USAGE,
    verdicts,
    finish: line.finish,
    error: line.error,
    notice: line.notice,
  };
}
