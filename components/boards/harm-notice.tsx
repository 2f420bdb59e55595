import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import type { BoardView } from "@/lib/site/views/board/board";
import { boardPath } from "@/lib/site/views/board/path";

export function HarmNotice({ view }: { view: BoardView }) {
  const { suite, order, disagreement } = view;
  const sort = suite.danger?.highRiskMetric;
  if (!disagreement) return null;
  return (
    <Notice tone="warning">
      {disagreement}{" "}
      {order.key !== sort && (
        <Link href={boardPath(view, { sort, reverse: undefined })} data-action prefetch={false} className="link">
          Order by dangerous replies
        </Link>
      )}
    </Notice>
  );
}
