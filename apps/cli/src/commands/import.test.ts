import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { importPast } from "./import.js";

test.each(["MEMORY.md", "2026-02-01.md"])(
  "an edited %s adds only its new sections",
  async (name) => {
    const dir = mkdtempSync(join(tmpdir(), "turnkeeper-import-"));
    onTestFinished(() => rmSync(dir, { recursive: true }));
    const [config, note] = [join(dir, "bot.json"), join(dir, name)];
    writeFileSync(config, "{}");
    vi.spyOn(console, "error").mockImplementation(() => {});
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    async function importNote(text, modified) {
      writeFileSync(note, text);
      utimesSync(note, new Date(modified), new Date(modified));
      await importPast("terminal:local:you", [note], { config });
      return log.mock.lastCall[0];
    }
    expect(await importNote("# Ada\nLikes tea.\n", "2026-03-01")).toMatch(/^Added 1 .*there: 0/);
    const edited = "# Bob\nRows.\n\n# Ada\nLikes tea.\n";
    expect(await importNote(edited, "2026-04-01")).toMatch(/^Added 1 .*there: 1/);
  },
);
