import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { claudeCli } from "../index.js";
import { claudeCliOptionsSchema } from "../options.js";
import { createFolders } from "./folders.js";

test("only the runner's own sessions that have ended and are old are pruned", async () => {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-prune-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const folders = createFolders(claudeCliOptionsSchema.parse({ dir }));
  function session(days, project) {
    const id = randomUUID();
    folders.prepare(id);
    folders.claim("a", id, { since: 0 });
    const file = join(folders.configDir, "projects", project ?? id, `${id}.jsonl`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "{}");
    const at = new Date(Date.now() - days * 86_400_000);
    utimesSync(file, at, at);
    return id;
  }
  const [old, ...kept] = [session(31), session(29), session(99, "-home-ada"), session(99)];
  async function* conversations() {
    yield { conversation: "a", ended: async (ids) => ids.filter((id) => id !== kept[2]) };
  }
  await claudeCli({ dir }).prune(conversations());
  expect(folders.sessionsOf("a")).toEqual(kept);
  expect([old, ...kept].filter(folders.findTranscript)).toEqual(kept);
  expect(existsSync(folders.cwdOf(old))).toBe(false);
});
