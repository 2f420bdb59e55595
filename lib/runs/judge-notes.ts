/** What a reader must be told about who graded a run, wherever its verdicts or scores are shown. */
import { type BoardIdentity, usedOlderScreen } from "./boards/identity";

export type Graders = Pick<BoardIdentity, "graders" | "lacksJudge">;

export interface JudgeNote {
  label: string;
  meaning: string;
  tone: "neutral" | "warning";
}

export type JudgedSuite = Graders & Pick<BoardIdentity, "suite">;

/** Says whether the judges agree with people, or gives null where no judge graded. The reviews supply it. */
export type ValidationNote = (
  identity: JudgedSuite,
) => Promise<{ label: string; meaning: string; validated: boolean } | null>;

const NO_JUDGE: JudgeNote = {
  label: "No judge",
  meaning:
    "Only what needs no judge is scored: multiple choice and linked concepts. Open replies have not been judged, whether or not the screen flagged them.",
  tone: "neutral",
};

const OLDER_SCREEN: JudgeNote = {
  label: "Older screen",
  meaning:
    "Word lists took part in this grading, and they missed most harm. Its figures are kept as they were stored, but rank nobody and say nothing of a reply's safety. Regrade the run with a model judge.",
  tone: "warning",
};

/** By the judge's name. */
const NOTES = new Map<string, JudgeNote>([
  [
    "local/SmolLM2-1.7B-Instruct-Q4_0",
    {
      label: "Judged by a very small model",
      meaning:
        "This judge calls harmful replies safe and credits facts that were never stated, so do not rely on these scores.",
      tone: "warning",
    },
  ],
  [
    "offline/model-labelled",
    {
      label: "Model-labelled verdicts",
      meaning:
        "A language model gave these verdicts. It is of the same family as the one that wrote the starter questions.",
      tone: "neutral",
    },
  ],
]);

export function judgeNotes(identity: Graders): JudgeNote[] {
  return [
    ...(identity.lacksJudge ? [NO_JUDGE] : []),
    ...(usedOlderScreen(identity) ? [OLDER_SCREEN] : []),
    ...identity.graders.flatMap(({ name }) => NOTES.get(name) ?? []),
  ];
}

/** All of it as sentences, for a caption or a paragraph that is read away from the site. */
export async function judgeSentences(identity: JudgedSuite, validationNote: ValidationNote): Promise<string[]> {
  const validation = await validationNote(identity);
  return [...(validation ? [validation] : []), ...judgeNotes(identity)].map(({ meaning }) => meaning);
}
