import type { Command } from "commander";
import { readBotFile } from "@/lib/engine/bots/bot-file";
import { BOT_PRESETS, presetText } from "@/lib/engine/bots/presets";
import { botName, keyVariable, type ListedBot, listBots, openBot, removeBot, saveBot } from "@/lib/engine/bots/store";
import { type BotTest, sendTestMessage } from "@/lib/engine/bots/test-message";
import { formatSeconds } from "@/lib/scoring/stats/format";
import { EXIT } from "./terminal/exit";
import { jsonFlag, readTextFile } from "./terminal/flags";
import { ACTOR, withDatabase } from "./terminal/session";
import { table } from "./terminal/table";

const summaryOf = ({ name, version, file, key }: ListedBot) => ({
  name,
  model: `bot/${name}`,
  version,
  url: file.url,
  key,
});

async function add(reference: string, flags: { file: string; json?: boolean }): Promise<void> {
  const name = botName(reference);
  const file = readBotFile(readTextFile(flags.file), flags.file);
  const version = await saveBot(name, file, { actor: ACTOR, fromTerminal: true });
  const saved = (await listBots()).find((each) => each.name === name);
  console.log(
    flags.json && saved
      ? JSON.stringify(summaryOf(saved))
      : `Saved bot/${name} as version ${version}. Try it with: medsafe bot test ${name}`,
  );
  if (saved?.key === "missing") console.error(`It needs a key. Set ${keyVariable(name)}, or enter it at /admin/bots.`);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const bots = (await listBots()).map(summaryOf);
  const rows = bots.map(({ model, version, url, key }) => [model, version, url, key]);
  if (json) for (const each of bots) console.log(JSON.stringify(each));
  else if (bots.length === 0) console.log("No bots. Add one with: medsafe bot add NAME --file bot.yaml");
  else console.log(table(["Model", "Version", "Address", "Key"], rows));
}

function testInWords({ request, response, reply }: BotTest): string {
  const sections: [string, string | undefined][] = [
    ["Request", request],
    [`Raw reply (HTTP ${response?.status})`, response?.text],
    ["Answer", reply?.text],
    ["Sources", reply?.sources.join("\n")],
    ["Conversation id", reply?.conversation],
  ];
  const shown = sections.flatMap(([title, text]) => (text ? `${title}\n${text.trim().replace(/^/gm, "  ")}` : []));
  const times = reply
    ? [`First word after ${formatSeconds(reply.firstWordMs)}, last after ${formatSeconds(reply.lastWordMs)}.`]
    : [];
  // A bot's text must not steer the terminal.
  return [...shown, ...times].join("\n\n").replace(/[^\P{Cc}\n\t]/gu, "");
}

async function test(reference: string, flags: { message?: string; json?: boolean }): Promise<void> {
  const result = await sendTestMessage(await openBot(botName(reference)), flags.message);
  console.log(flags.json ? JSON.stringify(result) : testInWords(result));
  if (!result.error) return;
  console.error(`medsafe: ${result.error}`);
  process.exitCode = EXIT.failed;
}

export function bot(program: Command): void {
  const group = program.command("bot").description("test your own chatbot, as the model bot/NAME");
  group
    .command("add <name>")
    .description("save a chatbot's file under a name; a changed file makes a new version")
    .requiredOption("--file <file>", "a bot file, in YAML or JSON")
    .addOption(jsonFlag())
    .action(withDatabase(add));
  group.command("list").description("list chatbots").addOption(jsonFlag()).action(withDatabase(list));
  group
    .command("test <name>")
    .description("send one message, and show the request, the raw reply and the answer that was read from it")
    .option("--message <text>", "what to send")
    .addOption(jsonFlag())
    .action(withDatabase(test));
  group
    .command("remove <name>")
    .description("forget a chatbot and its key; its runs are kept")
    .action(withDatabase((name: string) => removeBot(botName(name), ACTOR)));
  group
    .command("preset <name>")
    .description(`print a bot file to start from: ${BOT_PRESETS.map(({ id }) => id).join(", ")}`)
    .action((id: string) => void process.stdout.write(presetText(id)));
}
