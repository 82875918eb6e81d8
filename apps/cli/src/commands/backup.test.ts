import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { sqlite } from "@turnkeeper/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { backup } from "./backup.js";

test("a backup has the notes of every agent, and none of their sessions", async () => {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-backup-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const [config, data, copy] = ["turnkeeper.json", "data", "copy"].map((it) => join(dir, it));
  writeFileSync(config, JSON.stringify({ dataDir: "data" }));
  const notes = [
    "agents/opencode/1/has-notes",
    "agents/opencode/1/work/list.md",
    "notes/telegram_7_42/list.md",
    "terminal/notes/terminal_local_you/list.md",
  ];
  for (const name of [...notes, "agents/opencode/1/home/key", "agents/opencode/2/work/draft.md"]) {
    mkdirSync(dirname(join(data, name)), { recursive: true });
    writeFileSync(join(data, name), "");
  }
  const store = sqlite(data);
  await store.read("telegram:7:42");
  await store.close();

  await backup(copy, { config });
  const copied = readdirSync(copy, { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile())
    .map((it) => relative(copy, join(it.parentPath, it.name)));
  expect(copied.sort()).toEqual([...notes, "turnkeeper.db"]);
});
