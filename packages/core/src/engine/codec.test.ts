import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeEntry, encodeEntry } from "./codec.js";

test("every entry is written in the one current format, without its seq", () => {
  const entry = { type: "finalized", at: 1, seq: 4 };
  expect(JSON.parse(encodeEntry(entry))).toEqual({ v: 3, type: "finalized", at: 1 });
  expect(decodeEntry(4, encodeEntry(entry))).toEqual(entry);
});

test("an approval of format 1 is read as a question of that kind", () => {
  const stored = {
    v: 1,
    type: "approval-asked",
    at: 1,
    approval: "2.0",
    tool: "Bash",
    expiresAt: 9,
  };
  expect(decodeEntry(3, JSON.stringify(stored)).form).toEqual({ kind: "approval", digest: "" });
});

test("an entry of a later release is refused with the remedy", () => {
  expect(() => decodeEntry(1, '{"v":99,"type":"finalized","at":1}')).toThrow(/Upgrade/);
});

/** The fields that the upgrade sets in a stored entry. It changes no other. */
function setBy({ type, ids, seqs, retryAt }) {
  if (type === "approval-asked") return { keepsPost: true };
  if (type === "erased") return { names: undefined };
  if (type === "deleted") return { shown: { heard: seqs, said: seqs }, files: ids };
  return type === "erasure-ended" && !retryAt ? { endedSessions: true } : {};
}

// Bots wrote these in journal format 2. Never change them: a later format gets a file of its own.
test("stored entries of format 2 are read whole", () => {
  const file = new URL("../../fixtures/entries-format-2.jsonl", import.meta.url);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  expect(lines.length).toBeGreaterThan(40);
  for (const line of lines) {
    const { v: _, ...entry } = JSON.parse(line);
    expect(decodeEntry(7, line)).toEqual({ ...entry, ...setBy(entry), seq: 7 });
  }
});
