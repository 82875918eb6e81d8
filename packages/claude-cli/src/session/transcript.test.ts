import { mkdirSync, readFileSync, renameSync, rmdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { oldestClaude, PNG, say, stage } from "../../test/harness.js";
import { readContents } from "./transcript.js";

const NEVER = new AbortController().signal;
const bash = (command) => ({ tool: "Bash", input: { command } });
const echo = ({ input }) => `R${/Q(\d)\s*$/.exec(input)?.[1]}`;
const heard = (t) =>
  t
    .last()
    .history.match(/\b[QR]\d\b/g)
    .join(" ");

/** Runs turns on one session, and tells which of them a `LastInput` points at. */
function conversation(runner) {
  const starts: [string, number][] = [];
  const chat = {
    sessionId: undefined,
    async say(text, more = {}, by = runner) {
      starts.push([text, Date.now()]);
      const end = await say(by, text, { sessionId: chat.sessionId, ...more });
      chat.sessionId ??= end.sessionId;
      return end;
    },
    name: (last) => last && [starts.findLast(([, at]) => at <= last.at)?.[0], last.answered],
  };
  return chat;
}

describe.each([
  ["pinned", {}],
  ["oldest", { command: oldestClaude() }],
])("on the %s CLI, a healthy session", (_, options) => {
  test("lacks nothing, however its last run ended", async () => {
    const t = await stage();
    const env = { CLAUDE_CODE_MAX_RETRIES: "1" };
    const runner = t.runner({ ...options, env, tools: ["Bash"], maxModelCalls: 3 });
    await runner.start({ report: t.report });
    const chat = conversation(runner);
    async function* cut() {
      yield "Half an";
      await sleep(150);
      throw new Error("The connection drops.");
    }
    let stopper = new AbortController();
    const stop = () => stopper.abort();
    const image = [{ type: "image", mimeType: "image/png", data: PNG }];
    const runs = [
      ["text", [[{ thinking: "hm" }, { text: "a" }, { text: "b" }]]],
      ["image", ["ok"], { input: image }],
      ["final call", [[{ text: "a" }, { send: "x", final: true }]]],
      ["final call among others", [[{ send: "x", final: true }, bash("echo 1"), { text: "c" }]]],
      ["calls, then text", [[bash("echo 1"), { send: "x" }, { text: "c" }], "ok"]],
      ["denied", [[bash("touch x")], "ok"], { on: (event) => event.respond?.(false) }],
      ["empty", [[]]],
      ["only thinking", [[{ thinking: "hm" }]]],
      ["empty after a call", [[{ send: "x" }], []]],
      ["cut stream", [[{ text: "whole" }, { text: cut() }], "ok"]],
      ["call limit", [[{ send: "x" }]]],
      ["refused", [{ fault: "refuse" }]],
      ["API error", [{ status: 402, type: "billing_error", message: "Pay up" }]],
      ["stopped in a stream", [() => stop() ?? { fault: "stall" }]],
      ["stopped at a call", [[{ send: "x" }]], { on: stop }],
      ["stopped at a question", [[bash("touch x")]], { on: stop }],
    ];
    const pids = new Set();
    for (const [name, replies, more] of runs) {
      stopper = new AbortController();
      t.model.script(() => {
        const reply = replies.length > 1 ? replies.shift() : replies[0];
        return typeof reply === "function" ? reply() : reply;
      });
      await chat.say(name, { signal: stopper.signal, ...more });
      expect.soft(await runner.lastInput(chat.sessionId, NEVER), name).toBeUndefined();
      // Another runner has no warm process, so it reads the file as it would after a crash.
      const last = await t.runner().lastInput(chat.sessionId, NEVER);
      expect.soft(chat.name(last), name).toEqual([name, true]);
      pids.add(t.processes()[0].pid);
    }
    expect(pids.size).toBe(1);
    expect(t.reports.filter(({ level }) => level === "warn")).toEqual([]);
  });

  test("lacks nothing after a compaction, asked for or not", async () => {
    const t = await stage((asked) => (asked.compacting ? "<summary>Gist</summary>" : echo(asked)));
    const runner = t.runner(options);
    await runner.start({ report: t.report });
    const chat = conversation(runner);
    const last = async () => chat.name(await t.runner().lastInput(chat.sessionId, NEVER));
    for (const text of ["Q1", "Q2"]) await chat.say(text);
    await chat.say("compact", { input: "compact" });
    expect(await last()).toEqual(["Q2", true]);
    expect(await chat.say("Q3")).toMatchObject({ text: "R3" });
    expect(await last()).toEqual(["Q3", true]);

    const message = "prompt is too long: 2000000 tokens > 1000000 maximum";
    const replies = [{ status: 400, type: "invalid_request_error", message }];
    t.model.script(({ compacting }) =>
      compacting ? "<summary>More</summary>" : (replies.shift() ?? "R4"),
    );
    expect(await chat.say("Q4")).toMatchObject({ text: "R4" });
    expect(t.last().history).toContain("More");
    expect(await last()).toEqual(["Q4", true]);
    await runner.close();
    expect(await chat.say("Q5", {}, t.runner(options))).toMatchObject({ outcome: "completed" });
    expect(await last()).toEqual(["Q5", true]);
    expect(t.reports.filter(({ level }) => level === "warn")).toEqual([]);
  });
});

test("rows that the stand-in cannot bring about are read as the CLI means them", async () => {
  const path = join((await stage()).scratch, "rows.jsonl");
  const text = [{ type: "text", text: "words" }];
  const user = (promptSource) => ({ type: "user", promptSource, message: { content: text } });
  const said = (stop_reason) => ({
    type: "assistant",
    message: { role: "assistant", stop_reason, content: text },
  });
  const merged = {
    type: "attachment",
    attachment: { type: "queued_command", commandMode: "prompt" },
  };
  const exit = JSON.stringify({ type: "last-prompt", leafUuid: "2" });
  const torn = '{"parentUuid":"2","message":{"role":"assistant","content":[{"type":"te';
  for (const [name, rows, at, answered] of [
    ["saved before its stop reason", [user("sdk"), said(null), exit], 1, true],
    ["cut off before its stop reason", [user("sdk"), said(null)], 1, false],
    ["with a torn second block", [user("sdk"), said("end_turn"), torn], 1, false],
    ["before a turn at a terminal", [user("sdk"), said("end_turn"), user("typed")], 1, true],
    ["merged into the CLI's turn", [user("system"), merged, said("end_turn")], 2, true],
    ["with no input of ours", [user("typed"), said("end_turn")], 0, false],
  ]) {
    const lines = rows.map((row, index) => {
      const link = {
        parentUuid: index ? `${index}` : null,
        uuid: `${index + 1}`,
        timestamp: new Date(index + 1),
      };
      return typeof row === "string" ? row : JSON.stringify({ ...link, ...row });
    });
    writeFileSync(path, lines.join("\n"));
    expect(await readContents(path), name).toEqual({ intact: true, lastInput: { at, answered } });
  }
});

describe("a damaged transcript", () => {
  /** Three turns, and the rows of their transcript. */
  async function recorded() {
    const t = await stage(echo);
    const runner = t.runner();
    const chat = conversation(runner);
    for (const text of ["Q1", "Q2", "Q3"]) await chat.say(text);
    await runner.close();
    const path = t.transcript(chat.sessionId);
    const file = readFileSync(path, "utf8");
    /** Where the row with this text starts. */
    const rowOf = (text) => {
      const row = file
        .split("\n")
        .find((line) => line.includes('"parentUuid"') && line.includes(`"${text}"`));
      return { start: file.indexOf(row), end: file.indexOf(row) + row.length + 1 };
    };
    return { t, chat, path, file, rowOf };
  }

  test("that lost its tail gives the last input that the CLI then really loads", async () => {
    const { t, chat, path, file, rowOf } = await recorded();
    for (const [length, expected, loaded] of [
      [rowOf("R3").end - 40, ["Q3", false], "Q1 R1 Q2 R2 Q3"],
      [rowOf("Q3").end - 40, ["Q2", true], "Q1 R1 Q2 R2"],
      [rowOf("R2").end - 1, ["Q2", true], "Q1 R1 Q2 R2"],
      [rowOf("R1").start, ["Q1", false], "Q1"],
    ]) {
      writeFileSync(path, file.slice(0, length));
      const runner = t.runner();
      expect(chat.name(await runner.lastInput(chat.sessionId, NEVER))).toEqual(expected);
      await chat.say("Q9", {}, runner);
      expect(heard(t)).toBe(`${loaded} Q9`);
      await runner.close();
      // Once it has been caught up, the session is whole again.
      expect(chat.name(await t.runner().lastInput(chat.sessionId, NEVER))).toEqual(["Q9", true]);
    }
  });

  test("with a hole is not resumed, though the CLI would go on without those rows", async () => {
    const { t, chat, path, file, rowOf } = await recorded();
    const runner = t.runner();
    for (const [from, to] of [
      [rowOf("Q2").start, rowOf("R2").end],
      [rowOf("R2").start + 300, rowOf("R2").end],
      [0, rowOf("Q2").start],
      [rowOf("Q1").start + 300, file.length],
    ]) {
      writeFileSync(path, file.slice(0, from) + file.slice(to));
      expect((await runner.lastInput(chat.sessionId, NEVER))?.at ?? 0).toBe(0);
      expect(await chat.say("Q9", {}, runner)).toMatchObject({
        failure: "session-missing",
        sessionId: undefined,
      });
    }
    expect(t.model.requests).toHaveLength(3);
    expect(runner.health()).toBeUndefined();
  });

  test("is noticed under a warm process, which does not write past the loss", async () => {
    const t = await stage(echo);
    const runner = t.runner();
    await runner.start({ report: t.report });
    const chat = conversation(runner);
    await chat.say("Q1");
    const path = t.transcript(chat.sessionId);
    const afterOne = readFileSync(path);
    await chat.say("Q2");
    writeFileSync(path, afterOne);
    expect(chat.name(await runner.lastInput(chat.sessionId, NEVER))).toEqual(["Q1", true]);
    await chat.say("Q3");
    expect(heard(t)).toBe("Q1 R1 Q3");

    // A caller that did not ask must not be left to think that all is well.
    writeFileSync(path, afterOne);
    expect(await chat.say("Q4")).toMatchObject({ failure: "session-missing" });
  });

  test("is noticed as soon as a process has failed to write a run", async () => {
    const t = await stage(echo);
    const runner = t.runner();
    await runner.start({ report: t.report });
    const chat = conversation(runner);
    await chat.say("Q1");
    const path = t.transcript(chat.sessionId);
    // A folder in the file's place refuses writes as a full disk does, even from root.
    t.model.script(() => renameSync(path, `${path}.away`) ?? mkdirSync(path) ?? "R2");
    expect(await chat.say("Q2")).toMatchObject({ outcome: "completed", text: "R2" });
    await expect.poll(t.processes, { timeout: 30_000 }).toEqual([]);
    expect(t.reports).toContainEqual(expect.objectContaining({ event: "session-writes-lost" }));
    rmdirSync(path);
    renameSync(`${path}.away`, path);
    // The CLI saves an input within moments, so it may have got in before the fault.
    const last = chat.name(await runner.lastInput(chat.sessionId, NEVER));
    t.model.script(echo);
    await chat.say("Q3");
    expect([
      [["Q1", true], "Q1 R1 Q3"],
      [["Q2", false], "Q1 R1 Q2 Q3"],
    ]).toContainEqual([last, heard(t)]);
  });
});
