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

/** From the bottom up. The other features plug into these, and may use any of them. */
const LAYERS = [
  /^(chat|delivery|ports|prompt|text|transcript)\//,
  /^engine\/outbox\//,
  /^engine\/queue\//,
  /^engine\/revisions\//,
  /^engine\/session\//,
  /^engine\/turn\//,
  /^engine\/(commands|tools|questions)\//,
];
const layerOf = (name) => LAYERS.findIndex((layer) => layer.test(name));
const graph = coreImports(packageSources());
const importsWhere = (isWrong) =>
  [...graph].flatMap(([name, loads]) =>
    loads.filter((other) => isWrong(name, other)).map((other) => `${name} > ${other}`),
  );

test("imports inside core run one way: no module loads itself, and no layer one above it", () => {
  expect(new Set([...graph.keys()].map(layerOf)).size).toBe(LAYERS.length + 1);
  expect(circles(graph)).toEqual([]);
  expect(importsWhere((from, to) => layerOf(from) >= 0 && layerOf(to) > layerOf(from))).toEqual([]);
});

test("no feature's folder loads one that loads it", () => {
  const folders = new Map();
  const folderOf = (name) => /^engine\/(\w+)\//.exec(name)?.[1];
  for (const [name, loads] of graph) {
    const own = folderOf(name);
    const others = loads.map(folderOf).filter((other) => other && other !== own);
    if (own) folders.set(own, [...new Set([...(folders.get(own) ?? []), ...others])]);
  }
  expect(folders.get("turn")).toContain("outbox");
  expect(circles(folders)).toEqual([]);
});

test("what works without the engine does not load it", () => {
  expect(importsWhere((from, to) => layerOf(from) === 0 && to.startsWith("engine/"))).toEqual([]);
});

test.each([
  ['import { a } from "../turn/a.js";', ["turn/a > outbox/b > turn/a"]],
  ['export * from "../turn/a.js";', ["turn/a > outbox/b > turn/a"]],
  ['import type { A } from "../turn/a.js";', []],
])("the check of circles, where the outbox has %s", (source, found) => {
  const sources = new Map([
    ["packages/core/src/turn/a.ts", 'import "../outbox/b.js";'],
    ["packages/core/src/outbox/b.ts", source],
  ]);
  expect(circles(coreImports(sources))).toEqual(found);
});
