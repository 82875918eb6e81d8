import { expect, onTestFinished, test } from "vitest";
import { MAIN } from "../../rig.js";
import { createScope } from "../scope.js";
import type { Bench } from "../section.js";
import { firstRequest, toolOnly } from "./requests.js";

// These figures are counts and not times, so they hold on any machine.

function bench(): Bench {
  const scope = createScope();
  onTestFinished(scope.close);
  return { scope, main: MAIN, size: (_, quick) => quick };
}

test("the first request is under 5 KB, and the floor has the same prompt and tools", async () => {
  const [{ value, floor }] = await firstRequest(bench());
  expect(value).toBeLessThanOrEqual(5);
  expect(value - floor.value).toBeGreaterThan(0);
  expect(value - floor.value).toBeLessThan(0.5);
});

test("a tool-only answer takes one model call, as it does on the bare CLI", async () => {
  expect(await toolOnly(bench())).toMatchObject([{ value: 1, floor: { value: 1 } }]);
});
