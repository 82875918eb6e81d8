import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { oldestClaude, say, stage } from "../../test/harness.js";
import { createTurns } from "./turns.js";

describe.each([
  ["pinned", {}],
  ["oldest", { command: oldestClaude() }],
])("on the %s CLI, a turn that Monitor starts", (_, options) => {
  /** A warm session whose monitor has fired. `unprompted` plays the model in the turn that follows. */
  async function monitored(unprompted) {
    const t = await stage();
    const trigger = join(t.scratch, "trigger");
    const command = `until [ -e ${trigger} ]; do sleep 0.02; done; echo tick`;
    const watch = {
      tool: "Monitor",
      input: { command, description: "watch", timeout_ms: 60_000, persistent: false },
    };
    t.model.script(({ toolResults }) => (toolResults.length ? "watching" : [watch]));
    const runner = t.runner({ ...options, tools: ["Monitor", "Bash"] });
    const { sessionId } = await say(runner, "watch", { on: (event) => event.respond?.(true) });
    t.model.script((asked) => (asked.input.includes("<asked>") ? "answer" : unprompted(asked)));
    writeFileSync(trigger, "");
    await t.model.until(() => t.model.requests[2]);
    async function expectOwnAnswer() {
      const before = Date.now();
      const end = await say(runner, "<asked>", { sessionId, activity: true });
      expect(end).toMatchObject({ outcome: "completed", text: "answer", sessionId });
      expect(end.events).toEqual([{ type: "text", text: "answer" }]);
      await runner.close();
      const last = await t.runner().lastInput(sessionId, new AbortController().signal);
      expect(last.answered).toBe(true);
      expect(last.at).toBeGreaterThanOrEqual(before);
    }
    return { t, expectOwnAnswer };
  }

  test("does not end a run that comes in the middle of it", async () => {
    const { expectOwnAnswer } = await monitored(() => ({ fault: "stall" }));
    await expectOwnAnswer();
  });

  test("has its calls declined, and none of its words or calls reach a run", async () => {
    const { t, expectOwnAnswer } = await monitored(() => [
      { text: "unprompted" },
      { send: "unprompted" },
      { tool: "Bash", input: { command: "touch made" } },
    ]);
    const { toolResults, sessionId } = await t.model.until(() => t.model.requests[3]);
    expect(toolResults.join()).toMatch(/Nobody follows.+not given/s);
    await expectOwnAnswer();
    expect(existsSync(join(t.dir, "work", sessionId, "cwd", "made"))).toBe(false);
  });
});

test("runs get their own answers while a monitor starts one turn after another", async () => {
  const input = {
    command: "while :; do date +%N; sleep 0.05; done",
    description: "ticks",
    timeout_ms: 60_000,
    persistent: false,
  };
  const t = await stage(({ toolResults }) =>
    toolResults.length ? "watching" : [{ tool: "Monitor", input }],
  );
  const runner = t.runner({ tools: ["Monitor", "Bash"] });
  const { sessionId } = await say(runner, "watch", { on: (event) => event.respond?.(true) });
  t.model.script(({ input }) => input.match(/<\d>/g)?.at(-1) ?? "unprompted");
  await t.model.until(() => t.model.requests[2]);
  for (let count = 0; count < 10; count++) {
    // Each pause meets the monitor's turns at another point.
    await sleep(count * 25);
    const { events } = await say(runner, `<${count}>`, { sessionId });
    expect(events).toEqual([{ type: "text", text: `<${count}>` }]);
  }
});

describe("sorting", () => {
  const started = { type: "command_lifecycle", state: "started", command_uuid: "ours" };
  const block = (type, id) => ({ type: "assistant", message: { content: [{ type, id }] } });
  function sorted() {
    const seen = [];
    const listener = (name) => ({
      event: (event) => seen.push(`${name} ${event.message?.content[0].type ?? event.type}`),
      call: ({ blockId }) => seen.push(`${name} call ${blockId}`),
    });
    const turns = createTurns(listener("unprompted"));
    turns.follow("ours", listener("run"));
    return { turns, seen };
  }

  test("gives a run nothing until its input has started", () => {
    const { turns, seen } = sorted();
    turns.event({ ...started, state: "queued" });
    turns.event(block("text"));
    turns.call({ blockId: "x" });
    turns.event(started);
    turns.event({ type: "result" });
    turns.event({ type: "result", user_message_uuids: ["ours"] });
    expect(seen).toEqual([
      "unprompted text",
      "unprompted call x",
      "unprompted result",
      "run result",
    ]);
  });

  test("holds a call until the text before it has come, but not for ever", () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { turns, seen } = sorted();
    turns.event(started);
    turns.call({ blockId: "x" });
    turns.call({ blockId: "never" });
    turns.event(block("text"));
    turns.event(block("tool_use", "x"));
    vi.runAllTimers();
    expect(seen).toEqual(["run text", "run tool_use", "run call x", "run call never"]);
  });
});
