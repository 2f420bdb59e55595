import { notFound } from "next/navigation";
import { FieldGroup, RunFields } from "@/components/admin/run-fields";
import { EstimatedForm } from "@/components/admin/run-form/estimated-form";
import { FilledFrom } from "@/components/admin/run-form/filled-from";
import { createScheduleAction } from "@/components/schedules/actions";
import { EACH_PERIOD } from "@/components/schedules/schedule-facts";
import { TimingFields } from "@/components/schedules/timing-fields";
import { Page, PageHeader } from "@/components/ui/page";
import { DEFAULT_MINIMUM_POINTS } from "@/lib/runs/compare/gate";
import { requirePage } from "@/lib/site/auth/guard";
import { newRunFrom } from "@/lib/site/views/admin/new-run";
import type { SearchParams } from "@/lib/site/views/admin/query";
import { runChoices } from "@/lib/site/views/admin/run-choices";
import { MONDAYS } from "@/lib/workflows/schedules/cron";

export const metadata = { title: "New schedule" };

export default async function NewSchedulePage({ searchParams }: { searchParams: SearchParams }) {
  await requirePage("admin");
  const choices = await runChoices();
  const { draft, earlier } = (await newRunFrom(await searchParams, choices)) ?? notFound();
  return (
    <Page>
      <PageHeader title="New schedule">
        Nothing runs until its first period. Models that cost money need a budget, which also pays for the checks after
        each run.
      </PageHeader>
      {earlier && <FilledFrom run={earlier} />}
      <EstimatedForm
        action={createScheduleAction}
        submit="Create the schedule"
        pendingLabel="Checking…"
        covers={EACH_PERIOD}
      >
        <FieldGroup title="Name and time">
          <TimingFields initial={{ name: "", cron: MONDAYS, timeZone: "UTC", minimumPoints: DEFAULT_MINIMUM_POINTS }} />
        </FieldGroup>
        <RunFields choices={choices} draft={draft} />
      </EstimatedForm>
    </Page>
  );
}
