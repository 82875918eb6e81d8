import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyOf } from "./terminal-files.js";

const row = (type, uuid, parentUuid, text, sessionId = "old") =>
  JSON.stringify({ type, uuid, parentUuid, sessionId, message: { role: type, content: text } });
const rowsOf = (sessionId) => [
  row("user", "a", null, "Fix the café", sessionId),
  row("assistant", "b", "a", [{ type: "text", text: "Fixed." }], sessionId),
];
const [ASKED, ANSWERED] = rowsOf();

function copy(content) {
  const dir = mkdtempSync(join(tmpdir(), "adopt-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(dir, "session.jsonl"), content);
  return copyOf(join(dir, "session.jsonl"), "new");
}

test.each([
  ["with a BOM, CRLF and empty lines", `\ufeff${ASKED}\r\n \r\n${ANSWERED}\r\n\r\n`],
  ["in UTF-16", Buffer.from(`\ufeff${ASKED}\n${ANSWERED}`, "utf16le")],
  ["joined from two files that each have a BOM", `\ufeff${ASKED}\n\ufeff${ANSWERED}\n`],
])("a session is copied whole %s", async (_, content) => {
  expect(await copy(content)).toBe(`${rowsOf("new").join("\n")}\n`);
});

test.each([
  ["a torn row", `${ASKED}\n\n{"type":"user","secret\n${ANSWERED}\n`, 3],
  ["a cut end", `${ASKED}\n${ANSWERED.slice(0, -9)}`, 2],
  ["a value that is no row", `${ASKED}\n"secret"\n${ANSWERED}\n`, 2],
])("%s is refused by its line's number, and is not quoted", async (_, content, line) => {
  const { message } = await copy(content).catch((error) => error);
  expect(message).toMatch(new RegExp(`^Line ${line} of .* Repair or delete`));
  expect(message).not.toContain("secret");
});

test.each(["", "Some notes", `[${ASKED}]`])("%j is no session", async (content) => {
  await expect(copy(content)).rejects.toThrow("has no talk of a claude session");
});
