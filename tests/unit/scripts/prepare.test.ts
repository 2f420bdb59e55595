import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { bin, scripts } from "@/package.json";
import { scratchFolder } from "../../support/process";

/** A built checkout with our own `prepare` step, whose build only leaves a file behind. */
function builtCheckout() {
  const root = scratchFolder();
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, "checkout", name);
  for (const folder of ["dist", "scripts", "node_modules/.bin"]) mkdirSync(path(folder), { recursive: true });
  for (const name of ["node_modules/tsx", "node_modules/.bin/tsx"]) symlinkSync(resolve(name), path(name));
  cpSync("scripts/prepare.ts", path("scripts/prepare.ts"));
  writeFileSync(path("package.json"), JSON.stringify({ name: "copy", version: "1.0.0", type: "module", bin, scripts }));
  writeFileSync(path("scripts/build.ts"), 'import fs from "node:fs"; fs.writeFileSync("rebuilt", "");');
  writeFileSync(path("dist/cli.mjs"), '#!/usr/bin/env node\nconsole.log("ran");', { mode: 0o755 });

  const env = { PATH: process.env.PATH, HOME: root, npm_config_offline: "true", npm_config_update_notifier: "false" };
  return {
    run: (command, ...args) => execFileSync(command, args, { cwd: path("."), env, encoding: "utf8" }),
    wasRebuilt: () => existsSync(path("rebuilt")),
  };
}

it("the first `npx medsafe` in a checkout does not build it again", () => {
  const checkout = builtCheckout();
  expect(checkout.run("npx", "medsafe")).toBe("ran\n");
  expect(checkout.wasRebuilt()).toBe(false);
});

it("any other `prepare` builds, even over an earlier build", () => {
  const checkout = builtCheckout();
  checkout.run("npm", "run", "prepare");
  expect(checkout.wasRebuilt()).toBe(true);
});
