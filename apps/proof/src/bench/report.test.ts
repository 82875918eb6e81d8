import { expect, test } from "vitest";
import { judge, toMarkdown } from "./report.js";
import { interleave, percentile } from "./sampling.js";
import type { Guard, Row } from "./section.js";

const row = (value: number, floor: number | undefined, guard?: Guard): Row => ({
  figure: "A turn",
  unit: "ms",
  value,
  ...(floor !== undefined && { floor: { name: "bare", value: floor } }),
  ...(guard && { guard }),
});

test.each<[number, number | undefined, Guard | undefined, boolean | undefined]>([
  [30, 20, { of: "ratio", is: "≤", limit: 1.5 }, true],
  [30.01, 20, { of: "ratio", is: "≤", limit: 1.5 }, false],
  [1, undefined, { of: "ratio", is: "≤", limit: 1.5 }, false],
  [499, 1, { of: "value", is: "≥", limit: 500 }, false],
  [30, 20, undefined, undefined],
])("%s beside a floor of %s, held to %j, is met: %s", (value, floor, guard, met) => {
  expect(judge("warm", row(value, floor, guard)).met).toBe(met);
});

test("the report shows a missed guard and a section that failed", () => {
  const machine = { cpu: "CPU", cores: 2, memoryGb: 8, system: "OS", fsyncMs: 1, load: 0 };
  const text = toMarkdown({
    command: "pnpm bench",
    quick: false,
    seconds: 1,
    machine: { ...machine, versions: {} },
    results: [judge("warm", row(32.5, 20, { of: "ratio", is: "≤", limit: 1.5 }))],
    missing: [{ section: "burst", outcome: "failed", reason: "no answer" }],
  });
  expect(text).toContain("| A turn | 32.5 ms | 20 ms (bare) | 1.63× | ≤ 1.5× | **no** |");
  expect(text).toContain("Section `burst` failed: no answer");
});

test("percentiles sort by number and interpolate", () => {
  expect([0, 50, 100].map((percent) => percentile([100, 9, 20, 30], percent))).toEqual([
    9, 25, 100,
  ]);
  expect(() => percentile([], 50)).toThrow("no samples");
});

test("contenders take turns to go first, and the warm-up is dropped", async () => {
  let clock = 0;
  const tick = async () => ++clock;
  const samples = await interleave({ a: tick, b: tick }, { warmUp: 1, rounds: 2, restMs: 0 });
  expect(samples).toEqual({ a: [4, 5], b: [3, 6] });
});
