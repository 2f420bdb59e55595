import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import type { FoundRun } from "@/lib/runs/find";
import { labelledName } from "@/lib/runs/label";

export function FilledFrom({ run }: { run: FoundRun }) {
  const { itemCount, limit, dataset } = run;
  const answeredPart = run.imported && limit === null && itemCount < dataset.itemCount;
  return (
    <Notice>
      The fields are filled in from{" "}
      <Link href={`/admin/runs/${run.id}`} prefetch={false} className="link">
        {`this run of ${labelledName(run)}`}
      </Link>
      , which stays as it is.
      {run.model.provider === "imported" && " Its replies were imported, so choose a model that can be called."}
      {answeredPart &&
        ` It has only ${itemCount} of the ${dataset.itemCount} questions. A new run draws from all of them, so check its size.`}
    </Notice>
  );
}
