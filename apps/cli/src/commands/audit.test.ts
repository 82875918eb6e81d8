import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import zlib from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { audit } from "./audit.js";

let dir: string;
beforeEach(async () => {
  dir = await mkdtemp(join(tmpdir(), "audit-"));
});
afterEach(() => rm(dir, { recursive: true }));

async function run(paths: string[], json = true) {
  let printed = "";
  const spy = vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    printed += text;
    return true;
  });
  await audit(paths, { json }).finally(() => spy.mockRestore());
  return json ? JSON.parse(printed) : printed;
}

async function save(name: string, ...rows: unknown[]) {
  await mkdir(dirname(join(dir, name)), { recursive: true });
  await writeFile(join(dir, name), rows.map((row) => JSON.stringify(row)).join("\n"));
  return join(dir, name);
}

const say = (role: string, content: unknown, more = {}) => ({
  type: "message",
  message: { role, content, ...more },
});
const mirror = (text: string) => say("assistant", text, { model: "delivery-mirror" });
const HINT = "Delivery: to send a message, use the `message` tool.\n\n";
const GROUP = "agent:main:telegram:group:-1";

test("reports the three faults of a state folder", async () => {
  const sessions = "agents/main/sessions";
  await save("openclaw.json", {
    meta: { lastTouchedVersion: "2026.6.8" },
    messages: { groupChat: { visibleReplies: "message_tool" } },
  });
  await save(`${sessions}/sessions.json`, {
    [GROUP]: { sessionId: "g", cliSessionBindings: { "claude-cli": { sessionId: "c" } } },
  });
  await save(
    `${sessions}/g.jsonl`,
    ...[say("user", "Anyone?\u001b[2J"), say("assistant", "Private")],
    ...[say("user", "#7 Bo: chatter"), say("assistant", "Nothing to add")],
    ...[
      say("user", "Lamp"),
      say("assistant", [
        { type: "toolCall", id: "t", name: "message", arguments: { message: "On" } },
      ]),
      mirror("On"),
    ],
  );
  const twice = [say("user", "Hi"), say("assistant", "Yo"), mirror("Yo")];
  await save(
    `${sessions}/d.jsonl.reset.2026-03-11T09-11-59.355Z`,
    ...twice,
    say("user", "Hm"),
    say("assistant", "Ho"),
  );
  await save(`${sessions}/d.trajectory.jsonl`, ...twice);
  await save("logs/other.jsonl", ...twice);

  const { totals, resets } = await run([dir, join(dir, sessions, "g.jsonl")]);
  expect(totals).toMatchObject({
    transcripts: 2,
    duplicates: 1,
    willReset: 1,
    undelivered: 1,
    untold: 1,
  });
  expect(resets).toMatchObject([{ session: GROUP, reason: "system-prompt" }]);
  const text = await run([dir], false);
  expect(text).toMatch(/Duplicate lines: 1\n.*\n.*d\.jsonl\.reset\S+ +4 +1\n/);
  expect(text).toMatch(/group:-1 +claude-cli +next turn +system-prompt +no prompt hash/);
  expect(text).toMatch(/group:-1 +tool-only by today's config +Anyone\?\\x1b\[2J\n/);
});

test("a tool-only prompt with a failed send is undelivered, and one that stays silent is not", async () => {
  const call = { type: "toolCall", id: "t", name: "message", arguments: { message: "Yes" } };
  const file = await save(
    "one.jsonl",
    ...[say("user", `${HINT}Well?`), say("assistant", [call])],
    ...[say("toolResult", "no", { toolCallId: "t", isError: true }), say("assistant", "Yes")],
    ...[say("user", `${HINT}lol`), say("assistant", "NO_REPLY")],
  );
  expect((await run([file])).transcripts[0].undelivered).toEqual([
    { evidence: "directive", question: "Well?", answer: "Yes" },
  ]);
});

test("reads a live database, with what is still in its log, and changes nothing", async () => {
  const path = await save("agents/main/agent/openclaw-agent.sqlite");
  const database = new DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd);
    CREATE TABLE session_nodes (session_key, entry_json);
    CREATE TABLE message_tool_run_outcomes (run_id, outcome);
    INSERT INTO session_nodes VALUES ('k', '{"claudeCliSessionId":"c"}');
    INSERT INTO message_tool_run_outcomes VALUES ('r1', 'mute')`);
  const insert = database.prepare("INSERT INTO transcript_events VALUES (?, ?, ?, ?)");
  const answer = say("assistant", "Private", { idempotencyKey: "cli-assistant:r1" });
  for (const [seq, row] of [say("user", "Anyone?"), answer, { type: "reset" }].entries()) {
    insert.all("plain", seq, JSON.stringify(row), null);
  }
  const packed = zlib.zstdCompressSync?.(JSON.stringify(say("user", "Packed")));
  insert.all("packed", 0, null, packed ?? Buffer.from("28b52ffd", "hex"));
  const state = async () => {
    const names = await readdir(dirname(path));
    const read = (name: string) => readFile(join(dirname(path), name), "hex");
    return [names, await Promise.all(names.map(read))];
  };

  for (const isLive of [true, false]) {
    if (!isLive) database.close();
    const before = await state();
    const { totals, resets, notRead } = await run([dir]);
    expect(totals).toMatchObject({ messages: packed ? 3 : 2, undelivered: 1 });
    expect(resets).toMatchObject([{ reason: "legacy-id" }]);
    expect(notRead).toMatchObject(packed ? [] : [{ reason: expect.stringContaining("22.15") }]);
    expect(await state()).toEqual(before);
  }
});

test("names what it cannot read", async () => {
  await expect(run([join(dir, "none")])).rejects.toThrow("does not exist");
  await expect(run([dir])).rejects.toThrow("nothing to audit");
  await expect(run([await save("sessions.json", [1])])).rejects.toThrow(
    "not a whole sessions.json",
  );
  const bad = await save("bad.jsonl", { level: 30 });
  await save("good.jsonl", say("user", "Hi"));
  const { totals, notRead } = await run([dir]);
  expect([totals.transcripts, notRead.length]).toEqual([1, 2]);
  await expect(run([bad, dir])).rejects.toThrow("were not read");
});
