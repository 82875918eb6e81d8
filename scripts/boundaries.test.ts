import { expect, test } from "vitest";
import { circles, coreImports, packageSources, violations } from "./boundaries.js";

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

const graph = coreImports(packageSources());
const importsWhere = (isWrong) =>
  [...graph].flatMap(([name, imported]) =>
    imported.filter((other) => isWrong(name, other)).map((other) => `${name} > ${other}`),
  );

test("no module of core imports itself, not even for a type", () => {
  expect(graph.get("engine/machine")).toContain("engine/turn/index");
  expect(circles(graph)).toEqual([]);
});

test("the kernel knows no feature", () => {
  const isKernel = (name) => name.startsWith("engine/kernel/");
  expect([...graph.keys()].some(isKernel)).toBe(true);
  expect(
    importsWhere((from, to) => isKernel(from) && to.startsWith("engine/") && !isKernel(to)),
  ).toEqual([]);
});

test("what works without the engine does not import it", () => {
  const isOutside = (name) => name.includes("/") && !name.startsWith("engine/");
  expect(importsWhere((from, to) => isOutside(from) && to.startsWith("engine/"))).toEqual([]);
});

test.each([
  ['import { a } from "../turn/a.js";', ["turn/a > outbox/b > turn/a"]],
  ['export * from "../turn/a.js";', ["turn/a > outbox/b > turn/a"]],
  ['import type { A } from "../turn/a.js";', ["turn/a > outbox/b > turn/a"]],
  ['import { c } from "../queue/c.js";', []],
])("the check of circles, where the outbox has %s", (source, found) => {
  const sources = new Map([
    ["packages/core/src/turn/a.ts", 'import "../outbox/b.js";'],
    ["packages/core/src/outbox/b.ts", source],
  ]);
  expect(circles(coreImports(sources))).toEqual(found);
});
