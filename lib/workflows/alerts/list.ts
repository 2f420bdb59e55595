import { sql } from "@/lib/platform/db/client";
import { isPublicGradingSql } from "@/lib/runs/public-filters";

export interface ShownAlert {
  id: string;
  kind: string;
  title: string;
  summary: string;
  /** Null for a visitor. */
  detail: string | null;
  createdAt: Date;
  updatedAt: Date;
  runId: string | null;
  /** The run that it was set against, if that still exists. */
  baseRunId: string | null;
  isPublic: boolean;
  /** These two are null for a visitor. */
  scheduleId: string | null;
  dismissed: boolean | null;
}

// An alert that quotes an unpublished run's score would publish it.
const ALERTS = `
  SELECT * FROM (
    SELECT a.id, a.kind, a.title, a.summary, CASE WHEN $1 THEN a.detail END AS detail, a."createdAt", a."updatedAt",
      CASE WHEN $1 THEN a."scheduleId" END AS "scheduleId", CASE WHEN $1 THEN a."dismissedAt" IS NOT NULL END AS dismissed,
      g."runId", (SELECT "runId" FROM "Grading" WHERE id = a."baseIds"[1]) AS "baseRunId",
      NOT EXISTS (
        SELECT FROM unnest(array_append(a."baseIds", a."gradingId")) AS drawn(id)
        WHERE NOT ${isPublicGradingSql("drawn.id")}
      ) AS "isPublic"
    FROM "Alert" a
      LEFT JOIN "Grading" g ON g.id = a."gradingId" LEFT JOIN "Run" r ON r.id = g."runId"
      LEFT JOIN "Model" m ON m.id = r."modelId"
    WHERE ($2::text IS NULL OR m.entrant = $2) AND ($3::text IS NULL OR a."scheduleId" = $3)
      AND ($4::text IS NULL OR a.id = $4)
      AND (NOT $6 OR (a."dismissedAt" IS NULL AND a.kind NOT IN ('paused', 'incomplete')))
  ) found WHERE $1 OR "isPublic" ORDER BY "createdAt" DESC, id LIMIT $5`;

interface AlertFilter {
  /** Whether the reader sees unpublished runs. */
  insider: boolean;
  entrant?: string;
  scheduleId?: string;
  id?: string;
  limit?: number;
  /** Leaves out those that were dismissed, and those that only say a run has stopped, which its status shows. */
  open?: boolean;
}

/** Newest first. */
export function listAlerts({
  insider,
  entrant,
  scheduleId,
  id,
  limit = 50,
  open = false,
}: AlertFilter): Promise<ShownAlert[]> {
  return sql<ShownAlert>(ALERTS, insider, entrant, scheduleId, id, limit, open);
}

/** The page that shows the evidence. */
export function pathOf({ kind, runId, baseRunId }: ShownAlert): string {
  if (!runId) return "/admin/alerts";
  const compared = kind === "regression" || kind === "dangerous";
  return compared && baseRunId ? `/compare?base=${baseRunId}&new=${runId}` : `/runs/${runId}`;
}
