import { expect, test } from "vitest";
import { exampleFaults, examplesOf, linkFaults, readPages } from "./docs.js";

const pages = readPages();

test("every example compiles against the built packages", () => {
  expect(pages.flatMap(examplesOf)).not.toEqual([]);
  expect(exampleFaults(pages).join("\n")).toBe("");
});

test("every relative link resolves", () => {
  expect(pages.flatMap(linkFaults).join("\n")).toBe("");
});

test("a faulty example is reported at its line of the page", () => {
  const text = [
    "````md",
    "```ts",
    "not code",
    "```",
    "````",
    "```ts",
    "const first = 1;",
    "```",
    "1. In a list:",
    "",
    "   ```ts",
    '   import { settleTurn } from "@turnkeeper/core";',
    '   import * as hidden from "@turnkeeper/core/internal";',
    "   settleTurn();",
    "   first;",
    "   ```",
  ].join("\n");
  const faults = exampleFaults([{ path: "a.md", text }]).map((fault) => fault.split(": ")[0]);
  expect(faults).toEqual(["a.md:13 TS2307", "a.md:14 TS2554", "a.md:15 TS2304"]);
});

test("a broken link is reported at its line of the page", () => {
  const text = [
    "# The `run` command",
    "[a](../LICENSE) [b](#the-run-command) [c](https://example.com/none) `[d](code.md)`",
    "![e](none.png)",
    "[f](#no-heading)",
    '<img src="none.svg">',
  ].join("\n");
  const faults = linkFaults({ path: "docs/a.md", text }).map((fault) => fault.split(" ")[0]);
  expect(faults).toEqual(["docs/a.md:3", "docs/a.md:4", "docs/a.md:5"]);
});
