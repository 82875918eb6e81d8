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
      await importPast("terminal:local:you", [note], { config, facts: false });
      return log.mock.lastCall[0];
    }
    expect(await importNote("# Ada\nLikes tea.\n", "2026-03-01")).toMatch(/^Added 1 .*there: 0/);
    const edited = "# Bob\nRows.\n\n# Ada\nLikes tea.\n";
    expect(await importNote(edited, "2026-04-01")).toMatch(/^Added 1 .*there: 1/);
  },
);

test("a folder's note with an impossible date is named, and a future one is dated by its file", async () => {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-import-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const [config, trip] = [join(dir, ".bot.json"), join(dir, "trip-2999-01-01.md")];
  writeFileSync(config, "{}");
  writeFileSync(join(dir, "2026-13-45.md"), "Odd");
  writeFileSync(trip, "Pack");
  utimesSync(trip, new Date("2025-03-01"), new Date("2025-03-01"));
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  const log = vi.spyOn(process.stdout, "write").mockImplementation(() => true);
  await importPast("terminal:local:you", [dir], { config, dryRun: true });
  expect(error.mock.calls.join("\n")).toContain("45.md: left out. Its date cannot be read");
  expect(JSON.parse(log.mock.lastCall[0])).toMatchObject({
    text: "Pack",
    at: Date.parse("2025-03-01"),
  });
});
