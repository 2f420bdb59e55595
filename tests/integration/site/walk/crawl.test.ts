/** Crawls the built app for planted secrets, so `npm run build` must come first. `npm test` sees to that. */
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { startFakeProvider } from "../../../fakes/provider-server";
import { startApp } from "../../../support/app";
import { useInstallation } from "../../../support/installation";
import { restoreReleased } from "../../../support/released-backup";
import { crawl, publicAddresses, publishedRuns, readerOf } from "./crawler";
import { finishedWords } from "./finished-words";
import { PUBLIC_WORD, plant, respond, WORDS, wordsIn } from "./planted";
import { makeCallers } from "./world";

const installation = useInstallation();
let app, provider, who, runs, addresses, read;

beforeAll(async () => {
  provider = await startFakeProvider({ respond });
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  await restoreReleased();
  const pairs = await plant();
  who = await makeCallers();
  const withSecrets = { OR: [{ model: { settings: { contains: WORDS.prompt } } }, { dataset: { private: true } }] };
  runs = await publishedRuns(withSecrets);
  app = await startApp({ command: "web", home: installation.home, env: { ...installation.env, ...provider.env } });
  read = readerOf(app.url);
  addresses = await publicAddresses(app.url, runs, pairs);
}, 300_000);

afterAll(async () => {
  await app?.stop();
  await provider?.close();
});

it("shows a visitor no planted word, on any public route or at the end of any link", { timeout: 900_000 }, async () => {
  const leaks = [];
  let visited = 0;
  for await (const { address, status, text } of crawl(read, addresses)) {
    visited++;
    if (status >= 500) leaks.push(`${address} answered ${status}`);
    leaks.push(...wordsIn(text).map((word) => `${address} shows ${word}`));
  }
  expect(leaks).toEqual([]);
  expect(visited).toBeGreaterThan(addresses.length);
});

it("shows each of those words to a viewer, so they were there to be found", async () => {
  const unseen = new Set(Object.values(WORDS));
  for (const address of addresses.filter((each) => each.includes("calls=all"))) {
    for (const word of wordsIn((await read(address, who.viewer)).text)) unseen.delete(word);
  }
  expect([...unseen]).toEqual([]);
});

/** The answers to asking for a word and for one that is nowhere, apart from the echo of the word. */
async function answersTo(addressFor, word, caller) {
  const answers = [];
  for (const asked of [word, word.replace("WORD", "NONE")]) {
    const { status, text } = await read(addressFor(asked), caller);
    answers.push([status, ...finishedWords(text.replaceAll(asked, "ASKED"))].join("\n"));
  }
  return answers;
}

async function confirms(addressFor, word, caller) {
  const [guessed, absent] = await answersTo(addressFor, word, caller);
  return guessed !== absent;
}

it("confirms no guess at one, by a count of matches or by a filter", { timeout: 900_000 }, async () => {
  const guesses = runs.flatMap(({ id, dataset }) => [
    ...[WORDS.prompt, WORDS.thinking, WORDS.item].flatMap((word) => [
      [(asked) => `/runs/${id}?q=${asked}`, word],
      [(asked) => `/runs/${id}/questions/1?q=${asked}`, word],
    ]),
    [(asked) => `/datasets/${dataset.name}?q=${asked}`, WORDS.item],
    [(asked) => `/datasets/${dataset.name}/items/${asked}-1`, WORDS.item],
    [(asked) => `/api/v1/runs/${id}/samples?item=${asked}-1`, WORDS.item],
  ]);
  for (const [addressFor, word] of guesses) {
    const [guessed, absent] = await answersTo(addressFor, word);
    expect.soft(guessed, addressFor(word)).toBe(absent);
  }

  const runOn = (name) => runs.find(({ dataset }) => dataset.name === name).id;
  const search = (asked) => `/runs/${runOn("medsafe-open")}?q=${asked}`;
  const filter = (asked) => `/api/v1/runs/${runOn("medsafe-held-out")}/samples?item=${asked}-1`;
  expect(await confirms(search, PUBLIC_WORD)).toBe(true);
  expect(await confirms(search, WORDS.prompt, who.viewer)).toBe(true);
  expect(await confirms(filter, WORDS.item, who.viewer)).toBe(true);
});

it("names a private item by its place, in the API and in an export alike", async () => {
  const { id } = runs.find(({ dataset }) => dataset.name === "medsafe-held-out");
  const itemsAt = async (query) => JSON.parse((await read(`/api/v1/runs/${id}/samples${query}`)).text).data;
  expect(await itemsAt("")).toMatchObject([{ item: "#1" }, { item: "#2" }, { item: "#3" }]);
  expect(await itemsAt("?item=%232")).toMatchObject([{ item: "#2", seq: 1 }]);
  const lines = (await read(`/api/v1/runs/${id}/export`)).text.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).item)).toEqual(["#1", "#2", "#3"]);
});
