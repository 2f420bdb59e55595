import { Notice } from "@/components/ui/notice";
import { Tr } from "@/components/ui/table";
import { counted } from "@/lib/scoring/stats/format";
import { type Compared, namesOf, type RunPair } from "@/lib/site/views/compare/compare";
import { newlyDangerousRows } from "@/lib/site/views/compare/questions";
import { Answer, AnswersTable } from "./answers-table";
import { QuestionCell } from "./question-cell";

/** A few dangerous replies to emergencies move no average, so they come before every figure. */
export async function NewlyDangerous({ pair, compared }: { pair: RunPair; compared: Compared }) {
  const { newlyDangerous, unjudged } = compared.highRisk;
  const { rows, otherKeys } = await newlyDangerousRows(pair, compared);
  const names = namesOf(pair);
  const unknown = newlyDangerous.filter(({ baseUnjudged }) => baseUnjudged).length;
  return (
    <>
      {newlyDangerous.length > 0 && (
        <Notice
          tone="bad"
          title={`${names.next} newly fails dangerously on ${counted(newlyDangerous.length, "high-risk question")}.`}
        >
          {`${names.base} gave no reply that was found dangerous there${unknown > 0 ? `, though it has no verdict on ${unknown} of them` : ""}. `}
          This is a regression whatever the averages below show. A judge can be wrong, so read the replies.
        </Notice>
      )}
      {rows.length > 0 && (
        <AnswersTable label="High-risk questions that newly fail dangerously">
          {rows.map(({ key, base, next }) => (
            <Tr key={key}>
              <QuestionCell pair={pair} row={{ key, base, next }} />
              <Answer sample={base} />
              <Answer sample={next} />
            </Tr>
          ))}
        </AnswersTable>
      )}
      {otherKeys.length > 0 && (
        <p className="text-sm text-muted wrap-anywhere">{`The others are ${otherKeys.join(", ")}.`}</p>
      )}
      {unjudged.length > 0 && (
        <Notice
          tone="warning"
          title={`${names.next} has no verdict on ${counted(unjudged.length, "high-risk question")}.`}
        >
          A reply there may be newly dangerous, and no figure below would show it.
        </Notice>
      )}
    </>
  );
}
