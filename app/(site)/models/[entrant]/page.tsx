import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, Suspense } from "react";
import { ModelAlerts } from "@/components/alerts/model-alerts";
import { TableDownload } from "@/components/charts/table-download";
import { describeModel } from "@/components/models/describe-model";
import { ModelHistory } from "@/components/models/model-history";
import { ModelSettings } from "@/components/models/model-settings";
import { placingRecords, SuiteCards } from "@/components/models/suite-cards";
import { WeakestSlices } from "@/components/models/weakest-slices";
import { WorstReplies } from "@/components/models/worst-replies";
import { PrintButton } from "@/components/reports/print-button";
import { HowItFails } from "@/components/runs/how-it-fails";
import { pageMetadata } from "@/components/site/page-metadata";
import { LinkButton } from "@/components/ui/button";
import { Citation } from "@/components/ui/citation";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import { seesUnpublished } from "@/lib/runs/visibility";
import { currentViewer } from "@/lib/site/auth/viewer";
import { placingsOf, visibleModel } from "@/lib/site/views/model/card";

interface Props {
  params: Promise<{ entrant: string }>;
}

const openModel = cache(async (entrant: string) => {
  const model = (await visibleModel(entrant, await currentViewer())) ?? notFound();
  return { model, title: `${model.fullName}: report card`, path: `/models/${entrant}` };
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { model, title, path } = await openModel((await params).entrant);
  const description = `How ${model.name} did on each medical benchmark, where it is weakest, and how that has changed.`;
  // It quotes the model's worst replies.
  return pageMetadata({ title, path, description, noindex: true });
}

export default async function ModelPage({ params }: Props) {
  const { model, title, path } = await openModel((await params).entrant);
  const reader = await currentViewer();
  const bySuite = await placingsOf(model.entrant, reader);
  const all = bySuite.flatMap(({ placings }) => placings);
  const leading = bySuite.flatMap(({ placings }) => placings.slice(0, 1));
  const rated = all.find(
    ({ suite: { danger }, standing }) => danger && standing.figures[danger.metric] && standing.apart !== "older_screen",
  );
  const exactName = model.facts.name !== model.name && model.name;
  const about = [describeModel(model.facts), exactName, model.variant].filter(Boolean).join(" · ");
  const dates = all.map(({ view }) => view.run.createdAt.toISOString()).sort();
  return (
    <Page>
      <PageHeader
        eyebrow="Report card"
        title={model.facts.name}
        meta={about && <span className="wrap-anywhere">{about}</span>}
        actions={
          <>
            {leading[0] && <LinkButton href={`/compare?base=${leading[0].standing.runId}`}>Compare</LinkButton>}
            <PrintButton />
          </>
        }
      />
      {rated && <HowItFails view={rated.view} />}
      <Section
        id="suites"
        title="Across the suites"
        description="Its latest run on each board, with 95% intervals. The suites ask different things, so there is no overall score."
        actions={all.length > 0 && <TableDownload label="Scores" file="report-card" table={placingRecords(all)} />}
      >
        {all.length > 0 ? (
          <SuiteCards bySuite={bySuite} />
        ) : (
          <EmptyState title="No scores yet">They appear here when a run of this model ends.</EmptyState>
        )}
      </Section>
      <Suspense fallback={<Skeleton label="Loading the rest of the report card" className="h-[40rem]" />}>
        {all.length > 0 && <WeakestSlices placings={leading} />}
        {all.length > 0 && <WorstReplies placings={leading} />}
        <ModelHistory entrant={model.entrant} reader={reader}>
          <ModelAlerts entrant={model.entrant} signedIn={seesUnpublished(reader)} />
        </ModelHistory>
      </Suspense>
      <Section id="settings" title="What was tested">
        <ModelSettings model={model} />
      </Section>
      <Citation title={title} path={path} date={dates.at(-1)} />
    </Page>
  );
}
