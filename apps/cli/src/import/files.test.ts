import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { afterEach, beforeEach, expect, test } from "vitest";
import { checkPast, readPast } from "./files.js";
import { expandFolders } from "./folder.js";

let dir: string;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "turnkeeper-import-"));
});
afterEach(() => rmSync(dir, { recursive: true }));

function save(name, ...lines) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), lines.join("\n"));
  return join(dir, name);
}
const row = (role, content, timestamp) =>
  JSON.stringify({ type: "message", timestamp, message: { role, content } });
async function read(path, given) {
  const options = { timeZone: "UTC", ...given };
  const batches = [];
  const past = await checkPast((await expandFolders([path])).files, options);
  const write = async (lines) => void batches.push(lines);
  const reports = await readPast(past, options, { write, newSections: ({ lines }) => lines });
  return reports.map((report, index) => ({ ...report, lines: batches[index] }));
}
const DATE = "2026-03-01T10:00:00.000Z";

test("a transcript is read across its resets, and each message has a date", async () => {
  const rows = [row("user", "A", DATE), row("assistant", "B"), '{"type":"reset"}', "{torn"];
  const [{ lines, faults }] = await read(save("s.jsonl", ...rows, row("user", "C")));
  const dates = lines.map(({ text, at }) => `${text}+${at - Date.parse(DATE)}`);
  expect([dates, faults]).toEqual([["A+0", "B+1", "C+2"], 1]);
});

test("what a memory file repeats of a transcript is read once", async () => {
  save("s.jsonl", row("user", "Twice", DATE));
  save("2026-03-01-1000.md", "# Session: 2026-03-01 10:05:00 UTC", "user: Twice", "user: Once");
  const files = await read(dir);
  expect(files.map(({ path, lines }) => [basename(path), ...lines.map((it) => it.text)])).toEqual([
    ["s.jsonl", "Twice"],
    ["2026-03-01-1000.md", "Once"],
  ]);
});

test("a folder gives all its notes, and names each other file with the reason", async () => {
  const notes = ["MEMORY.md", "Recipes.TXT", "weekly-review-2026-03-08.md"];
  for (const name of [...notes, "._MEMORY.md", "CLAUDE.md", "sessions.json", "sub/MEMORY.md"])
    save(name, "Note");
  symlinkSync("nowhere", join(dir, "link.md"));
  const { files, leftOut } = await expandFolders([dir]);
  expect(files.map(({ path }) => basename(path))).toEqual(notes);
  expect(leftOut.map(({ path, reason }) => `${basename(path)}: ${reason}`)).toEqual([
    "._MEMORY.md: it is hidden",
    expect.stringMatching(/^CLAUDE.md: .*instructions/),
    expect.stringMatching(/^link.md: .*broken link/),
    expect.stringMatching(/^sessions.json: .*neither a note/),
    expect.stringMatching(/^sub: .*subfolder/),
  ]);
});

test("what is named beside its folder is imported once, and is not reported as left out", async () => {
  const paths = [save("CLAUDE.md", "Note"), save("a.md", "Note"), save("sub/b.md", "Note")];
  const { files, leftOut } = await expandFolders([dir, paths[0], paths[1], `${dir}/sub/`]);
  expect([files.map(({ path }) => path).sort(), leftOut]).toEqual([paths, []]);
});

test("of an OpenClaw database, only the chosen chat is read", async () => {
  const path = join(dir, "openclaw-agent.sqlite");
  const database = new DatabaseSync(path);
  database.exec(`CREATE TABLE session_windows (session_id, session_key);
    CREATE TABLE transcript_events (session_id, seq, event_json);
    INSERT INTO session_windows VALUES ('a', 'agent:main:main'), ('b', 'agent:main:group');
    INSERT INTO transcript_events VALUES
      ('a', 1, '${row("user", "Private", DATE)}'), ('b', 1, '${row("user", "Public", DATE)}')`);
  database.close();
  await expect(read(path)).rejects.toThrow("--session:\n  agent:main:group\n  agent:main:main");
  expect(await read(path, { session: "agent:main:group" })).toMatchObject([
    { lines: [{ text: "Public", at: Date.parse(DATE) }] },
  ]);
});

test("what cannot be imported is named", async () => {
  await expect(expandFolders([join(dir, "no.md")])).rejects.toThrow("no.md does not exist");
  await expect(read(save("a.csv", "a,b"))).rejects.toThrow("a.csv is not a transcript");
  await expect(read(save("2026-13-45.md", "Note"))).rejects.toThrow(/45\.md: Its date/);
});
