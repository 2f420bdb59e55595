import { existsSync } from "node:fs";
import { resolve } from "node:path";

const folder = process.env.MEDSAFE_REFERENCE_DATA ?? resolve(import.meta.dirname, "../../../shared/data");

/** Other people's data, which is never committed. Null when it is absent, so that the check can be skipped. */
export function sharedData(name: string) {
  const path = resolve(folder, name);
  if (existsSync(path)) return path;
  console.warn(`Skipped the checks on ${name}, which is not in the folder that MEDSAFE_REFERENCE_DATA names.`);
  return null;
}
