import { expect, test } from "vitest";
import * as z from "zod";
import { FEATURES } from "../machine.js";
import { eraseEntry } from "../tables.js";

const SEQ = 7;
const ID = "id";

/** Fields with these names hold an id, a digest or a name from the settings, in any entry. */
const IDS =
  /(^|\.)(id|ids|key|digest|approval|replyTo|ping|album|authorId|speakerId|sender|senders|instance|machine|account|runner|agent|profile|sessionId|conversation|person|platform|schedule|hook|hooks|tool|timeZone)(\[\])?$/;

/** The other fields that an erasure leaves, and why nobody's words are in them. */
const KEPT = {
  "Turnkeeper's own words":
    /^(run-started\.(fresh|facts)|(run|compaction)-ended\.(usage\.model|bound\.activation)|(nudged|turn-ended|handled|approval-settled)\.reason|told\.about|undo-(offered|answered)\.(offer|choice)|command\.command\.name)$/,
  "what the software calls a session and its machine":
    /^session-(ended\.kept|resumed)\.(bindings\[\]\.\w+|usage\.model)$|^desk-requested\.host$|^reply\.quotes\[\]$/,
  "more ids":
    /^(erased|deleted)\.files\[\]$|^(erasure-assigned\.unreadable|restore-confirmed\.except|wait-announced\.people|command\.command\.roles)\[\]$|^pairing-\w+\.(code|claim)$/,
  "the platform's reason for a failed send": /^(send-deferred|part-ended)\.reason$/,
  "a setting that is in force":
    /^(model-set\.model|effort-set\.level|rule-(added|revoked)\.(rule|host)|scheduled\.(cron|everySetting))$/,
};

/** Every value of a schema that differs in a union's or an enum's choice. Each text names its field. */
function samples(schema, path) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice) => samples(choice, path));
  if (schema.enum) return schema.enum;
  if ("const" in schema) return [schema.const];
  if (schema.type === "string") return [IDS.test(path) ? ID : `<${path}>`];
  if (schema.type === "array") return samples(schema.items, `${path}[]`).map((item) => [item]);
  if (schema.type === "boolean") return [true];
  if (schema.type === "number" || schema.type === "integer") return [SEQ];
  if (!schema.properties) return [`<${path}>`];
  const fields = Object.entries(schema.properties).map(([name, field]) => [
    name,
    samples(field, `${path}.${name}`),
  ]);
  const count = Math.max(1, ...fields.map(([, values]) => values.length));
  return Array.from({ length: count }, (_, index) =>
    Object.fromEntries(fields.map(([name, values]) => [name, values[index % values.length]])),
  );
}

const TYPES = Object.values(FEATURES).flatMap((feature) => feature.entries ?? []);
const entriesOf = (name) =>
  samples(
    z.toJSONSchema(TYPES.find(({ type }) => type === name).schema, {
      io: "input",
      unrepresentable: "any",
    }),
    name,
  ).map((entry) => ({ ...entry, seq: SEQ }));
const wordsIn = (entry) =>
  [...JSON.stringify(entry).matchAll(/<([^>]+)>/g)].map(([, path]) => path);
const wordsLeft = (entries, target) => [
  ...new Set(
    entries
      .flatMap((entry) => wordsIn(eraseEntry(entry, target)))
      .filter((path) => !Object.values(KEPT).some((kept) => kept.test(path))),
  ),
];

const PERSON = { person: ID, notices: true };
const MESSAGE = { messages: new Set([ID, SEQ]) };
const isPeoples = (entry) => entry.role !== "assistant";

test.each(TYPES.map(({ type }) => type))("no words are left in a %s entry", (type) => {
  // The bot's own speech goes with a deletion, and imported lines with the operator's word.
  const target = ["reply", "said", "post"].includes(type)
    ? MESSAGE
    : { ...PERSON, confirmed: new Set(type === "imported" ? [SEQ] : []) };
  expect(wordsLeft(entriesOf(type).filter(isPeoples), target)).toEqual([]);
});

test.each(["message", "edited", "transcribed", "command", "rendered", "hook-ran"])(
  "a deleted message leaves no words in a %s entry",
  (type) => expect(wordsLeft(entriesOf(type), MESSAGE)).toEqual([]),
);

test("erasing a person takes notices, questions and status posts, and leaves the bot's speech", () => {
  const kept = entriesOf("reply").filter((reply) => wordsLeft([reply], PERSON).length > 0);
  expect(kept.map(({ source }) => source)).toEqual(["tool", "text", "post", "preview"]);
});

test.each([
  ["another person", { person: "other", confirmed: new Set([SEQ + 1]) }],
  ["an empty target", {}],
])("%s changes no entry", (_, target) => {
  // A line from the desk has no author, and goes with any person.
  const types = TYPES.filter(({ type }) => !(target.person && type === "desk-said"));
  for (const entry of types.flatMap(({ type }) => entriesOf(type)))
    expect(eraseEntry(entry, target)).toBe(entry);
});

test("an erased entry can still be read", () => {
  for (const { type, schema } of TYPES)
    for (const entry of entriesOf(type).filter((it) => schema.safeParse(it).success))
      expect(schema.safeParse(eraseEntry(entry, { ...PERSON, ...MESSAGE })).error).toBeUndefined();
});
