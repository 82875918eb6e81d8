import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { register } from "./plugin.js";

// `pnpm test:real` runs the plugin in OpenClaw itself. These are the cases that it cannot reach.

const timestamp = "2026-03-11T23:30:00Z";
const say = (id: string, role = "user", more = {}) => ({
  type: "message",
  id,
  timestamp,
  message: { role, content: id, ...more },
});

async function host(rows: unknown[] | undefined, config = {}, pluginConfig?: object) {
  const dir = await mkdtemp(join(tmpdir(), "plugin-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  const logger = { info: vi.fn(), warn: vi.fn() };
  const on = vi.fn();
  const runtime = { agent: { resolveAgentWorkspaceDir: () => dir } };
  register({ config, pluginConfig, logger, runtime, on }, async () =>
    rows ? { loadTranscriptEventsSync: () => rows, resolveStorePath: () => "" } : {},
  );
  async function end(event: object) {
    await on.mock.calls[0][1](
      { sessionId: "s-1", nextSessionId: "s-1", reason: "new", ...event },
      {},
    );
    const names = await readdir(join(dir, "memory")).catch(() => []);
    const read = (name: string) => readFile(join(dir, "memory", name), "utf8");
    return Promise.all(names.map(async (name) => [name, (await read(name)).split("\n\n")[2]]));
  }
  return { dir, logger, end };
}

test("an idle reset writes its own session once, without the kept tail or the next message", async () => {
  const rows = [
    say("old"),
    { type: "reset", firstKeptEntryId: "old" },
    say("now"),
    { type: "reset" },
    say("next"),
  ];
  const { end } = await host(rows, { agents: { defaults: { userTimezone: "Europe/Oslo" } } });
  await end({ reason: "idle" });
  expect(await end({ reason: "idle" })).toEqual([["2026-03-12-0030-s1.md", "user: now\n"]]);
});

test("where the id changes, the session is what follows the last reset", async () => {
  const { end } = await host([say("old"), { type: "reset" }, say("now")]);
  expect(await end({ reason: "shutdown" })).toEqual([]);
  expect((await end({ nextSessionId: "s-2" }))[0][1]).toBe("user: now\n");
});

test("takes the bundled hook's limit, and warns while that hook is on", async () => {
  const rows = [say("a"), say("b"), say("private", "assistant")];
  const entries = { "session-memory": { enabled: true, messages: 1 } };
  const { end, logger } = await host(
    rows,
    { hooks: { internal: { entries } } },
    { sentOnly: true },
  );
  expect((await end({}))[0][1]).toBe("user: b\n");
  expect(logger.warn.mock.calls).toEqual([[expect.stringContaining("hooks disable")]]);
});

test("reads the file of a version before SQLite, and reports one that it cannot read", async () => {
  const { dir, end, logger } = await host(undefined);
  const sessionFile = join(dir, "s-1.jsonl.reset.2026-03-11T23-31-00.000Z");
  expect(await end({ sessionFile })).toEqual([]);
  expect(logger.warn).not.toHaveBeenCalled();
  await writeFile(sessionFile, "no transcript");
  expect(await end({ sessionFile })).toEqual([]);
  expect(logger.warn.mock.calls).toEqual([[expect.stringContaining("is not a transcript")]]);
  const rows = [say("Hi", "assistant"), say("Hi", "assistant", { model: "delivery-mirror" })];
  await writeFile(sessionFile, rows.map((row) => JSON.stringify(row)).join("\n"));
  expect((await end({ sessionFile }))[0][1]).toBe("assistant: Hi\n");
});
