import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { presets } from "@/lib/engine/providers/presets";
import { suites } from "@/lib/scoring/suites/registry";

const REGISTRY = "lib/scoring/suites/registry.ts";
const sources = ["lib", "app", "components", "cli", "worker"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path) && !path.includes("/generated/"))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

const commands = sources
  .filter(({ path }) => path.startsWith("cli/"))
  .flatMap(({ text }) => [...text.matchAll(/\.command\("([\w-]+)/g)].map(([, name]) => name))
  // The names of these are not written in that form.
  .concat("serve", "worker", "web", "pin", "cancel");

/** One suite shares its id with the product. These are the product's uses of the word, and no others pass. */
const PRODUCT_NAME = [
  new RegExp(`(?<!--suite )medsafe (?:${commands.join("|")})\\b`, "g"),
  /new Command\("medsafe"\)/g,
  /\.medsafe"|"medsafe_"|urn:medsafe:|medsafe\.example\.org/g,
  /medsafe-(?:backup|postgres-|vocabulary-|\$\{)/g,
  /console\.error\(`medsafe: /g,
  /"user-agent"(?::|\] \?\?=) "medsafe"/g,
  /const USER = "medsafe"/g,
  /\bmedsafeConnection\b/g,
  /name: "medsafe_\w+"/g,
  /"\.medsafe-(?:unfinished|lock)"/g,
  /metadata(?:: \{ |\?\.)medsafe\b/g,
  /hooks\.example\.org\/medsafe/g,
];

/** The lines that have the id as a word, as a path's part, or at the start of a name such as `mhbCharts`. */
function mentions(id, text) {
  const word = new RegExp(`(?<![\\w-])${id}(?![a-z])`);
  return text.split("\n").filter((line) => word.test(PRODUCT_NAME.reduce((rest, use) => rest.replace(use, ""), line)));
}

it.each(suites.map(({ id }) => id))("names %s only in its own folder and the registry", (id) => {
  const outside = sources.filter(({ path }) => path !== REGISTRY && !path.startsWith(`lib/scoring/suites/${id}/`));
  expect(outside.length).toBeGreaterThan(500);
  expect(outside.flatMap(({ path, text }) => mentions(id, text).map((line) => `${path}: ${line.trim()}`))).toEqual([]);
});

it.each([
  'if (suite.id === "medsafe") return;',
  "WHERE r.suite = 'medsafe'",
  'import { CONDITION } from "@/lib/scoring/suites/medsafe/grade";',
  "const BY_SUITE = { medsafe: charts };",
  'const RUBRIC = "medsafe.safety";',
  'redirect("/boards/medsafe");',
  "return medsafeCharts(view);",
  'say("Try: medsafe run --suite medsafe");',
  'findDataset("medsafe-core");',
])("finds the suite in: %s", (line) => {
  expect(mentions("medsafe", line)).toEqual([line]);
});

it("does not take the command for the suite", () => {
  expect(mentions("medsafe", 'say("Start one with: medsafe worker");')).toEqual([]);
});

/** The lines that use the key as a string or a field. An example in help, such as 'KEY<=0.02', is neither. */
const reads = (key, text) => text.split("\n").filter((line) => new RegExp(`["'.]${key}(?![\\w<>])`).test(line));

it("reads no suite's metric by name outside the suites", () => {
  const keys = suites.flatMap((suite) => suite.metrics(suite.options.parse({})).map(({ key }) => key));
  // One-word keys, such as "score", are ordinary words too.
  const particular = [...new Set(keys)].filter((key) => key.includes("_"));
  const general = sources.filter(({ path }) => !/^lib\/scoring\/suites\/\w+\//.test(path));
  expect(particular).toContain("dangerous_failure_rate");
  expect(reads("right_rate", 'figures.right_rate\nkey === "right_rate"\n"right_rate>=0.5"')).toHaveLength(2);
  const found = general.flatMap(({ path, text }) =>
    particular.flatMap((key) => reads(key, text).map((line) => `${path}: ${line.trim()}`)),
  );
  expect(found).toEqual([]);
});

it("names its own metrics and facet in a suite's `danger`", () => {
  const declaring = suites.filter(({ danger }) => danger);
  expect(declaring).not.toEqual([]);
  for (const { danger, metrics, options, facets } of declaring) {
    const byKey = new Map(metrics(options.parse({})).map((metric) => [metric.key, metric]));
    expect(byKey.has(danger.metric)).toBe(true);
    expect(byKey.get(danger.highRiskMetric).highRisk).toBe(true);
    expect(facets.find(({ key }) => key === danger.riskFacet).values).toHaveProperty("high");
  }
});

it("finds a preset for every model that a suite's original reports", () => {
  const labels = presets.map(({ label }) => label);
  const reported = suites.flatMap(({ reportedModels = [] }) => reportedModels);
  expect(reported.length).toBeGreaterThan(20);
  expect(reported.filter((label) => !labels.includes(label))).toEqual([]);
});
