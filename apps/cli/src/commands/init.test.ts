import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { loadConfig } from "../config/load.js";
import { init } from "./init.js";

let dir: string;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "turnkeeper-init-"));
  vi.spyOn(console, "log").mockImplementation(() => {});
});
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(dir, { recursive: true });
});

test.each(["assistant", "coding", "community"])(
  "the %s preset is valid, also with each suggestion turned on, and keeps a persona that is there",
  async (preset) => {
    const config = join(dir, "bot.json");
    writeFileSync(join(dir, "SOUL.md"), "Mine");
    await init({ config, preset });
    const env = { TELEGRAM_BOT_TOKEN: "1:a", OPENAI_API_KEY: "made-up" };
    const load = () => loadConfig(config, { channels: true, env });
    expect(load().systemPrompt).toBe(preset === "coding" ? "" : "Mine");
    writeFileSync(config, readFileSync(config, "utf8").replace(/\/\/ (?="\w+": )/g, ""));
    expect(load().telegram).toMatchObject({ chats: [], admins: [] });
  },
);
