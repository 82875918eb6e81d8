import { expect, test } from "vitest";
import { renderMemoryFile } from "./memory-file.js";
import { parseMemoryFile } from "./parse-memory.js";

const source = { name: "notes.md", modifiedAt: 5000.5, timeZone: "Europe/Oslo" };
const parse = (text, name = source.name) => parseMemoryFile(text, { ...source, name });
const openClaw = (time, records) =>
  `# Session: ${time}\n\n- **Session Key**: agent:main:main\n\n## Conversation Summary\n\n${records}\n`;

test("our own file reads back as it was said, also with CRLF", () => {
  const messages = [
    { role: "user", speaker: "Ada", text: "Pack:\n\n  boots\nassistant: not me", at: 7000 },
    { role: "assistant", text: "\nYes.", at: 7001 },
  ];
  const text = renderMemoryFile({
    ...{ conversation: "a:b:c", session: "4", reason: "new", timeZone: "UTC", messages },
    ...{ startedAt: 7000, endedAt: 9000 },
  });
  expect(parse(text)).toEqual(messages);
  expect(parse(text.replaceAll("\n", "\r\n"))).toEqual(messages);
});

test.each([
  ["plain", "user: Time?\nNow?\nassistant: [[reply_to_current]] Noon.\nassistant: Noon."],
  ["JSON", 'user: "Time?\\nNow?"\nassistant: "Noon."'],
])("OpenClaw's %s records are cleaned", (_, records) => {
  const at = Date.UTC(2026, 2, 12, 14, 30, 5);
  expect(parse(openClaw("2026-03-12 14:30:05 UTC", records))).toEqual([
    { role: "user", text: "Time?\nNow?", at },
    { role: "assistant", text: "Noon.", at: at + 1 },
  ]);
});

test.each([
  ["Asia/Tokyo", "05:30"],
  ["GMT+5:30", "09:00"],
  ["PDT", "21:30"],
  ["CEST", "12:30"],
  ["", "12:30"],
])("14:30 %s is %s UTC", (zone, utc) => {
  const [{ at }] = parse(openClaw(`2026-07-12 14:30:00 ${zone}`, "user: Hi"));
  expect(at).toBe(Date.parse(`2026-07-12T${utc}Z`));
});

test("a summary that somebody added is kept, and a no-break space hides no record", () => {
  const lines = parse(openClaw("2026-03-12 14:30:05 UTC", "We chose Bergen.\n\nuser:\u00a0Hi"));
  expect(lines.map(({ role, text }) => `${role} ${text}`)).toEqual([
    "assistant We chose Bergen.",
    "user Hi",
  ]);
});

test("a date that cannot be read is not guessed", () => {
  expect(() => parse(openClaw("03/12/2026 14:30:00 UTC", "user: Hi"))).toThrow(/first line/);
});

test("notes are split at headings, and dated by their name or else by their file", () => {
  const text = "# Notes\n\n## Ada\n- likes tea\n\n## Bob\nrows\n";
  expect(parse(text)).toEqual([
    { role: "assistant", text: "# Notes\n\n## Ada\n- likes tea", at: 5000 },
    { role: "assistant", text: "## Bob\nrows", at: 5001 },
  ]);
  expect(parse(text, "2026-01-05.md")[0].at).toBe(Date.UTC(2026, 0, 5, 11));
});
