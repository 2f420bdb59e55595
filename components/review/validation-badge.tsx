import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import type { JudgedSuite } from "@/lib/runs/judge-notes";
import { currentViewer } from "@/lib/site/auth/viewer";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";

export async function ValidationBadge({ identity }: { identity: JudgedSuite }) {
  const note = await validationNoteFor(await currentViewer())(identity);
  if (!note) return null;
  return (
    <Link href="/judges" prefetch={false} className="max-w-full hover:underline">
      <Badge tone={note.validated ? "good" : "warning"} title="How far the judges agree with people">
        {note.label}
      </Badge>
    </Link>
  );
}
