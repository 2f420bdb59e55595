import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import type { Dataset } from "@/lib/platform/db/generated/client";

/** Stands where questions or replies would, and says why they are not there. */
export function ContentWithheld({ dataset }: { dataset: Pick<Dataset, "name" | "figuresOnly"> }) {
  if (!dataset.figuresOnly) {
    return (
      <EmptyState title="This dataset is private">
        Its scores are public. Its questions, the replies and the judges’ reasoning are not.
      </EmptyState>
    );
  }
  return (
    <div className="max-w-3xl space-y-3 rounded-md border bg-surface p-4">
      <h3 className="font-semibold">Only the figures are here</h3>
      <p className="text-sm text-muted">
        These figures were computed from replies that others recorded. Neither the replies nor the questions come with
        MedSafe. To read them, whoever runs this site can fetch them under Admin, Runs, Import, or with this command.
        The fetched runs then take the place of these figures.
      </p>
      <CodeBlock>{`medsafe results pull ${dataset.name}`}</CodeBlock>
    </div>
  );
}
