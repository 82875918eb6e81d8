import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkSandbox } from "@turnkeeper/claude-cli";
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
  vi.unstubAllEnvs();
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

const codingSandbox = async (name) => {
  const config = join(dir, name);
  await init({ config, preset: "coding" });
  return loadConfig(config, { channels: false, env: {} }).claude.profiles.project.sandbox;
};

test.runIf((await checkSandbox()) === undefined && process.platform === "linux")(
  "the coding preset has the sandbox on where it works, and otherwise says what is missing",
  async () => {
    expect(await codingSandbox("on.json")).toBeTruthy();
    vi.stubEnv("PATH", dir);
    expect(await codingSandbox("off.json")).toBeFalsy();
    expect(console.log).toHaveBeenLastCalledWith(expect.stringMatching(/sandbox is off.*socat/));
  },
);
