import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Table, TBody, Td, THead, Th, Tr } from "@/components/ui/table";
import type { ReportPairing } from "@/lib/workflows/reports/document";

const VERDICTS = {
  better: <Badge tone="good">Better</Badge>,
  worse: <Badge tone="bad">Worse</Badge>,
  differs: null,
  undetected: null,
};

function Differences({ pairing: { title, gapHeading, differences, caveats } }: { pairing: ReportPairing }) {
  return (
    <div className="space-y-2">
      <h3 className="font-semibold wrap-anywhere">{title}</h3>
      {caveats.length > 0 && <Notice tone="warning">{caveats.join(" ")}</Notice>}
      <Table label={title} className="min-w-xl print:min-w-0">
        <THead>
          <Tr>
            <Th>Metric</Th>
            <Th>In words</Th>
            <Th numeric>{gapHeading}</Th>
            <Th numeric>p (Holm)</Th>
          </Tr>
        </THead>
        <TBody className="align-top">
          {differences.map((each) => (
            <Tr key={each.metric}>
              <Th scope="row">{each.metric}</Th>
              <Td>
                {VERDICTS[each.verdict]} {each.sentence}
              </Td>
              <Td numeric>
                {each.gap}{" "}
                <span className="block text-xs text-muted">
                  {each.interval} · n = {each.n}
                </span>
              </Td>
              <Td numeric>{each.holmP < 0.001 ? "< 0.001" : each.holmP.toFixed(3)}</Td>
            </Tr>
          ))}
        </TBody>
      </Table>
    </div>
  );
}

export function ReportDifferences({ pairings }: { pairings: ReportPairing[] }) {
  return (
    <Section
      title="Differences between the runs"
      description="Each run is paired, question by question, with the first run on the same dataset. The headline and the measure of harm were chosen beforehand, and get Holm’s correction only for the number of pairs. The others get it for every metric and pair in this report. The 95% intervals are not corrected."
    >
      {pairings.length === 0 && (
        <p className="text-sm">No two of these runs are on the same dataset, so none can be paired.</p>
      )}
      {pairings.map((pairing) => (
        <Differences key={pairing.title} pairing={pairing} />
      ))}
    </Section>
  );
}
