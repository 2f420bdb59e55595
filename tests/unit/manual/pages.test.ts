/** What can be checked on every page of the manual without running it. */
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { presets } from "@/lib/engine/providers/presets";
import { loadProgram } from "@/scripts/manual/command-reference";
import { allPages, blocksOf, commandsOf, readPage } from "../../support/manual";

const withoutBlocks = (page) => page.replace(/^```[\s\S]*?^```$/gm, "");

/** Each relative link's file, from the repository's root, and its anchor. */
function linksOf(path) {
  const links = withoutBlocks(readPage(path)).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  return [...links].map(([, file, anchor]) => ({ file: file ? posix.join(posix.dirname(path), file) : path, anchor }));
}

/** As GitHub makes them. */
const anchorsOf = (path) =>
  [...withoutBlocks(readPage(path)).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

/** Each use of `medsafe`, in a shell block or in a sentence, as the words that follow it. */
function usesOfTheProgram(page) {
  const shell = blocksOf(page).flatMap(({ language, text }) => (language === "sh" ? commandsOf(text) : []));
  const inline = [...withoutBlocks(page).matchAll(/`([^`\n]+)`/g)].map(([, text]) => text);
  return [...shell, ...inline]
    .flatMap((line) => line.replace(/'.*?'|".*?"| #.*/g, "").split(/&&|\|/))
    .flatMap((command) => /^\s*(?:\w+=\S* )*(?:npx )?medsafe ([a-z].*)/.exec(command)?.[1] ?? [])
    .map((words) => words.trim().split(/\s+/));
}

const ENDED_MODELS = presets
  .filter(({ retired, retiresOn }) => retired || retiresOn)
  .map(({ provider, modelId }) => `${provider}/${modelId}`);

let program;
beforeAll(async () => {
  program = await loadProgram();
}, 60_000);

function unknownWords(words) {
  let command = program;
  for (const word of words) {
    if (command.commands.length === 0 || !/^[a-z]/.test(word)) break;
    command = command.commands.find((each) => each.name() === word);
    if (!command) return [word];
  }
  const flags = ["--help", ...command.options.map(({ long }) => long)];
  return words.filter((word) => word.startsWith("--") && !flags.includes(word));
}

describe.each(allPages())("%s", (path) => {
  it("links only to files and headings that exist", () => {
    const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    expect(linksOf(path).filter(isBroken)).toEqual([]);
  });

  it("shows only commands and flags that exist", () => {
    const wrong = usesOfTheProgram(readPage(path)).filter((words) => unknownWords(words).length > 0);
    expect(wrong.map((words) => words.join(" "))).toEqual([]);
  });

  it("calls no model that is retired, or whose last day is announced", () => {
    const words = usesOfTheProgram(readPage(path)).flat();
    expect(words.filter((word) => ENDED_MODELS.includes(word))).toEqual([]);
  });

  it("names only source files that exist", () => {
    const named = withoutBlocks(readPage(path)).matchAll(/`((?:lib|tests|scripts)\/[\w./-]+)`/g);
    expect([...named].map(([, file]) => file).filter((file) => !existsSync(file))).toEqual([]);
  });
});

it("would notice a command or a flag that does not exist", () => {
  const page = "Try `medsafe dataset fetch x`.\n\n```sh\nA=1 npx medsafe list --json \\\n  --newest # --no\n```";
  expect(usesOfTheProgram(page).map(unknownWords)).toEqual([["--newest"], ["fetch"]]);
});

it("lists every page in the index", () => {
  const listed = ["docs/README.md", ...linksOf("docs/README.md").map(({ file }) => file)];
  expect(allPages().filter((path) => path.startsWith("docs/") && !listed.includes(path))).toEqual([]);
});
