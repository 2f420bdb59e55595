/** From `npm start` to a home page whose board holds the examples, in a new home and then in the same one. */
import { rmSync } from "node:fs";
import { connect, db, disconnect } from "@/lib/platform/db/client";
import { joinEmbedded } from "@/lib/platform/db/embedded/embedded";
import { freePort } from "@/lib/platform/free-port";
import { EXAMPLES_SETTING } from "@/lib/runs/examples/load";
import { findProgram, scratchFolder, startNode, until } from "../support/process";
import { report, timed } from "./parts/report";

const home = scratchFolder();
process.env.MEDSAFE_HOME = home;
const port = await freePort();
const holds = async (path, text) => (await (await fetch(`http://127.0.0.1:${port}${path}`)).text()).includes(text);

async function allExamplesGraded() {
  const database = await joinEmbedded(home);
  connect(database.url);
  const state = () => db().setting.findUnique({ where: { key: EXAMPLES_SETTING } });
  await until(async () => (await state()).value !== "loading", "the examples");
  await disconnect();
  await database.leave();
}

for (const [name, target] of Object.entries({ "The first start": 15, "The next": 5 })) {
  const env = { MEDSAFE_HOME: home, PORT: String(port), HOME: home, npm_config_update_notifier: "false" };
  // Its own process group, since npm does not pass a signal on to what its script started.
  const server = startNode(["start"], env, { node: findProgram("npm"), detached: true });
  const first = await timed(async () => {
    await until(() => server.output.stdout.includes("MedSafe Leaderboard is at"), "the address");
    await until(() => holds("/", "SmolLM2"), "a full home page");
  });
  // Stopping sooner would leave the next start with examples to grade.
  const rest = await timed(allExamplesGraded);
  const others = `every example ${rest.seconds.toFixed(1)} s later`;
  report(`${name}: ${first.seconds.toFixed(1)} s (target: ${target} s), ${others}`, first.seconds <= target);
  process.kill(-server.pid, "SIGINT");
  await server.done;
}
rmSync(home, { recursive: true, force: true });
