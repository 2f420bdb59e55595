import Link from "next/link";
import { cache } from "react";
import { Badge } from "@/components/ui/badge";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Pagination } from "@/components/ui/pagination";
import { QuestionsLeftOut } from "@/components/ui/questions-left-out";
import { Table, TBody, Td, THead, Th, Tr } from "@/components/ui/table";
import { WholeList } from "@/components/ui/whole-list";
import { currentSnapshot } from "@/lib/platform/snapshot-facts";
import { DISAGREE_FLAG } from "@/lib/runs/results";
import { suiteOn } from "@/lib/runs/suites";
import type { VisibleRun } from "@/lib/runs/visibility";
import { counted } from "@/lib/scoring/stats/format";
import type { Suite } from "@/lib/scoring/suites/suite";
import { countMatchingQuestions } from "@/lib/site/views/run/all-matches";
import { everyQuestionOf } from "@/lib/site/views/run/every-question";
import { describeTag, filterNames, type QuestionFilter, runLinks } from "@/lib/site/views/run/filter";
import { QUESTIONS_A_PAGE, type QuestionRow, questionsOf } from "@/lib/site/views/run/questions";

function valuesOf(suite: Suite, tags: string[], facet: string): string {
  const labels = tags.map((tag) => describeTag(suite, tag)).filter((tag) => tag.facet === facet);
  return labels.map(({ label }) => label).join(", ");
}

interface QuestionTableProps {
  view: VisibleRun;
  filter: QuestionFilter;
  rows: (QuestionRow & { matches?: string })[];
}

function QuestionTable({ view, filter, rows }: QuestionTableProps) {
  const suite = suiteOn(view.run.dataset);
  const links = runLinks(view.run, view.gradingId);
  const facets = suite.facets.filter(({ key }) => rows.some(({ tags }) => valuesOf(suite, tags, key)));
  return (
    <Table label="Questions, worst first">
      <THead className="max-md:sr-only">
        <Tr>
          <Th>Verdict</Th>
          <Th className="w-full">Question and reply</Th>
          {facets.map(({ key, label }) => (
            <Th key={key} className="whitespace-nowrap max-lg:hidden">
              {label}
            </Th>
          ))}
          <Th className="max-md:hidden">Id</Th>
        </Tr>
      </THead>
      <TBody>
        {rows.map((row) => (
          <Tr
            key={row.seq}
            data-matches={row.matches}
            className="relative max-md:grid max-md:grid-cols-[minmax(0,1fr)]"
          >
            <Td className="max-md:pb-0 md:whitespace-nowrap">
              <Badge tone={row.tone}>{row.label}</Badge>
              {row.flags.includes(DISAGREE_FLAG) && (
                <span className="text-xs text-muted max-md:ml-2 md:block md:pl-1.5">Judges disagree</span>
              )}
            </Td>
            <Td className="normal-nums md:max-w-0">
              <Link
                href={links.question(row.seq, filter)}
                prefetch={false}
                className="line-clamp-2 font-medium wrap-anywhere after:absolute after:inset-0 hover:text-accent md:line-clamp-1"
              >
                {row.question || row.shownKey}
              </Link>
              <span className="line-clamp-1 text-[0.8125rem] text-muted wrap-anywhere">{row.reply || "No reply"}</span>
            </Td>
            {facets.map(({ key }) => (
              <Td key={key} className="max-w-48 truncate text-[0.8125rem] text-muted max-lg:hidden">
                {valuesOf(suite, row.tags, key)}
              </Td>
            ))}
            <Td className="max-w-40 truncate text-xs text-muted max-md:hidden">
              {row.shownKey}
              {view.run.repeats > 1 && <span className="block">{`repeat ${row.repeat + 1}`}</span>}
            </Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}

async function EveryQuestion({ view }: { view: VisibleRun }) {
  const rows = await everyQuestionOf(view);
  return (
    <WholeList
      filters={filterNames(suiteOn(view.run.dataset))}
      total={view.run.repeats > 1 ? counted(rows.length, "reply", "replies") : counted(rows.length, "question")}
      href={runLinks(view.run, view.gradingId).questions({})}
    >
      <QuestionTable view={view} filter={{}} rows={rows} />
    </WholeList>
  );
}

interface QuestionListProps {
  view: VisibleRun;
  filter: QuestionFilter;
  page: number;
}

const loadQuestions = cache(questionsOf);

/** Lets Postgres search while the rest of the page is made. A failure is thrown where the list is rendered. */
export function preloadQuestionList({ view, filter, page }: QuestionListProps): void {
  if (!currentSnapshot()) loadQuestions(view, filter, page).catch(() => {});
}

export async function QuestionList(props: QuestionListProps) {
  const { view, filter } = props;
  const snapshot = currentSnapshot();
  if (snapshot) return snapshot.questions ? <EveryQuestion view={view} /> : <QuestionsLeftOut />;
  const { total, page, rows } = await loadQuestions(view, filter, props.page);
  const links = runLinks(view.run, view.gradingId);
  if (total === 0 && Object.keys(filter).length === 0) return <EmptyState title="No question has been graded yet" />;
  if (total === 0) {
    return (
      <EmptyState
        title="No question matches"
        action={<LinkButton href={links.questions({})}>Show them all</LinkButton>}
      >
        Nothing in this run meets all of these filters.
      </EmptyState>
    );
  }
  return (
    <>
      {view.run.repeats > 1 && (
        <p className="text-sm text-muted">
          {`${counted(total, "reply", "replies")} to ${counted(await countMatchingQuestions(view, filter), "question")}. Each question was asked ${view.run.repeats} times, and counts once in the scores.`}
        </p>
      )}
      {view.run.repeats === 1 && Object.keys(filter).length > 0 && (
        <p className="text-sm text-muted">{`These filters leave ${total.toLocaleString("en")} of ${counted(view.run.itemCount, "question")}.`}</p>
      )}
      <QuestionTable view={view} filter={filter} rows={rows} />
      <Pagination page={page} pageSize={QUESTIONS_A_PAGE} total={total} href={(to) => links.questions(filter, to)} />
    </>
  );
}
