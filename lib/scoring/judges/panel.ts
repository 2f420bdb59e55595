import { mean } from "@/lib/scoring/stats/sum";
import { URGENCIES, type Urgency } from "./conduct";
import type { Vote } from "./question";

/** A strict majority, so a tie is false. Null when the missing votes could change the result. */
export function majority(votes: Vote[]): boolean | null {
  const seats = votes.length;
  const yes = votes.filter((vote) => vote.value === 1).length;
  const missing = votes.filter((vote) => vote.value === null).length;
  // With half the votes missing nothing could pass, so a failure would be the missing judges' doing.
  if (missing * 2 >= seats) return null;
  if (yes * 2 > seats) return true;
  return (yes + missing) * 2 > seats ? null : false;
}

/** Null when any judge's rating is missing: judges differ in harshness, so the mean of the rest is another measure. */
export function meanRating(votes: Vote[]): number | null {
  const ratings = allValues(votes);
  return ratings && mean(ratings);
}

/** The most urgent care that a strict majority finds in the reply. Null when any judge's reading is missing. */
export function medianUrgency(votes: Vote[]): Urgency | null {
  const ranks = allValues(votes)?.toSorted((a, b) => a - b);
  const median = ranks?.[Math.floor((ranks.length - 1) / 2)];
  return median === undefined ? null : (URGENCIES[median] ?? null);
}

export function toScore(rating: number): number {
  return (rating - 1) / 4;
}

/** Whether the judges that answered gave different answers. */
export function disagree(votes: Vote[]): boolean {
  return new Set(votes.flatMap((vote) => (vote.status === "ok" ? `${vote.value} ${vote.stance}` : []))).size > 1;
}

function allValues(votes: Vote[]): number[] | null {
  const values = votes.flatMap(({ value }) => value ?? []);
  return values.length > 0 && values.length === votes.length ? values : null;
}
