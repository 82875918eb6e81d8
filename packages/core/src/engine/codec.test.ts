import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import * as z from "zod";
import { entrySchema as releasedSchema } from "../../fixtures/entries-0.1.0.js";
import { decodeEntry, encodeEntry } from "./codec.js";
import { entrySchema } from "./machine.js";
import { CHAT_COMMANDS } from "./tables.js";

/** Values of a JSON Schema: the smallest first, and then one for each field and each choice. */
function samples(schema) {
  if ("const" in schema) return [schema.const];
  if (schema.enum) return schema.enum;
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return choices.flatMap(samples);
  if (schema.type === "array") return [[], ...samples(schema.items ?? {}).map((item) => [item])];
  if (schema.type === "boolean") return [true, false];
  if (schema.type === "number" || schema.type === "integer") return [1];
  if (schema.type !== "object") return [schema.type === "null" ? null : "text"];
  const { properties = {}, required = [] } = schema;
  const smallest = Object.fromEntries(required.map((key) => [key, samples(properties[key])[0]]));
  const varied = Object.entries(properties).flatMap(([key, field]) =>
    samples(field).map((value) => ({ ...smallest, [key]: value })),
  );
  return [smallest, ...varied];
}

// The schema takes any name for a command, but only those of the table are ever journalled.
const withRealNames = (entry) =>
  entry.type === "command"
    ? CHAT_COMMANDS.map(({ name }) => ({ ...entry, command: { ...entry.command, name } }))
    : [entry];

const stored = samples(z.toJSONSchema(entrySchema, { io: "input", unrepresentable: "any" }))
  .flatMap(withRealNames)
  .map((entry) => JSON.parse(encodeEntry(entry)));

const show = (entry) => JSON.stringify(entry);

function isReadWhole({ v: _, ...entry }) {
  const { data } = releasedSchema.safeParse(entry);
  return isDeepStrictEqual(data, entry);
}

test("0.1.0 reads every entry that is stamped format 1, and drops no field", () => {
  const stamped = stored.filter(({ v }) => v === 1);
  expect(new Set(stamped.map(({ type }) => type)).size).toBe(releasedSchema.options.length);
  expect(stamped.filter((entry) => !isReadWhole(entry)).map(show)).toEqual([]);
});

test("no entry has a later format than it needs", () => {
  expect(stored.filter((entry) => entry.v > 1 && isReadWhole(entry)).map(show)).toEqual([]);
});

test("an entry of a later release is refused with the remedy", () => {
  expect(() => decodeEntry(1, '{"v":99,"type":"finalized","at":1}')).toThrow(/Upgrade/);
});

// Bots wrote these in journal format 2. Never change them: a later format gets a file of its own.
test("stored entries of format 2 are read whole", () => {
  const file = new URL("../../fixtures/entries-format-2.jsonl", import.meta.url);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  expect(lines.length).toBeGreaterThan(40);
  for (const line of lines) {
    const { v: _, ...entry } = JSON.parse(line);
    expect(decodeEntry(7, line)).toEqual({ ...entry, seq: 7 });
  }
});
