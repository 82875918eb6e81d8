import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withPartialFolder } from "./partial.js";

test("a backup removes its own partial folder and those of killed backups, and no other", async () => {
  const parent = mkdtempSync(join(tmpdir(), "turnkeeper-partial-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  function leave(name, { file = "turnkeeper.db.part", days = 0 } = {}) {
    mkdirSync(join(parent, name));
    writeFileSync(join(parent, name, file), "");
    const at = new Date(Date.now() - days * 86_400_000);
    utimesSync(join(parent, name), at, at);
    return name;
  }
  const { pid: ended } = spawnSync(process.execPath, ["-v"]);
  leave(`monday.partial-${ended}-aB3dE9`);
  leave("sunday.partial-aB3dE9", { days: 2 });
  leave(`friday.partial-${ended}-aB3dE9`, { file: "notes" });
  leave(`saturday.partial-${ended}-aB3dE9`, { file: "agents" });
  const kept = [
    leave("finished", { days: 2 }),
    leave(`running.partial-${process.ppid}-aB3dE9`),
    leave("thesis.partial-drafts", { file: "chapter.md", days: 2 }),
  ];
  const failing = withPartialFolder(join(parent, "tuesday"), () =>
    Promise.reject(new Error("full")),
  );
  await expect(failing).rejects.toThrow("full");
  expect(readdirSync(parent).sort()).toEqual(kept);
});
