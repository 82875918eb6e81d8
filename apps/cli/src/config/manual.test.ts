// Holds the tables of docs/configuration.md against the schemas.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod";
import { PLATFORMS } from "../channels/table.js";
import { configSchema } from "./schema.js";

const PAGE = readFileSync(new URL("../../../../docs/configuration.md", import.meta.url), "utf8");
const codeIn = (text) => Array.from(text.matchAll(/`([^`]+)`/g), ([, code]) => code);

/** Each key under a schema as its path, with its default. A map's keys are NAME, and a platform is CHANNEL. */
function keysOf(schema, path = []) {
  const inner = [...(schema.anyOf ?? schema.oneOf ?? []), ...(schema.items ? [schema.items] : [])];
  const { properties = {}, additionalProperties: named } = schema;
  return [
    ...inner.flatMap((it) => keysOf(it, path)),
    ...(named ? keysOf(named, [...path, "NAME"]) : []),
    ...Object.entries(properties).flatMap(([name, value]) => {
      const key = [...path, path.length === 0 && PLATFORMS.includes(name) ? "CHANNEL" : name];
      return [{ key: key.join("."), initial: value.default }, ...keysOf(value, key)];
    }),
  ];
}

const KEYS = keysOf(z.toJSONSchema(configSchema, { io: "input", unrepresentable: "any" }));

/** A table's first heading is "Key", or names the section that its keys are in. */
const ROWS = PAGE.match(/^\| Key\b.*\n(\|.*\n)+/gm).flatMap((table) => {
  const [headings, , ...rows] = table
    .trim()
    .split("\n")
    .map((row) => row.split("|").slice(1));
  const section = codeIn(headings[0]);
  return rows.flatMap((cells) =>
    codeIn(cells[0]).map((name) => ({
      key: [...section, name].join("."),
      initial: headings[1].trim() === "Default" ? cells[1].trim() : undefined,
      mentions: codeIn(cells.at(-2)).join(" ").split(/\W+/),
    })),
  );
});

const DEPEND_ON_THE_MACHINE = ["claude.maxProcesses", "claude.maxStarting"];

const isUnder = (key, parent) => key.startsWith(`${parent}.`);

test("every key in the manual's tables exists, with the default that they give", () => {
  expect(ROWS.filter((row) => !KEYS.some(({ key }) => key === row.key))).toEqual([]);
  for (const { key, initial } of KEYS.filter((it) => !DEPEND_ON_THE_MACHINE.includes(it.key))) {
    const given = ROWS.find((row) => row.key === key)?.initial;
    if (
      given !== undefined &&
      initial !== "" &&
      ["string", "number", "boolean"].includes(typeof initial)
    )
      expect(`${key}: ${given}`).toBe(`${key}: \`${JSON.stringify(initial)}\``);
  }
});

test("every key has a row, or is named in the row of its section", () => {
  const isShown = (key) =>
    ROWS.some(
      (row) =>
        row.key === key ||
        isUnder(row.key, key) ||
        (isUnder(key, row.key) && row.mentions.includes(key.split(".").at(-1))),
    );
  const keys = new Set(KEYS.map(({ key }) => key).filter((key) => !isUnder(key, "notices")));
  expect([...keys].filter((key) => !isShown(key))).toEqual([]);
});

test("the manual names exactly the notices that there are", () => {
  const table = PAGE.slice(PAGE.indexOf("## Notices")).match(/^\|.*/gm).join("\n");
  const notices = KEYS.filter(({ key }) => isUnder(key, "notices")).map(
    ({ key }) => key.split(".")[1],
  );
  expect(
    codeIn(table)
      .filter((code) => /^\w+$/.test(code))
      .toSorted(),
  ).toEqual(notices.toSorted());
});
