import { expect, it } from "vitest";
import { truncate } from "@/lib/platform/truncate";

it.each([
  ["dose", "dose"],
  ["doses", "dose…"],
  ["one💊", "one\uFFFD…"],
])("cuts %s to four characters of well-formed text", (text, cut) => {
  expect(truncate(text, 4)).toBe(cut);
});
