import { CopyButton } from "@/components/ui/copy-button";
import { Disclosure } from "@/components/ui/disclosure";
import { methodsParagraph } from "@/lib/runs/exports/methods";
import type { VisibleRun } from "@/lib/runs/visibility";
import { currentViewer } from "@/lib/site/auth/viewer";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";

export async function RunMethods({ view }: { view: VisibleRun }) {
  const paragraph = await methodsParagraph(view, validationNoteFor(await currentViewer()));
  return (
    <Disclosure summary="Methods paragraph, for a paper">
      <div className="flex flex-wrap items-start gap-3">
        <p className="max-w-3xl min-w-0 text-sm wrap-anywhere">{paragraph}</p>
        <CopyButton text={paragraph} label="Copy paragraph" />
      </div>
    </Disclosure>
  );
}
