import { createElement, Suspense } from "react";
import { renderToReadableStream } from "react-dom/server";
import { expect, it } from "vitest";
import { finishedWords } from "./finished-words";

/** A page with one part that is streamed, and that is ready either before the first bytes are sent or after them. */
async function streamedPage(words, { late }) {
  let finish;
  const content = new Promise((resolve) => (finish = () => resolve(words)));
  const part = createElement(Suspense, { fallback: "Loading" }, late ? content : words);
  const stream = await renderToReadableStream(createElement("main", null, "Matches", part, "End"));
  let html = "";
  for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
    html += chunk;
    finish();
  }
  return html;
}

it("reads a part that was streamed late as it reads one that came at once", async () => {
  const early = await streamedPage("3 found", { late: false });
  const late = await streamedPage("3 found", { late: true });
  expect(early).not.toContain("Loading");
  expect(late).toContain("Loading");
  expect(finishedWords(early)).toEqual(["3", "End", "Matches", "found"]);
  expect(finishedWords(late)).toEqual(["3", "End", "Matches", "found"]);
});
