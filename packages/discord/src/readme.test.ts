import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { claudeCli } from "@turnkeeper/claude-cli";
import { pinnedClaude, startModel } from "@turnkeeper/testkit";
import { DefaultRestOptions } from "discord.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { newClient, setScene } from "../test/scene.js";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

it("runs the README's example", async () => {
  expect(read("../README.md")).toContain(
    `<!-- tested -->\n\`\`\`ts\n${read("../test/example.ts")}\`\`\``,
  );
  const { chat, ada, group, posted } = await setScene();
  const model = await startModel(() => "Hello, Ada.");
  const [home, scratch] = [process.cwd(), mkdtempSync(join(tmpdir(), "turnkeeper-"))];
  onTestFinished(async () => {
    process.chdir(home);
    await model.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  // The example runs as written. Only its defaults are pointed at the stand-ins.
  vi.doMock("@turnkeeper/claude-cli", () => ({
    claudeCli: (options: object) => claudeCli({ ...options, ...pinnedClaude(model, scratch) }),
  }));
  Object.assign(DefaultRestOptions, { api: chat.apiRoot });
  expect(newClient(chat, { rest: {} }).rest.options.api).toBe(chat.apiRoot);
  vi.stubEnv("DISCORD_CHANNEL", group.chat).stubEnv("DISCORD_BOT_TOKEN", chat.token);
  process.chdir(scratch);
  await import("../test/example.js");

  chat.say(group, { from: ada, text: "hello", mention: true });
  await chat.until(() => posted().length > 0);
  await process.listeners("SIGINT").at(-1)?.("SIGINT");
  expect(posted()).toEqual(["Hello, Ada."]);
  await chat.until(() => !chat.listening());
});
