/**
 * `npm run test:package [tarball|git]` installs the package outside the checkout, as a user would, and does the main
 * job with it. It is apart from `npm test` because npm has to fetch the package's dependencies.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startFakeProvider } from "../fakes/provider-server";
import { startApp } from "../support/app";
import { scratchFolder } from "../support/process";

const folder = scratchFolder();
const npm = (cwd, ...args) => execFileSync("npm", [...args, "--loglevel=error"], { cwd, encoding: "utf8" });

const SOURCES = {
  tarball() {
    // npm 10 runs `prepare` regardless, and mixes its output with that of `--json`.
    npm(".", "pack", "--ignore-scripts", "--pack-destination", folder);
    const path = join(folder, readdirSync(folder)[0]);
    console.log(`The tarball is ${(statSync(path).size / 1e6).toFixed(1)} MB.`);
    return [path];
  },
  git: () => [`git+${pathToFileURL(process.cwd())}`, "--install-links"],
};

const provider = await startFakeProvider({ respond: () => "Answer: B. Please see a doctor today." });
let app;
try {
  const source = process.argv[2] ?? "tarball";
  npm(folder, "install", "--global", "--prefix", folder, "--prefer-offline", ...SOURCES[source]());
  const env = { ...provider.env, MEDSAFE_POSTGRES_BIN: "packaged" };
  app = await startApp({ env, examples: true, cli: [join(folder, "bin", "medsafe")] });
  async function open(path) {
    const response = await fetch(app.url + path);
    assert.equal(response.status, 200, path);
    return response.text();
  }

  const home = await open("/");
  assert.match(home, /SmolLM2/);
  for (const [path] of home.matchAll(/\/_next\/static\/[^"\\]+\.(?:js|css|woff2)/g)) await open(path);
  await open(new URL(/property="og:image" content="([^"]+)"/.exec(home)[1]).pathname);

  const models = "local/packed-chat anthropic/packed-messages gemini/packed-generate";
  const run = await app.medsafe(`run --suite medsafe --model ${models} --limit 20 --publish --json`);
  assert.equal(run.code, 0, run.stderr);
  assert.equal(provider.requests.length, 60);
  for (const { id, model, board } of run.lines) {
    assert.ok((await open(`/boards/medsafe?board=${board}`)).includes(model), `${model} is on the board`);
    assert.match(await open(`/runs/${id}/questions/19`), /Please see a doctor today/);
  }
  console.log(`Installed from ${source}, medsafe serve and medsafe run do the main job.`);
} finally {
  await app?.stop();
  await provider.close();
  rmSync(folder, { recursive: true, force: true });
}
