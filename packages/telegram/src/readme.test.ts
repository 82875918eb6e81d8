import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { claudeCli } from "@turnkeeper/claude-cli";
import { pinnedClaude, startModel } from "@turnkeeper/testkit";
import { Bot } from "grammy";
import { expect, it, onTestFinished, vi } from "vitest";
import { scene } from "../test/scene.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

it("runs the README's example", async () => {
  expect(read("../README.md")).toContain(
    `<!-- tested -->\n\`\`\`ts\n${read("../test/example.ts")}\`\`\``,
  );
  const { tg, ada, group } = await scene();
  const model = await startModel(() => "Hello, **Ada**.");
  const [home, scratch] = [process.cwd(), mkdtempSync(join(tmpdir(), "turnkeeper-"))];
  onTestFinished(async () => {
    process.chdir(home);
    await model.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  // The example runs as written. Only its defaults are pointed at the stand-ins.
  vi.doMock("@turnkeeper/claude-cli", () => ({
    claudeCli: (options) => claudeCli({ ...options, ...pinnedClaude(model, scratch) }),
  }));
  vi.doMock("grammy", () => ({
    Bot: class extends Bot {
      constructor(token) {
        super(token, { client: { apiRoot: tg.apiRoot } });
      }
    },
  }));
  vi.stubEnv("TELEGRAM_CHAT", group.chat).stubEnv("TELEGRAM_BOT_TOKEN", tg.token);
  process.chdir(scratch);
  const running = import("../test/example.js");

  tg.say(group, { from: ada, text: "/ping" });
  tg.say({ chat: ada.id }, { from: ada, text: "hello" });
  tg.say(group, { from: ada, text: "hello", mention: true });
  await Promise.race([running, tg.until(() => tg.posts().length === 3)]);
  await process.listeners("SIGINT").at(-1)("SIGINT");
  await running;
  expect(tg.posts().map(({ text }) => text)).toEqual(["pong", "Not here.", "Hello, Ada."]);
  expect(tg.unconfirmed()).toBe(0);
});
