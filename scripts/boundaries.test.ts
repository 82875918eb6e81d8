import { expect, test } from "vitest";
import { packageSources, violations } from "./boundaries.js";

test("core is pure, and adapters do not import each other", () => {
  const sources = packageSources();
  expect([...sources.keys()]).toContain("packages/core/src/index.ts");
  expect([...sources].flatMap(([file, source]) => violations(file, source))).toEqual([]);
});

test.each([
  ["core", 'import { readFile } from "node:fs";'],
  ["core", 'await import("fs");'],
  ["core", 'export * from "@turnkeeper/sqlite";'],
  ["core", "Date.now();"],
  ["core", "new Date();"],
  ["core", "Math.random();"],
  ["core", "process.env.HOME;"],
  ["core", "setTimeout(f, 1);"],
  ["telegram", 'import type { X } from "@turnkeeper/discord";'],
  ["telegram", 'import "../../discord/src/index.js";'],
])("the check catches %s doing %s", (name, source) => {
  expect(violations(`packages/${name}/src/a.ts`, source)).toHaveLength(1);
});
