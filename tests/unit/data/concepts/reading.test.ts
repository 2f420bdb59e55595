import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { readVocabulary } from "@/lib/data/concepts/files/read-vocabulary";
import { scratchFolder } from "@/tests/support/process";

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

async function read(files, kind) {
  const paths = Object.entries(files).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
  const lines = [];
  for await (const entry of readVocabulary(paths, { notes: [], kind })) {
    lines.push(`${entry.id} ${entry.kind} ${entry.name}${entry.preferred ? "*" : ""}`);
  }
  return lines;
}

describe("UMLS files", () => {
  const atom = (cui, language, name, status = "S", suppress = "N") =>
    `${cui}|${language}|${status}|L1|PF|S1|Y|A1||||MSH|MH|D1|${name}|0|${suppress}||\n`;
  const conso = [
    atom("C0000001", "ENG", "Gout", "P"),
    atom("C0000001", "ENG", "Gout"),
    atom("C0000001", "POR", 'Gota "úrica"'),
    atom("C0000001", "FRE", "Goutte"),
    atom("C0000001", "ENG", "Gout NOS", "S", "O"),
    atom("C0000002", "ENG", "Aspirin", "P"),
    atom("C0000003", "ENG", "Urinalysis", "P"),
  ].join("");
  const sty = ["C0000001|T033", "C0000001|T047", "C0000002|T121", "C0000003|T059"]
    .map((s) => `${s}|A1|T|AT1||\n`)
    .join("");
  const expected = ["C0000001 disease Gout*", 'C0000001 disease Gota "úrica"', "C0000003 exam Urinalysis*"];

  it("give English and Portuguese names of diseases and exams, in either order, packed or not", async () => {
    expect(await read({ "MRCONSO.RRF": conso, "MRSTY.RRF": sty })).toEqual(expected);
    expect(await read({ a: gzipSync(sty), b: gzipSync(conso.replaceAll("\n", "\r\n")) })).toEqual(expected);
  });

  it("are needed together, and whole", async () => {
    await expect(read({ conso })).rejects.toThrow(/Give both/);
    await expect(read({ sty })).rejects.toThrow(/Give both/);
    await expect(read({ sty, conso: conso.slice(0, -9) })).rejects.toThrow(/conso: Line 7 .* cut short/);
    await expect(read({ sty, conso: gzipSync(conso).subarray(0, -12) })).rejects.toThrow(/conso: .*file is whole/);
  });
});

describe("an OBO file", () => {
  const obo = String.raw`format-version: 1.2
ontology: mondo

[Term]
id: MONDO:1
name: gout ! a comment
synonym: "\"rich man's\" disease" EXACT [x:1]
synonym: "arthritis" BROAD []
xref: UMLS:C0000009
xref: UMLS:C0000001 {source="MONDO:equivalentTo"}

[Term]
id: MONDO:2
name: obsolete dropsy
is_obsolete: true

[Term]
id: UBERON:1
name: toe

[Typedef]
id: MONDO:part_of
name: part of

[Term]
id: MONDO:3
name: asthma`;

  it("gives live terms with their exact synonyms, under a CUI where there is one", async () => {
    expect(await read({ obo })).toEqual([
      "C0000001 disease gout*",
      `C0000001 disease "rich man's" disease`,
      "MONDO:3 disease asthma*",
    ]);
  });

  it("holds exams when told so", async () => {
    const exams = "[Term]\nid: X:1\nname: biopsy\nxref: UMLS_CUI:C0000004\n";
    expect(await read({ exams }, "exam")).toEqual(["C0000004 exam biopsy*"]);
  });
});

describe("a table", () => {
  const tsv =
    "cui\tkind\tlang\tname\tpreferred\nD1\tdisease\tpt\tDoença de Crohn\t1\nE1\texam\tpt\tPunção, lombar\t0\n";
  const expected = ["D1 disease Doença de Crohn*", "E1 exam Punção, lombar"];

  it.each([
    ["as it is", tsv],
    ["packed", gzipSync(tsv)],
    ["with numbers in a spreadsheet's format", tsv.replace("\t1", "\t1E+00").replace("\t0", "\t0,00")],
    ["in UTF-16", Buffer.from(`\uFEFF${tsv.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["with semicolons in Windows-1252", Buffer.from(tsv.replaceAll("\t", ";"), "latin1")],
    [
      "with a title and other capitals",
      `Our terms\n\n${tsv.replace("cui\tkind", "ID\tKind").replace("\t1", "\tTRUE")}`,
    ],
  ])("is read %s", async (_, content) => expect(await read({ "terms.tsv": content })).toEqual(expected));

  const large = tsv + `D2\tdisease\ten\t${"long ".repeat(200)}name\t0\n`.repeat(9000);

  it("is read the same when large, under a title and Excel's separator line, with a line of spaces", async () => {
    const saved = `sep=;\nOur terms, 2026\n\n${large.replace("\nE1", "\n   \nE1")}`;
    const lines = await read({ large: saved.replaceAll("\t", ";").replaceAll("\n", "\r\n") });
    expect([lines.length, ...lines.slice(0, 2)]).toEqual([9002, ...expected]);
  });

  it("is streamed when large, and a bad last row is still found", async () => {
    const lines = await read({ large });
    expect([lines.length, ...lines.slice(0, 2)]).toEqual([9002, ...expected]);
    await expect(read({ large: `${large}D3\tdisease\n` })).rejects.toThrow(/line 9004/);
    const joined = `${tsv}D3\tdisease\ten\t"Gout\t0\nD4\tdisease\ten\tAsthma"\t0\n${large.slice(tsv.length)}`;
    await expect(read({ joined })).rejects.toThrow(/joins several rows, up to line 5/);
  });

  it("is named as the cause when it is empty, even beside a UMLS file", async () => {
    const files = { "MRCONSO.RRF": "", "MRSTY.RRF": "C0000001|T047|B2.2|Disease or Syndrome|AT1|256|\n" };
    await expect(read(files)).rejects.toThrow("MRCONSO.RRF: The file is empty.");
  });

  it("names each row that is wrong", async () => {
    const bad = `${tsv}D2\tdrug\ten\tAspirin\t1\n\tdisease\ten\tGout\t1\n`;
    await expect(read({ bad })).rejects.toThrow(/row 4, column kind: must be disease or exam.*\n.*row 5, column cui/);
    await expect(read({ other: "cui\tlabel\nD1\tGout\n" })).rejects.toThrow(/no column name or kind/);
  });
});
