import { z } from "zod";
import { db } from "@/lib/platform/db/client";
import { compareGradings } from "@/lib/runs/compare/compare-runs";
import { comparisonPaperTable } from "@/lib/runs/exports/comparison-paper";
import { paperDownload } from "@/lib/runs/exports/download";
import { RUN_FORMATS, runDownload } from "@/lib/runs/exports/export-run";
import { withDatasetAndModel } from "@/lib/runs/find";
import { runsOpenTo, shownSummary, type VisibleRun, visibleRun } from "@/lib/runs/visibility";
import { PAPER_FORMATS } from "@/lib/scoring/tables/paper-table";
import { runsMatching } from "@/lib/site/views/run/search";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";
import { ApiError, notFound } from "../api-error";
import { type Caller, downloadEndpoint, jsonEndpoint, noInput } from "../endpoint";
import { filterText, page, pageOf, pageQuery } from "../paging";
import { runSummary } from "../run-summary";

export const whichGrading = {
  grading: filterText.optional().describe("A grading's id, or `latest`. The default is the published one, if any."),
};

export async function runFor({ id, viewer }: Caller, grading?: string): Promise<VisibleRun> {
  const visible = await visibleRun(id, viewer, grading === "latest" ? null : grading);
  if (!visible) throw notFound("run");
  const latest = grading === "latest" && visible.showsEverything;
  return latest ? { ...visible, gradingId: visible.run.latestGradingId } : visible;
}

const MOST_EXPORTED_RUNS = 100;

function runsFor(caller: Caller, grading?: string): Promise<VisibleRun[]> {
  const ids = caller.id.split(",");
  if (ids.length > MOST_EXPORTED_RUNS) throw new ApiError(400, `Name at most ${MOST_EXPORTED_RUNS} runs.`);
  return Promise.all(ids.map((id) => runFor({ ...caller, id }, grading)));
}

export const runEndpoints = [
  jsonEndpoint(
    {
      method: "GET",
      path: "/runs",
      name: "listRuns",
      summary: "Runs, newest first",
      input: pageQuery.extend({
        suite: filterText.optional(),
        dataset: filterText.optional(),
        model: filterText.optional(),
        label: filterText.optional().describe("The whole label."),
        search: filterText.optional().describe("Words from a label, or from the name of a model, prompt or dataset."),
      }),
      output: pageOf(runSummary),
    },
    async (query, caller) => {
      const where = {
        suite: query.suite,
        dataset: { name: query.dataset },
        model: { name: query.model },
        label: query.label,
        ...runsMatching(query.search ?? ""),
        ...runsOpenTo(caller.viewer),
      };
      const [runs, total] = await Promise.all([
        db().run.findMany({
          where,
          skip: query.offset,
          take: query.limit,
          include: withDatasetAndModel,
          orderBy: [{ createdAt: "desc" }, { id: "asc" }],
        }),
        db().run.count({ where }),
      ]);
      return page(await Promise.all(runs.map((run) => shownSummary(run, caller.viewer))), total, query);
    },
  ),
  jsonEndpoint(
    {
      method: "GET",
      path: "/runs/{run}",
      name: "getRun",
      summary: "A run's summary, as the CLI prints it",
      input: noInput,
      output: runSummary,
    },
    async (_input, caller) => shownSummary((await runFor(caller)).run, caller.viewer),
  ),
  downloadEndpoint(
    {
      method: "GET",
      path: "/runs/{run}/export",
      name: "exportRun",
      summary: "A run's replies and scores as a file. Several ids, with commas between them, give one table",
      input: z.strictObject({ format: z.enum(RUN_FORMATS).default("jsonl"), ...whichGrading }),
      output: [
        "application/jsonl",
        "text/csv",
        "application/vnd.apache.parquet",
        "application/json",
        "application/zip",
        "text/plain",
      ],
    },
    async ({ format, grading }, caller) => {
      const views = await runsFor(caller, grading);
      if (format === "original" && views.some(({ showsContent }) => !showsContent)) {
        throw new ApiError(403, "The original's layout holds the questions, which are private. Use jsonl or csv.");
      }
      if (format === "original" && views.some(({ hidesPrompt }) => hidesPrompt)) {
        throw new ApiError(
          403,
          "The original's layout holds the replies whole, and they may quote a private system prompt. Use jsonl or csv.",
        );
      }
      return runDownload(views, format, validationNoteFor(caller.viewer));
    },
  ),
  downloadEndpoint(
    {
      method: "GET",
      path: "/runs/{run}/comparison",
      name: "exportComparison",
      summary: "A run's paired differences from another, as a table for a paper",
      input: z.strictObject({
        base: filterText.describe("The run to compare it with."),
        format: z.enum(PAPER_FORMATS).default("markdown"),
      }),
      output: ["text/markdown", "application/x-tex"],
    },
    async ({ base: id, format }, caller) => {
      const [base, next] = await Promise.all([runFor({ ...caller, id }), runFor(caller)]);
      const comparison = await compareGradings(base.gradingId, next.gradingId);
      const table = await comparisonPaperTable(comparison, validationNoteFor(caller.viewer));
      return paperDownload(`comparison-${base.run.id}-${next.run.id}`, table, format);
    },
  ),
];
