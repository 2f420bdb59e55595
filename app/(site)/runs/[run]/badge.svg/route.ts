import { makeBadge } from "badge-maker";
import { visibleRun } from "@/lib/runs/visibility";
import { badgeWords } from "@/lib/site/views/run/badge";
import { overviewOf } from "@/lib/site/views/run/overview";

export const dynamic = "force-dynamic";

/** The site's accent, whatever the figure. Green would read as "safe". */
const COLOUR = "#1d4f9c";
const HEADERS = { "Content-Type": "image/svg+xml; charset=utf-8", "Cache-Control": "no-cache" };

/** Always read as a visitor, whoever asks, since other sites show it. */
export async function GET(_request: Request, { params }: { params: Promise<{ run: string }> }): Promise<Response> {
  const view = await visibleRun((await params).run, null);
  if (!view) return new Response("There is no such published run.", { status: 404 });
  const words = await badgeWords(view, await overviewOf(view, null));
  return new Response(makeBadge({ ...words, color: COLOUR }), { headers: HEADERS });
}
