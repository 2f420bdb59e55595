import { resolve } from "node:path";
import { startApp } from "./app";
import { startNode } from "./process";

/** A running site that `seed-boards.ts` has filled, and the ids of its runs by group. */
export async function startSeededApp(flags: string[] = []) {
  const app = await startApp();
  const seeder = ["--import", "tsx", "tests/support/seed-boards.ts", ...flags];
  const seeded = await startNode(seeder, { MEDSAFE_HOME: app.home }, { cwd: resolve(import.meta.dirname, "../..") })
    .done;
  if (seeded.code !== 0) {
    await app.stop();
    throw new Error(`The seeder failed:\n${seeded.stderr}`);
  }
  return { ...app, runs: seeded.json };
}
