import { Download } from "lucide-react";
import { ContentWithheld } from "@/components/datasets/content-withheld";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Field, Select } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { Pagination } from "@/components/ui/pagination";
import { Section } from "@/components/ui/section";
import { Tr } from "@/components/ui/table";
import { signedGap } from "@/lib/scoring/stats/format";
import { type Compared, comparePath, type RunPair } from "@/lib/site/views/compare/compare";
import { DIFFERING_A_PAGE, differingPage } from "@/lib/site/views/compare/questions";
import { Answer, AnswersTable, Gap } from "./answers-table";
import { QuestionCell } from "./question-cell";

const TITLE = "Questions on which they differ";

interface DifferingProps {
  pair: RunPair;
  compared: Compared;
  only: string;
  page: number;
}

export async function DifferingQuestions({ pair, compared, only, page }: DifferingProps) {
  const list = await differingPage(pair, compared, only, page);
  if (!list) {
    return (
      <Section id="questions" title={TITLE}>
        <ContentWithheld dataset={(pair.base.showsContent ? pair.next : pair.base).run.dataset} />
      </Section>
    );
  }
  const [base, next] = [pair.base.run, pair.next.run];
  const { metric } = compared.chosen;
  const path = (more: Record<string, string>) => comparePath(base.id, next.id, { metric: metric.key, ...more });
  const count = (number: number) => number.toLocaleString("en");
  return (
    <Section
      id="questions"
      title={TITLE}
      description={`On “${metric.label}”, the new run is higher on ${count(list.higher)} of ${count(compared.shared)} shared questions and lower on ${count(list.lower)}. The widest gaps come first. Replies may be false or harmful.`}
      actions={
        <LinkButton
          size="sm"
          download
          href={path({}).replace("?", "/questions.csv?")}
          aria-label={`Download CSV: ${TITLE}`}
        >
          <Download aria-hidden /> CSV
        </LinkButton>
      }
    >
      <FilterForm action="/compare#questions" label="Filters for the questions">
        <input type="hidden" name="base" value={base.id} />
        <input type="hidden" name="new" value={next.id} />
        <Field label="Differ on" className="basis-64 max-sm:grow">
          <Select name="metric" defaultValue={metric.key}>
            {compared.differences.map(({ metric: { key, label } }) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Where the new run is" className="basis-44 max-sm:grow">
          <Select name="only" defaultValue={only}>
            <option value="">Higher or lower</option>
            <option value="higher">Higher</option>
            <option value="lower">Lower</option>
          </Select>
        </Field>
      </FilterForm>
      {list.total === 0 ? (
        <EmptyState title="No question differs in this way">Try another metric, or both directions.</EmptyState>
      ) : (
        <AnswersTable label={TITLE} withGap>
          {list.rows.map((row) => (
            <Tr key={row.key}>
              <QuestionCell pair={pair} row={row} />
              <Answer sample={row.base} repeats={base.repeats} />
              <Answer sample={row.next} repeats={next.repeats} />
              <Gap>{signedGap(row.difference, metric.unit)}</Gap>
            </Tr>
          ))}
        </AnswersTable>
      )}
      <Pagination
        page={list.page}
        pageSize={DIFFERING_A_PAGE}
        total={list.total}
        href={(to) => `${path({ ...(only && { only }), page: String(to) })}#questions`}
      />
    </Section>
  );
}
