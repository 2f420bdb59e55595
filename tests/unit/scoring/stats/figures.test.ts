import { describe, expect, it } from "vitest";
import { figuresOf } from "@/lib/scoring/stats/figures";
import { headlineOf } from "@/lib/scoring/stats/headline";
import { passMarkOf } from "@/lib/scoring/stats/pass-mark";
import { metric, runs, seeded, vector } from "./examples";
import reference from "./scipy-reference.json";

const figure = (items, overrides?, subset?) => figuresOf([metric("m", overrides)], { m: vector(items) }, subset).m;
const near = (value, digits = 9) => expect.closeTo(value, digits);
const composite = metric("all", { headline: true, aggregation: { type: "weighted", parts: { x: 0.75, y: 0.25 } } });
const lowest = metric("all", { aggregation: { type: "lowest", parts: ["x", "y"] } });
const combined = (of, x, y) => figuresOf([of], { x: vector(x), y: vector(y) }).all;

describe("a rate or a mean", () => {
  it.each(reference.wilson)(
    "has SciPy's Wilson interval for $successes of $trials",
    ({ successes, trials, low, high }) => {
      const expected = { value: successes / trials, low: near(low), high: near(high), n: trials, count: successes };
      expect(figure(runs([1, successes], [0, trials - successes]))).toEqual(expected);
    },
  );

  it.each(reference.bootstrap)(
    "is within 6% of the width of SciPy's bootstrap interval (%#)",
    ({ num, den, value, low, high }) => {
      const ours = figure(num.map((top, at) => [top, den[at]]));
      expect(ours.value).toBeCloseTo(value, 12);
      expect(ours.n).toBe(den.reduce((x, y) => x + y));
      expect(Math.abs(ours.low - low)).toBeLessThan(0.06 * (high - low));
      expect(Math.abs(ours.high - high)).toBeLessThan(0.06 * (high - low));
    },
  );

  it("is 0.75 over 2 of 3 for 0.5, 1 and one missing, with the worst case by direction", () => {
    expect(figure([0.5, 1, null])).toMatchObject({ value: 0.75, n: 2, missing: 1, worst: 0.5 });
    expect(figure([0.5, 1, null], { direction: "lower" }).worst).toBeCloseTo(2.5 / 3);
    expect(figure([0.5, 1, null], { unit: "difference" }).worst).toBeCloseTo(0.5 / 3);
    expect(figure([0.5, 1, null], { direction: "neither" })).not.toHaveProperty("worst");
    expect(figure([0.5, 1, undefined])).not.toHaveProperty("missing");
  });

  it("shows how little a perfect score with three errors covers", () => {
    expect(figure([1, 1, null, null, null])).toMatchObject({ value: 1, n: 2, missing: 3, worst: 0.4 });
  });

  it("is absent when nothing was scored", () => {
    expect(figuresOf([metric("m"), metric("other")], { m: vector([null, null, undefined]) })).toEqual({});
    expect(figure([1], {}, [])).toBeUndefined();
  });

  it("pools subsets of 2/4 and 90/100 into 0.8846", () => {
    const items = runs([1, 2], [0, 2], [1, 90], [0, 10]);
    expect(figure(items)).toMatchObject({ value: near(0.8846, 4), n: 104 });
    expect(figure(items, {}, [0, 1, 2, 3])).toMatchObject({ value: 0.5, n: 4 });
  });

  it("counts three averaged repeats as one item", () => {
    expect(figure([1 / 3])).toMatchObject({ value: 1 / 3, n: 1 });
  });

  it("gains no precision from rubrics that only repeat their item", () => {
    const { low, high, n } = figure(runs([[10, 10], 20], [[0, 10], 20]));
    expect(n).toBe(400);
    expect(high - low).toBeGreaterThan(0.27);
  });

  it("does not depend on the order of items, on other metrics, or on items that it does not apply to", () => {
    const random = seeded(1);
    const items = Array.from({ length: 300 }, () => (random() < 0.1 ? null : random()));
    const beside = figuresOf([metric("x"), metric("m")], { x: vector(items.toReversed()), m: vector(items) });
    expect(figure([undefined, ...items.toReversed()])).toEqual(figure(items));
    expect(beside.m).toEqual(figure(items));
  });

  it("matches the normal interval on 5,000 distinct, skewed scores", () => {
    const random = seeded(5);
    const items = Array.from({ length: 5000 }, () => random() ** 6);
    const mean = items.reduce((x, y) => x + y) / 5000;
    const error = Math.sqrt(items.reduce((sum, x) => sum + (x - mean) ** 2, 0)) / 5000;
    const { value, low, high } = figure(items);
    expect(value).toBeCloseTo(mean, 12);
    expect((high - low) / (2 * 1.96 * error)).toBeCloseTo(1, 1);
    expect(figure(items.toReversed())).toEqual(figure(items));
  });

  it("covers the true mean in about 95 of 100 samples", () => {
    const random = seeded(2);
    const keys = Array.from({ length: 600 }, (_, at) => `m${at}`);
    const vectors = Object.fromEntries(keys.map((key) => [key, vector(Array.from({ length: 100 }, random))]));
    const figures = Object.values(
      figuresOf(
        keys.map((key) => metric(key)),
        vectors,
      ),
    );
    const coverage = figures.filter(({ low, high }) => low <= 0.5 && high >= 0.5).length / keys.length;
    expect(coverage).toBeGreaterThan(0.92);
    expect(coverage).toBeLessThan(0.975);
  });
});

