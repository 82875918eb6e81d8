import { expect, test } from "vitest";
import { visibleDraft, visibleText } from "./visible.js";

const SILENT = [
  "NO_REPLY",
  " no_reply. ",
  "**NO_REPLY**",
  "`NO_REPLY`",
  "NO\\_REPLY",
  '"NO_REPLY"',
  "NO_REPLY NO_REPLY",
  '{"action":"NO_REPLY"}',
  '{\n  "action": "NO_REPLY"\n}',
  '```json\n{"action":"NO_REPLY"}\n```',
  "<thinking>hm</thinking>\nNO_REPLY",
  "<think>never closed",
  "NO_REPLY\n<thinking>\nhm\n</thinking>",
  "\u200b",
];

test.each(SILENT)("%j shows nothing, at any stage of being written", (text) => {
  expect(visibleText(text)).toBe("");
  for (let end = 0; end <= text.length; end++) expect(visibleDraft(text.slice(0, end))).toBe("");
});

test.each(["NO_REPLY", "**NO_REPLY**.", '{"action":"NO_REPLY"}'])("a last line %j goes", (line) => {
  const text = `Bye.\n\n${line}`;
  expect(visibleText(text)).toBe("Bye.");
  for (let end = 5; end <= text.length; end++)
    expect(visibleDraft(text.slice(0, end))).toBe("Bye.");
});

test.each([
  "NO_REPLY means that I stay quiet.",
  "I write NO_REPLY",
  "No reply.",
  "Use a <thinking> tag.",
  "Like so:\n```\n<thinking>hm</thinking>\n```",
  "The token is:\n```\nNO_REPLY\n```",
  "    indented code\n    goes on",
  "👍",
])("%j stays", (text) => {
  expect(visibleText(text)).toBe(text);
});

test.each([
  "Bye. NO_REPLY",
  "Bye. **NO_REPLY**",
  "NO_REPLY\n\nBye.",
  "<think>hm</think> Bye.",
  "Bye.\n<thinking>hm\nhm</thinking>",
])("%j shows only its words", (text) => {
  expect(visibleText(text)).toBe("Bye.");
});
