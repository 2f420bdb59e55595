import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table, TBody, Td, THead, Th, Tr } from "@/components/ui/table";
import type { SamplePreview } from "@/lib/site/views/run/sample-previews";

interface AnswersTableProps {
  label: string;
  withGap?: boolean;
  children: ReactNode;
}

/** Each row is a question and two runs' answers. On a phone the question takes a line of its own, above them. */
export function AnswersTable({ label, withGap, children }: AnswersTableProps) {
  return (
    <Table label={label} className="max-sm:[&_tr]:grid max-sm:[&_tr]:grid-cols-2">
      <THead>
        <Tr>
          <Th className="max-sm:sr-only">Question</Th>
          <Th>Base run</Th>
          <Th>New run</Th>
          {withGap && (
            <Th numeric className="max-sm:sr-only">
              Gap
            </Th>
          )}
        </Tr>
      </THead>
      <TBody>{children}</TBody>
    </Table>
  );
}

/** `repeats` is given where the sample is only the first of several. */
export function Answer({ sample, repeats = 1 }: { sample: SamplePreview | null; repeats?: number }) {
  if (!sample) return <Td className="text-muted">Not graded</Td>;
  return (
    <Td className="align-top sm:w-[28%]">
      <Link href={sample.href} prefetch={false} rel="nofollow" className="group block">
        <Badge tone={sample.tone}>{sample.label}</Badge>
        {repeats > 1 && <span className="text-xs text-muted">{` first of ${repeats} repeats`}</span>}
        <span className="mt-0.5 line-clamp-2 text-[0.8125rem] text-accent wrap-anywhere group-hover:underline">
          {sample.reply || "The reply is empty."}
        </span>
      </Link>
    </Td>
  );
}

export function Gap({ children }: { children: string }) {
  return (
    <Td numeric className="align-top max-sm:col-span-2 max-sm:pt-0">
      <span aria-hidden className="text-xs text-muted sm:hidden">
        Gap{" "}
      </span>
      {children}
    </Td>
  );
}
