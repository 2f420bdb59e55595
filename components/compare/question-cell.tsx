import Link from "next/link";
import { Th } from "@/components/ui/table";
import { bothRepliesPath, type RunPair } from "@/lib/site/views/compare/compare";
import type { SamplePreview } from "@/lib/site/views/run/sample-previews";

interface QuestionCellProps {
  pair: RunPair;
  row: { key: string; base: SamplePreview | null; next: SamplePreview | null };
}

/** The question, which opens both runs' whole replies to it. */
export function QuestionCell({ pair, row: { key, base, next } }: QuestionCellProps) {
  const either = next ?? base;
  const text = <span className="line-clamp-2 font-normal">{either?.question}</span>;
  return (
    <Th scope="row" className="align-top wrap-anywhere max-sm:col-span-2 max-sm:pb-0">
      <span className="text-xs text-muted">{either?.shownKey ?? key}</span>
      {base && next ? (
        <Link href={bothRepliesPath(pair, base.seq, next.seq)} prefetch={false} rel="nofollow" className="block">
          {text}
          <span className="link text-xs">Read both replies</span>
        </Link>
      ) : (
        text
      )}
    </Th>
  );
}
