import { redirect } from "next/navigation";
import { z } from "zod";
import { NoWorker } from "@/components/admin/no-worker";
import { RunsTable } from "@/components/admin/runs-table";
import { SearchForm } from "@/components/admin/search-form";
import { AutoRefresh } from "@/components/admin/watch/auto-refresh";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { Pagination } from "@/components/ui/pagination";
import { Tabs } from "@/components/ui/tabs";
import { requirePage } from "@/lib/site/auth/guard";
import { pageParam, type SearchParams, textParam } from "@/lib/site/views/admin/query";
import { countRuns, runFilter, runRows, STATUS_GROUPS, type StatusGroup } from "@/lib/site/views/admin/runs";
import { hasSharedWorker } from "@/lib/site/views/admin/task";
import { APPROVAL_LOST } from "@/lib/workflows/schedules/pins";

export const metadata = { title: "Runs" };

const PAGE_SIZE = 25;

const groupParam = z.enum(["running", "stopped"]);

function listPath(search: string, group: StatusGroup | undefined, page = 1): string {
  const query = { ...(search && { q: search }), ...(group && { status: group }), page: String(page) };
  return `/admin/runs?${new URLSearchParams(query)}`;
}

export default async function RunsPage({ searchParams }: { searchParams: SearchParams }) {
  await requirePage("admin");
  const query = await searchParams;
  const page = pageParam.parse(query.page);
  const search = textParam.parse(query.q)?.trim() ?? "";
  const group = groupParam.safeParse(query.status).data;
  const where = await runFilter(search, group);
  const [runs, total, workerAlive] = await Promise.all([
    runRows(where, PAGE_SIZE, (page - 1) * PAGE_SIZE),
    countRuns(where),
    hasSharedWorker(),
  ]);
  if (runs.length === 0 && page > 1) redirect(listPath(search, group));
  const filtered = Boolean(search || group);
  const tabs = [undefined, ...groupParam.options].map((each) => ({
    href: listPath(search, each),
    label: each ? STATUS_GROUPS[each].label : "All",
    current: each === group,
  }));
  return (
    <Page>
      <AutoRefresh active={runs.some((run) => run.active)} />
      <PageHeader
        title="Runs"
        actions={
          <LinkButton href="/admin/runs/new" variant="primary">
            New run
          </LinkButton>
        }
      />
      {query.deleted === "approved" && (
        <Notice tone="warning" role="status" title="The run is deleted.">
          {APPROVAL_LOST}
        </Notice>
      )}
      {!workerAlive && <NoWorker />}
      <div className="space-y-3">
        {(total > 0 || filtered) && (
          <div className="flex flex-wrap items-end justify-between gap-3">
            <SearchForm action="/admin/runs" label="Model, suite, dataset or id" search={search} status={group} />
            <Tabs label="Status" tabs={tabs} />
          </div>
        )}
        {total === 0 && filtered ? (
          <EmptyState title="No run matches" action={<LinkButton href="/admin/runs">Show every run</LinkButton>} />
        ) : (
          <RunsTable runs={runs} />
        )}
        <Pagination page={page} pageSize={PAGE_SIZE} total={total} href={(to) => listPath(search, group, to)} />
      </div>
    </Page>
  );
}
