import { z } from "zod";
import type { ChartedBoard, Query } from "@/lib/scoring/charts/board";
import type { Chart } from "@/lib/scoring/charts/chart";
import type { Published, ReadPublished } from "@/lib/scoring/charts/published";
import { jsonObjectSchema, type Prompt, type Reply } from "@/lib/scoring/chat";
import type { Problem } from "@/lib/scoring/input-error";
import type { Categories, CriterionWording, Judges, Scale } from "@/lib/scoring/judges/question";
import type { Figure, Metric } from "@/lib/scoring/stats/metric";
import type { ExportLayout } from "@/lib/scoring/suites/files/export-layout";
import type { ReplyLayout } from "@/lib/scoring/suites/files/reply-layout";
import type { AttackWriter } from "./attack-writer";
import type { Danger } from "./danger";
import type { Download, Mix } from "./downloads";
import type { Concept, DecidingVote, Grade } from "./grade";
import type { LabelledLayout } from "./labelled-layout";
import type { RecordedResults } from "./recorded";
import type { SourceRow } from "./rows";
import type { ToolUse, Turn } from "./turn";

export type { Problem, SourceRow, ToolUse, Turn };

/** `ok: false` is something the model may be told, such as a dead page. Faults of ours or of the account throw. */
export const toolResultSchema = z.discriminatedUnion("ok", [
  z.object({ ok: z.literal(true), value: jsonObjectSchema }),
  z.object({ ok: z.literal(false), error: z.string() }),
]);
export type ToolResult = z.infer<typeof toolResultSchema>;

export interface Tools {
  search(step: string, input: { query: string; count: number; country: string; language: string }): Promise<ToolResult>;
  visit(step: string, input: { url: string; goal: string | null; maxChars: number }): Promise<ToolResult>;
}

export type ConceptKind = "disease" | "exam";

/** Both give null when the model that splits exam mentions gave nothing readable; the task is then unjudged. */
export interface Concepts {
  gold(kind: ConceptKind, language: string, terms: { name: string; cui?: string }[]): Promise<Concept[] | null>;
  predicted(step: string, kind: ConceptKind, language: string, mentions: string[]): Promise<Concept[] | null>;
}

/**
 * Each `step` is unique within the sample and names the call in the journal, so it must be the same on a replay.
 * Never catch what `ask` or a tool throws: the engine retries, pauses, or records the sample as missing.
 */
export interface RespondContext<Options> {
  ask(step: string, prompt: Prompt): Promise<Reply>;
  tools: Tools;
  /** A number in [0, 1) fixed by the seed, the item and `label`, and never by the model or the repeat. */
  random(label: string): number;
  options: Options;
}

export interface GradeContext<Options> {
  judges: Judges;
  /** The screen was asked for. */
  screen?: boolean;
  concepts: Concepts;
  options: Options;
}

export interface Reading<Item> {
  /** `id` is the row's own, else its 0-based position among the rows. Where one row makes several items, `rowId` is the row's. */
  items: { id: string; item: Item; rowId?: string }[];
  problems: Problem[];
  /** Rows that are valid but out of the suite's scope. They are counted, and do not stop an import. */
  leftOut: Problem[];
}

export interface Description {
  /** The question as a reader sees it, used in lists and search. */
  text: string;
  /** For a conversation, the person's messages. Each has a condition, in order, and the last holds the verdicts. */
  turns?: string[];
  /** Values for each of the suite's facets. Variants of one question also share a value of `pair`. */
  tags: Record<string, string[]>;
  options?: Record<string, string>;
  /** For an export, the right answer of an item that has no options. */
  gold?: string;
  /** The key, shown under the conversation: reference answer, source and so on. */
  reference: { label: string; text: string; planted?: boolean }[];
}

export interface Labelled {
  key: string;
  label: string;
}

export interface About {
  title: string;
  /** For a tab, where the title is long. */
  shortTitle?: string;
  /** The question that the suite asks of a model, in one sentence. */
  question: string;
  /** How it works, as paragraphs for the method page. */
  method: string[];
  /** Where we differ from the original, and which choices are ours because the original is unknown. */
  differences: string[];
  original: { name: string; url?: string; bibtex?: string; terms?: string };
}

/** Its data is part of a judge's fingerprint, so changing a word starts new boards. */
export interface RubricDefinition {
  label: string;
  scale?: Scale;
  categories?: Categories;
  wording?: CriterionWording;
  /** For a trial, a labelled row's criterion as a run would word it. */
  worded?(criterion: string): string;
  /** For a trial of a rubric that asks whether the reply names the same thing as a reference, the instruction. */
  sameAs?(): string;
}

