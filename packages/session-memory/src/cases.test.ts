import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
// The expected readings are model-labelled.
import cases from "./fixtures/transcripts.json" with { type: "json" };
import fromTheField from "./fixtures/transcripts-from-the-field.json" with { type: "json" };
import { readAllMessages, readRecentMessages } from "./index.js";

const dir = await mkdtemp(join(tmpdir(), "cases-"));
afterAll(() => rm(dir, { recursive: true }));

test.each([...cases, ...fromTheField])("$name", async ({ jsonl, expected }) => {
  const file = join(dir, "case.jsonl");
  await writeFile(file, jsonl);
  const all = [];
  for await (const message of readAllMessages(file)) all.push(message);
  expect(all.map(({ role, text }) => ({ role, text }))).toEqual(expected);
  expect(await readRecentMessages(file, 2)).toEqual(all.slice(-2));
});
