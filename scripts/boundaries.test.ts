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

test("imports inside core run one way, and what works without the engine does not load it", () => {
  const graph = coreImports(packageSources());
  expect(circles(graph)).toEqual([]);
  expect(graph.get("engine/machine")).toContain("engine/turn");
  for (const part of ["chat", "delivery", "ports", "prompt", "text", "transcript"])
    expect([...graph.get(part)].join(), part).not.toContain("engine/");
});

test.each([
  ['import { a } from "../turn/a.js";', ["engine/turn > engine/outbox > engine/turn"]],
  ['export * from "../turn/other.js";', ["engine/turn > engine/outbox > engine/turn"]],
  ['import type { A } from "../turn/a.js";', []],
])("the check of circles, where the outbox has %s", (source, found) => {
  const sources = new Map([
    ["packages/core/src/engine/turn/a.ts", 'import "../outbox/b.js"; import "./other.js";'],
    ["packages/core/src/engine/outbox/b.ts", source],
  ]);
  expect(circles(coreImports(sources))).toEqual(found);
});