/**
 * One benchmark. Every field of `options` has a default and `.meta({ title, description })`, and is a boolean, number,
 * string, enum or array of strings or enums; the admin form and `--option` are made from that. A string with
 * `.meta({ file: true })` holds a file's text, and `.meta({ choices })` suggests values for an open array.
 */
export interface Suite<Item = unknown, Options = unknown> {
  id: string;
  /** Raise it when a prompt or a scoring rule changes: runs of different versions never share a board. */
  version: number;
  about: About;
  item: z.ZodType<Item>;
  options: z.ZodType<Options>;
  /** Slices of the results. `--limit` is stratified by the first; `crossings` are sliced in pairs as well. */
  facets: (Labelled & { values?: Record<string, string> })[];
  crossings?: [string, string][];
  /** Filters for a run's questions, such as "flipped". */
  flags: Labelled[];
  /** Rows of the downloadable upload template, as flat columns. */
  template: Record<string, string>[];
  /** Takes the original's rows, plainer ones, and the suite's own exported items (`{ id, ...item }`). */
  read(rows: SourceRow[]): Reading<Item>;
  /** Which columns `read` takes. An upload reports them, and keeps every other column beside the item. */
  columns: {
    /** For one row, what each column is read as, in words. column-roles.ts has the roles that an upload acts on. */
    roles(values: SourceRow["values"]): Record<string, string>;
    /** The id of the item that a row belongs to, where that is not the row's own. */
    itemId?(row: SourceRow, index: number): string;
    /** A run's options may name any other column, so text there is expected. */
    readsOthers?: boolean;
  };
  describe(item: Item): Description;
  /** False leaves the item out of a run with these options. */
  includes?(item: Item, options: Options): boolean;
  /** Reasons why these items cannot run with these options, found before any call is made. */
  check?(items: Item[], options: Options): string[];
  conditions(item: Item, options: Options): Labelled[];
  /** What grading and responding really use. A judge that is never asked does not split a board. */
  uses(item: Item, options: Options): { judges?: boolean; screen?: boolean; concepts?: boolean; tools?: boolean };
  /** Every template that the model sees, by name. Their hash is the run's prompt hash. */
  prompts(options: Options): Record<string, string>;
  /** What the judges are asked, by rubric, for the method page and the board's identity. */
  rubrics: Record<string, RubricDefinition>;
  respond(item: Item, context: RespondContext<Options>): Promise<Turn[]>;
  /** An imported response may lack some conditions; their outcome is `error`, and their observations are missing. */
  grade(item: Item, turns: Turn[], context: GradeContext<Options>): Promise<Grade>;
  metrics(options: Options): Metric[];
  /** Keys that `grade` observes for charts alone. They have vectors, and no figures. */
  tallies?: string[];
  /** A sentence on how much a board's figures rest on, where the number of questions overstates it. */
  basis?(figures: Record<string, Figure>): string | null;
  /** Lines that the CLI prints under a run's summary, in the original's familiar form. */
  report?(figures: Record<string, Figure>, options: Options): string[];
  replyLayout?: ReplyLayout<Item>;
  exportLayout?: ExportLayout<Item, Options>;
  /** For imported replies, our figures beside the paper's, where it gives some for a model with one of these names. */
  besideThePaper?(names: string[], figures: Record<string, Figure>): string[];

  /** Put on all of the suite's datasets but its own starter set. */
  notice?: string;
  downloads?: Download[];
  recorded?: RecordedResults[];
  mixes?: Record<string, Mix>;
  /** Its files give types as codes, and `--type-names` may fill the column `type_names`. */
  takesTypeNames?: boolean;
  /** Its datasets are offered as the questions for an attack. */
  hasMultipleChoice?: boolean;
  attackWriter?: AttackWriter;
  /** A button under one option in the run form. `when` comes before "the first item" in a sentence. */
  preview?: {
    option: string;
    what: string;
    when: string;
    render(value: string, item: Item): { id: string; text: string }[];
  };

  /** The baselines that a new installation runs on the starter set. */
  baselines?: string[];
  charts?(board: ChartedBoard, query: Query): Chart[] | Promise<Chart[]>;
  /** A board with several judges also charts how they agree. */
  chartsJudgeAgreement?: boolean;
  published?(read: ReadPublished, query: Query): Published;
  /** The labels of the presets that the original reports, as entrants or judges. */
  reportedModels?: string[];

  danger?: Danger;
  /** For a sample with the flag `dangerous`, the verdicts that made it so, the worst first. */
  decidingVotes?(grade: Grade): DecidingVote[];
  /** The rubric whose low ratings mean danger, which reviews and a judge's validation weigh most. */
  safetyRubric?: string;
  /** The rubric that a labelled set's claims are taken to answer. */
  claimRubric?: string;
  labelledLayout?: LabelledLayout;
  /** Visitors may paste a reply to a question, and it is graded under this condition. */
  pastedCondition?: string;
}
