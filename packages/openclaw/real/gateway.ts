import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { setUpOpenClaw, startModel, startTelegram } from "@turnkeeper/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const { OPENCLAW_INSTALL: install, OPENCLAW_NODE: node } = process.env;
if (!install || !node) {
  throw new Error(
    "Set OPENCLAW_INSTALL to a folder in which you ran `npm install openclaw@2026.9.6`, and OPENCLAW_NODE to a Node binary of version 24.16 or later.",
  );
}

const run = promisify(execFile);
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
// Long enough that OpenClaw stores it as zstd, and Telegram gets it in two parts.
const LONG = "A long answer. ".repeat(400).trim();
const PATIENCE = { timeout: 300_000, interval: 200 };

async function fingerprint(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return Promise.all(
    files.map(async ({ parentPath, name }) => {
      const bytes = await readFile(join(parentPath, name));
      return `${name} ${createHash("sha256").update(bytes).digest("hex")}`;
    }),
  );
}

test("in a real OpenClaw, the plugin writes the memory files and audit reads the state", async () => {
  const dir = await mkdtemp(join(tmpdir(), "turnkeeper-openclaw-"));
  const telegram = await startTelegram();
  const model = await startModel(({ input, toolResults }) => {
    if (toolResults.length > 0 && !input) return "Sent it.";
    if (input.endsWith("Tell me more")) return LONG;
    if (input.endsWith("Anyone?")) return "A private answer";
    if (!input.endsWith("Lamp on")) return [{ thinking: "hm" }, { text: "[[reply_to_current]] 4" }];
    return [{ tool: "mcp__openclaw__message", input: { action: "send", message: "It is on" } }];
  });
  const ada = telegram.person("Ada");
  const group = telegram.group();
  const openclaw = await setUpOpenClaw({
    install,
    node,
    dir,
    telegram,
    model,
    people: [ada],
    groups: [group],
    visibleReplies: "message_tool",
  });
  onTestFinished(async () => {
    await Promise.all([openclaw.close(), telegram.close(), model.close()]);
    await rm(dir, { recursive: true, force: true });
  });

  await run("pnpm", ["pack", "--out", join(dir, "plugin.tgz")], { cwd: here("..") });
  await openclaw.run(
    "plugins",
    "install",
    join(dir, "plugin.tgz"),
    "--force",
    "--accept-capabilities",
  );
  await openclaw.run("hooks", "disable", "session-memory");
  const gateway = openclaw.start();
  onTestFinished(gateway.stop);
  const unlessCrashed = <T>(waiting: Promise<T>) => Promise.race([waiting, gateway.crashed]);
  await unlessCrashed(telegram.until(telegram.listening));

  const folder = join(openclaw.workspaceDir, "memory");
  const seen: string[] = [];
  async function nextMemory() {
    const name = await vi.waitUntil(async () => {
      const names = await readdir(folder).catch(() => []);
      return names.find((each) => each.endsWith(".md") && !seen.includes(each));
    }, PATIENCE);
    seen.push(name);
    return (await readFile(join(folder, name), "utf8")).replace(/^.*?Ended by: /s, "");
  }
  async function say(place: typeof group, text: string, answers = 1) {
    const expected = telegram.posts().length + answers;
    telegram.say(place, { from: ada, text, mention: place === group });
    await unlessCrashed(telegram.until(() => telegram.posts().length >= expected));
  }
  const groupKey = `agent:main:telegram:group:${group.chat}`;
  const call = (method: string, params: object) =>
    openclaw.run("gateway", "call", method, "--json", "--params", JSON.stringify(params));
  const untilStored = (text: string) =>
    vi.waitUntil(
      async () => (await call("chat.history", { sessionKey: groupKey })).includes(text),
      PATIENCE,
    );

  const direct = { chat: ada.id };
  await say(direct, "What is 2+2?");
  await say(direct, "Tell me more", 2);
  await say(direct, "/new");
  expect(await nextMemory()).toBe(
    `new\n\nuser (Ada): What is 2+2?\nassistant: 4\nuser (Ada): Tell me more\nassistant: ${LONG}\n`,
  );
  await say(direct, "/new");
  await say(direct, "And 3+1?");
  await say(direct, "/reset");
  expect(await nextMemory()).toBe("reset\n\nuser (Ada): And 3+1?\nassistant: 4\n");

  await say(group, "Lamp on");
  await untilStored("It is on");
  await say(group, "Anyone?", 0);
  await untilStored("A private answer");
  await call("sessions.reset", { key: groupKey });
  const mention = `user (Ada): @${telegram.bot.handle}`;
  expect(await nextMemory()).toBe(
    `reset\n\n${mention} Lamp on\nassistant: It is on\n${mention} Anyone?\nassistant: A private answer\n`,
  );
  await gateway.stop();
  expect((await readdir(folder)).sort()).toEqual(seen.sort());

  const agents = join(openclaw.stateDir, "agents");
  const before = await fingerprint(agents);
  for (const binary of [process.execPath, node]) {
    const command = [here("../../../apps/cli/dist/main.js"), "audit", openclaw.stateDir, "--json"];
    const { totals, transcripts, notRead } = JSON.parse((await run(binary, command)).stdout);
    const hasZstd = (await run(binary, ["-p", "'zstdDecompressSync' in zlib"])).stdout.includes(
      "true",
    );
    expect(totals).toMatchObject({ messages: hasZstd ? 10 : 4, duplicates: 0, undelivered: 1 });
    expect(transcripts.find(({ session }) => session === groupKey).undelivered).toMatchObject([
      { evidence: "run-record", answer: "A private answer" },
    ]);
    expect(notRead).toMatchObject(hasZstd ? [] : [{ reason: expect.stringContaining("22.15") }]);
  }
  expect(await fingerprint(agents)).toEqual(before);
});
