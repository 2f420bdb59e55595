import { z } from "zod";
import { db } from "@/lib/platform/db/client";
import type { Board, Dataset } from "@/lib/platform/db/generated/client";
import { fromStored } from "@/lib/platform/db/stored-json";
import { boardIdentitySchema } from "@/lib/runs/boards/identity";
import { UNRANKED } from "@/lib/runs/boards/ranking";
import { boardTable } from "@/lib/runs/exports/board-table";
import { BOARD_FORMATS, boardDownload, boardReplies } from "@/lib/runs/exports/export-board";
import { TIDY_FORMATS } from "@/lib/runs/exports/export-run";
import { suiteNamed } from "@/lib/runs/suites";
import { gradingsOpenTo, seesContent, seesUnpublished, shownOptions } from "@/lib/runs/visibility";
import { validationNoteFor } from "@/lib/workflows/review/validation-note";
import { notFound } from "../api-error";
import { type Caller, downloadEndpoint, jsonEndpoint } from "../endpoint";
import { filterText, page, pageOf, pageQuery } from "../paging";
import { figures } from "../run-summary";
import { metric, metricsOf } from "./suites";

const heading = z.object({
  id: z.string(),
  suite: z.string(),
  suiteVersion: z.int(),
  dataset: z.string(),
  datasetVersion: z.int(),
  items: z.int(),
  seed: z.int(),
  options: z.unknown(),
  judges: z.array(z.string()),
  imported: z.boolean().describe("The replies were made elsewhere, with prompts unknown."),
  notice: z.string().nullable(),
});

const row = z.object({
  rank: z.int().nullable().describe("One plus the number of entrants that are detectably better."),
  unranked: z.enum(UNRANKED).nullable(),
  model: z.string(),
  variant: z.string(),
  label: z.string().nullable(),
  run: z.string(),
  published: z.boolean(),
  coverage: z.number(),
  repeats: z.int(),
  createdAt: z.string(),
  metrics: figures,
  cost: z.number().nullable().describe("US dollars for the model's own calls in the whole run. Null when unknown."),
});

const board = heading
  .extend({
    headline: z.string().nullable().describe("The metric that ranks the rows."),
    metrics: z.array(metric),
    rows: z.array(row),
  })
  .meta({ id: "Board" });

const scope = {
  unpublished: z
    .stringbool()
    .prefault("false")
    .describe("true includes runs that are not published, for a token that may see them."),
};

function headingOf(board: Board & { dataset: Dataset }, { viewer }: Caller): z.input<typeof heading> {
  const { id, suite, dataset } = board;
  const { suiteVersion, itemCount, seed, graders, promptHash, ...identity } = fromStored(
    boardIdentitySchema,
    board.identity,
  );
  const chosen = z.record(z.string(), z.unknown()).parse(identity.options);
  const options = shownOptions(suite, chosen, seesContent(viewer, dataset));
  return {
    id,
    suite,
    suiteVersion,
    dataset: dataset.name,
    datasetVersion: dataset.version,
    items: itemCount,
    seed,
    options,
    judges: graders.map(({ name }) => name),
    imported: promptHash === null,
    notice: dataset.notice,
  };
}

async function tableFor(unpublished: boolean, { id, viewer }: Caller) {
  const table = await boardTable(id, unpublished && seesUnpublished(viewer));
  if (!table) throw notFound("board");
  return table;
}

export const boardEndpoints = [
  jsonEndpoint(
    {
      method: "GET",
      path: "/boards",
      name: "listBoards",
      summary: "Boards that have a run, newest first",
      input: pageQuery.extend({ suite: filterText.optional(), ...scope }),
      output: pageOf(heading),
    },
    async (query, caller) => {
      const shown = gradingsOpenTo(query.unpublished ? caller.viewer : null);
      const where = { suite: query.suite, gradings: { some: { aggregates: { not: null }, ...shown } } };
      const [boards, total] = await Promise.all([
        db().board.findMany({
          where,
          skip: query.offset,
          take: query.limit,
          include: { dataset: true },
          orderBy: [{ createdAt: "desc" }, { id: "asc" }],
        }),
        db().board.count({ where }),
      ]);
      const headings = boards.map((each) => headingOf(each, caller));
      return page(headings, total, query);
    },
  ),
  jsonEndpoint(
    {
      method: "GET",
      path: "/boards/{board}",
      name: "getBoard",
      summary: "A board with its rows, best first",
      input: z.strictObject(scope),
      output: board,
    },
    async ({ unpublished }, caller) => {
      const table = await tableFor(unpublished, caller);
      const metrics = metricsOf(suiteNamed(table.board.suite), table.identity.options);
      return { ...headingOf(table.board, caller), headline: table.headline?.key ?? null, metrics, rows: table.rows };
    },
  ),
  downloadEndpoint(
    {
      method: "GET",
      path: "/boards/{board}/export",
      name: "exportBoard",
      summary: "A board as a file",
      input: z.strictObject({ format: z.enum(BOARD_FORMATS).default("csv"), ...scope }),
      output: ["text/csv", "application/jsonl", "text/markdown", "application/x-tex", "image/svg+xml"],
    },
    async ({ format, unpublished }, caller) =>
      boardDownload(await tableFor(unpublished, caller), format, validationNoteFor(caller.viewer)),
  ),
  downloadEndpoint(
    {
      method: "GET",
      path: "/boards/{board}/replies",
      name: "exportBoardReplies",
      summary: "A row for each model, question, condition and repeat of a board",
      input: z.strictObject({ format: z.enum(TIDY_FORMATS).default("csv"), ...scope }),
      output: ["text/csv", "application/jsonl", "application/vnd.apache.parquet"],
    },
    async ({ format, unpublished }, caller) => boardReplies(await tableFor(unpublished, caller), caller.viewer, format),
  ),
];