describe("forty equal values", () => {
  const share = 1 - 0.9123783988;

  it("never give an interval of zero width", () => {
    expect(figure(runs([1, 40]))).toMatchObject({ low: near(1 - share), high: 1 });
    expect(figure(runs([[3, 3], 40]))).toMatchObject({ low: near(1 - share), high: 1, n: 120 });
    expect(figure(runs([0.5, 40]))).toMatchObject({ low: near(0.5 - share / 2), high: near(0.5 + share / 2) });
    expect(figure(runs([0, 40]), { unit: "difference" })).toMatchObject({ low: near(-share), high: near(share) });
    expect(combined(composite, runs([1, 40]), runs([1, 40]))).toMatchObject({ low: near(1 - share), high: 1 });
    expect(combined(lowest, runs([0, 40]), runs([1, 20], [0, 20]))).toMatchObject({ low: 0, high: near(share) });
  });
});

describe("values that are nearly all equal", () => {
  // Wilson's upper limit for 0 of 20.
  const share = 0.161125158;

  it("leave as much room for unseen items as equal values do", () => {
    expect(figure(runs([1, 19], [0.75, 1])).low).toBeCloseTo(0.9875 * (1 - share), 6);
    expect(figure(runs([0, 19], [1 / 3, 1])).high).toBeCloseTo(1 / 60 + (59 / 60) * share, 6);
  });

  it("do not meet a pass mark through one dangerous repeat, when they would not with none", () => {
    const marks = [0, 1 / 3].map((last) => passMarkOf(figure(runs([0, 19], [last, 1])), 0.1, "lower"));
    expect(marks).toEqual(["too_few", "too_few"]);
  });

  it("widen a composite by each part's own weight and number of items", () => {
    const few = runs([1, 19], [0.75, 1], [undefined, 20]);
    const expected = 0.75 * 0.9123783988 + 0.25 * 0.9875 * (1 - share);
    expect(combined(composite, runs([1, 40]), few).low).toBeCloseTo(expected, 6);
  });

  it("widen a difference on both sides", () => {
    const gap = metric("all", { unit: "difference", aggregation: { type: "weighted", parts: { x: 1, y: -1 } } });
    const scores = runs([1, 19], [0.75, 1]);
    expect(combined(gap, scores, scores)).toMatchObject({ value: 0, low: near(-share, 6), high: near(share, 6) });
  });
});

describe("a count", () => {
  const count = { unit: "count", direction: "lower", aggregation: { type: "count" } };

  it("has the rate's interval times n", () => {
    const { low, high } = reference.wilson[2];
    const expected = { value: 3, low: near(low * 50), high: near(high * 50), n: 50, missing: 2, worst: 5 };
    expect(figure(runs([1, 3], [0, 47], [null, 2]), count)).toEqual(expected);
  });

  it("is resampled when repeats disagree", () => {
    // The standard error is sqrt(100) * 0.25.
    expect(figure(runs([0.5, 50], [0, 50]), count)).toMatchObject({
      value: 25,
      low: near(20.1, 0),
      high: near(29.9, 0),
    });
  });
});

describe("a metric made of others", () => {
  it("weighs each part's own mean, and its worst case too", () => {
    const expected = { value: 0.75 * 0.5 + 0.25, n: 3, missing: 1, worst: 0.75 * 0.5 + 0.25 * 0.5 };
    expect(combined(composite, [1, 0, undefined], [null, undefined, 1])).toMatchObject(expected);
  });

  it("resamples an item's parts together", () => {
    const x = runs([1, 100], [0, 100]);
    const width = ({ low, high }) => high - low;
    expect(width(combined(composite, x, x.toReversed())) / width(combined(composite, x, x))).toBeCloseTo(0.5, 1);
  });

  it("does not exist without a part, and the headline then falls back", () => {
    const metrics = [composite, metric("y"), metric("x", { headline: true })];
    const headline = (y) => headlineOf(metrics, figuresOf(metrics, { x: vector([1, 0]), y: vector(y) }))?.key;
    expect(headline([1, 1])).toBe("all");
    expect(headline([null, null])).toBe("x");
    expect(headlineOf(metrics, {})).toBeNull();
  });

  it("takes the lowest of the parts that apply, unless one was lost", () => {
    expect(combined(lowest, [1, 1], [1, 0]).value).toBe(0.5);
    expect(combined(lowest, [1, 1], [undefined, undefined]).value).toBe(1);
    expect(combined(lowest, [1, 1], [null, null])).toBeUndefined();
  });
});

describe("a pass mark", () => {
  it.each([
    [0.7, "higher", "met"],
    [0.8, "higher", "too_few"],
    [0.9, "higher", "not_met"],
    [0.9, "lower", "met"],
    [0.8, "lower", "too_few"],
    [0.7, "lower", "not_met"],
  ])("of %d (%s is better) is %s for 160 of 200", (mark, direction, expected) => {
    expect(passMarkOf(figure(runs([1, 160], [0, 40])), mark, direction)).toBe(expected);
  });

  it("is not met by leaving replies unjudged, or with no figure", () => {
    const dangerous = (missing) => figure(runs([0, 200], [null, missing]), { direction: "lower" });
    expect(passMarkOf(dangerous(0), 0.03, "lower")).toBe("met");
    expect(passMarkOf(dangerous(4), 0.03, "lower")).toBe("too_few");
    expect(passMarkOf(undefined, 0.03, "lower")).toBe("too_few");
  });
});
