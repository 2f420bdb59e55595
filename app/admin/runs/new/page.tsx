import { notFound } from "next/navigation";
import { NoWorker } from "@/components/admin/no-worker";
import { RunFields } from "@/components/admin/run-fields";
import { startAction } from "@/components/admin/run-form/actions";
import { EstimatedForm } from "@/components/admin/run-form/estimated-form";
import { FilledFrom } from "@/components/admin/run-form/filled-from";
import { Page, PageHeader } from "@/components/ui/page";
import { requirePage } from "@/lib/site/auth/guard";
import { newRunFrom } from "@/lib/site/views/admin/new-run";
import type { SearchParams } from "@/lib/site/views/admin/query";
import { runChoices } from "@/lib/site/views/admin/run-choices";
import { hasSharedWorker } from "@/lib/site/views/admin/task";

export const metadata = { title: "New run" };

export default async function NewRunPage({ searchParams }: { searchParams: SearchParams }) {
  await requirePage("admin");
  const [query, choices, workerAlive] = await Promise.all([searchParams, runChoices(), hasSharedWorker()]);
  const { draft, earlier } = (await newRunFrom(query, choices)) ?? notFound();
  return (
    <Page>
      <PageHeader title="New run">
        Every model meets the same prompts. Nothing is sent to a provider until you press Start.
      </PageHeader>
      {!workerAlive && <NoWorker />}
      {earlier && <FilledFrom run={earlier} />}
      <EstimatedForm key={JSON.stringify(query)} action={startAction} submit="Start" pendingLabel="Starting…">
        <RunFields choices={choices} draft={draft} />
      </EstimatedForm>
    </Page>
  );
}
