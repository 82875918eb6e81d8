import { expect, it } from "vitest";
import { keyboardOf } from "./keyboard.js";

it.each([
  [["Allow", "Always allow", "Deny"], [3]],
  [[..."0123456789"], [5, 5]],
  [
    ["PostgreSQL", "SQLite", "MySQL", "Done"],
    [2, 2],
  ],
  [
    ["Rewrite the parser from scratch and add tests", "Patch it"],
    [1, 1],
  ],
  [
    ["データベースを作り直す", "やめる"],
    [1, 1],
  ],
])("lays out %j in rows of %j", (labels, lengths) => {
  const rows = keyboardOf(labels.map((label) => ({ label, value: "tk:1" }))).inline_keyboard;
  expect(rows.map((row) => row.length)).toEqual(lengths);
  expect(rows.flat().map(({ text }) => text)).toEqual(labels);
});
