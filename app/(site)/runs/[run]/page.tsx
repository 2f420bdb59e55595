import type { Metadata } from "next";
import { Suspense } from "react";
import { ContentWithheld } from "@/components/datasets/content-withheld";
import { HowItFails } from "@/components/runs/how-it-fails";
import { QuestionFilters } from "@/components/runs/question-filters";
import { preloadQuestionList, QuestionList } from "@/components/runs/question-list";
import { RunBadge } from "@/components/runs/run-badge";
import { RunGradings } from "@/components/runs/run-gradings";
import { RunDownloads, RunHeader } from "@/components/runs/run-header";
import { RunMethods } from "@/components/runs/run-methods";
import { RunRecipe } from "@/components/runs/run-recipe";
import { RunScores } from "@/components/runs/run-scores";
import { pageMetadata } from "@/components/site/page-metadata";
import { Citation } from "@/components/ui/citation";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import type { FoundRun } from "@/lib/runs/find";
import { labelledName } from "@/lib/runs/label";
import { suiteNamed, suiteOn } from "@/lib/runs/suites";
import { readFilter, runLinks, type SearchParams, single } from "@/lib/site/views/run/filter";
import { overviewOf } from "@/lib/site/views/run/overview";
import { openRun } from "./open-run";

interface Props {
  params: Promise<{ run: string }>;
  searchParams: Promise<SearchParams>;
}

const open = async ({ params, searchParams }: Props) =>
  openRun((await params).run, single((await searchParams).grading));
const titleOf = (run: FoundRun) => `${labelledName(run)} on ${run.dataset.title}`;

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { run, gradingId } = (await open(props)).view;
  const description = suiteNamed(run.suite).about.question;
  // The list of questions quotes replies, which may be false or harmful.
  return pageMetadata({ title: titleOf(run), description, path: runLinks(run, gradingId).run, noindex: true });
}

export default async function RunPage(props: Props) {
  const { view, viewer } = await open(props);
  const { run, gradingId, showsContent } = view;
  const query = await props.searchParams;
  const suite = suiteOn(run.dataset);
  const filter = readFilter(suite, query);
  const page = Number(single(query.page));
  preloadQuestionList({ view, filter, page });
  const overview = await overviewOf(view, viewer);
  const links = runLinks(run, gradingId);
  return (
    <Page>
      <RunHeader view={view} overview={overview} manages={viewer?.role === "admin"} />
      <HowItFails view={view} />
      <RunScores suite={suite} overview={overview} links={links} />
      <Section id="repeat" title="Repeat this run">
        <RunRecipe run={run} overview={overview} />
        <RunMethods view={view} />
        <RunBadge view={view} />
      </Section>
      {overview.gradings.length > 1 && (
        <Section id="gradings" title="Gradings" description="The same replies, graded more than once.">
          <RunGradings gradings={overview.gradings} shown={gradingId} />
        </Section>
      )}
      {showsContent ? (
        <Section
          id="questions"
          title="Questions, worst first"
          description={`The replies of ${titleOf(run)}.`}
          actions={<RunDownloads view={view} filter={filter} />}
          className="min-h-[85dvh] print:min-h-0"
        >
          <QuestionFilters suite={suite} overview={overview} filter={filter} links={links} />
          <Suspense fallback={<Skeleton label="Loading the questions" className="h-[44rem]" />}>
            <QuestionList view={view} filter={filter} page={page} />
          </Suspense>
        </Section>
      ) : (
        <Section id="questions" title="Questions">
          <ContentWithheld dataset={run.dataset} />
        </Section>
      )}
      <Citation title={titleOf(run)} path={links.run} date={overview.summary.createdAt} />
    </Page>
  );
}
