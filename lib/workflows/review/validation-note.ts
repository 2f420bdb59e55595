import type { ValidationNote } from "@/lib/runs/judge-notes";
import { type Reader, seesUnpublished } from "@/lib/runs/visibility";
import { evidenceIn, PUBLISHED, validationsOf } from "./validation";

/** Whether people have borne out a panel, on what this reader may see. A rubric needs every judge to be validated. */
export function validationNoteFor(reader: Reader): ValidationNote {
  return async ({ suite, graders, lacksJudge }) => {
    if (lacksJudge || graders.length === 0) return null;
    const evidence = await evidenceIn(seesUnpublished(reader) ? "all" : PUBLISHED);
    const validations = validationsOf(evidence, suite, graders);
    if (validations.length === 0) return null;
    const rubrics = new Set(validations.map(({ rubricLabel }) => rubricLabel));
    const lacking = new Set(validations.filter(({ validated }) => !validated).map(({ rubricLabel }) => rubricLabel));
    const who = graders.length > 1 ? "Judges" : "Judge";
    if (lacking.size === 0) {
      const label = `${who} validated against people`;
      return { label, meaning: `${label}.`, validated: true };
    }
    const which = lacking.size < rubrics.size ? ` for ${[...lacking].join(", ").toLowerCase()}` : "";
    const label = `${who} unvalidated${which}`;
    return { label, meaning: `${label}: not yet shown to agree with people’s labels.`, validated: false };
  };
}
