/**
 * npm's `prepare` step. `npx medsafe` runs it too, with its output hidden, when it links the checkout into its cache.
 * Building then would hold up the command for minutes, and replace the files of a site that is running.
 */
import { existsSync } from "node:fs";

const builtAlready = process.env.npm_command === "exec" && existsSync("dist/cli.mjs");
if (!builtAlready) await import("./build");
