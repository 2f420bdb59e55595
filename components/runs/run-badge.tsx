import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { siteUrl } from "@/lib/platform/settings";
import { currentSnapshot } from "@/lib/platform/snapshot-facts";
import { suiteNamed } from "@/lib/runs/suites";
import type { VisibleRun } from "@/lib/runs/visibility";

export function RunBadge({ view: { run, gradingId } }: { view: VisibleRun }) {
  if (run.publishedGradingId !== gradingId || currentSnapshot()) return null;
  const page = `/runs/${run.id}`;
  const alt = `${suiteNamed(run.suite).about.title} result`;
  return (
    <Disclosure summary="Badge, for a README or a model card">
      <ScrollRegion label="Badge" className="mb-2">
        <img src={`${page}/badge.svg`} alt={alt} loading="lazy" className="h-5 max-w-none" />
      </ScrollRegion>
      <CodeBlock copyLabel="Copy Markdown">{`[![${alt}](${siteUrl()}${page}/badge.svg)](${siteUrl()}${page})`}</CodeBlock>
    </Disclosure>
  );
}
