import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { bash, oldestClaude, say, shop } from "../../test/harness.js";
import { createBackground } from "./background.js";

// Only to see when a call has reached a turn that no run follows. The real code runs.
vi.mock("./background.js", { spy: true });

const never = new AbortController().signal;

/** A chat whose last run left a command in the background, which ends at `finish`. */
async function working(options = {}) {
  const t = await shop({ allowedTools: ["Bash"] }, options);
  const trigger = join(t.scratch, "trigger");
  const more = { run_in_background: true, description: "Run the tests" };
  t.calls(bash(`until [ -e ${trigger} ]; do sleep 0.02; done`, more));
  const end = await t.turn();
  expect(end.background).toEqual(["Run the tests"]);
  return Object.assign(t, {
    sessionId: end.sessionId,
    finish: () => writeFileSync(trigger, ""),
    wait: (signal = never) => t.shop.awaitBackground("a", signal),
  });
}

describe("a command in the background", () => {
  test.each([
    ["pinned", {}],
    ["oldest", { command: oldestClaude() }],
  ])("starts a turn that a run adopts, once, on the %s CLI", async (_, options) => {
    const t = await working(options);
    await expect(t.wait(AbortSignal.timeout(1))).rejects.toThrow();
    expect((await t.turn({ rules: ["Bash(ls)"], mode: "acceptEdits" })).background).toEqual([
      "Run the tests",
    ]);
    t.model.script(() => [{ text: "They pass." }, { send: "Green.", final: true }]);
    t.finish();
    expect(await t.wait()).toBe("turn");
    const end = await t.turn({ adopt: true, systemPrompt: "Changed since." }, "UNUSED");
    expect(end).toMatchObject({
      outcome: "completed",
      sessionId: t.sessionId,
      events: [{ text: "They pass." }, { type: "tool", input: { text: "Green." } }],
      usage: { outputTokens: 10 },
    });
    expect(end.background).toBeUndefined();
    expect(t.last().body).not.toContain("UNUSED");

    t.calls();
    expect(await t.turn({ adopt: true }, "USED")).toMatchObject({ text: "ok" });
    expect(t.last().input).toContain("USED");
  });

  test("is lost once it is ended, and its session goes on", async () => {
    const t = await working();
    await t.shop.endBackground("a");
    expect(await t.wait()).toBe("lost");
    t.calls();
    expect(await t.turn()).toMatchObject({ outcome: "completed", sessionId: t.sessionId });
  });

  test("keeps a finished turn while another run comes first", async () => {
    const t = await working();
    t.model.script(({ input }) => (input.includes("<asked>") ? "answer" : "They pass."));
    t.finish();
    await expect.poll(() => t.filesWith("They pass."), { timeout: 60_000 }).not.toEqual([]);
    expect(await t.turn({}, "<asked>")).toMatchObject({
      events: [{ text: "answer" }],
      background: ["Run the tests"],
    });
    expect(await t.wait()).toBe("turn");
    expect(await t.turn({ adopt: true })).toMatchObject({ events: [{ text: "They pass." }] });
    expect(await t.turn({}, "<asked>")).toMatchObject({ text: "answer" });
  });

  test("gives up a turn that stands at a call when a message comes, and tells the model", async () => {
    const t = await working();
    t.model.script(({ history }) =>
      history.includes("<asked>") ? "answer" : [{ send: "Green." }],
    );
    const call = vi.spyOn(vi.mocked(createBackground).mock.results.at(-1).value, "call");
    t.finish();
    await expect.poll(() => call, { timeout: 60_000 }).toHaveBeenCalled();
    const end = await t.turn({}, "<asked>");
    expect(end).toMatchObject({ events: [{ text: "answer" }], usage: { outputTokens: 20 } });
    expect(end.background).toBeUndefined();
    expect(t.last().history).toMatch(/"Run the tests" completed.+this was not done.+<asked>/s);
  });

  test("is done without a turn if the model stops it", async () => {
    const t = await working();
    const [, task_id] = /with ID: (\w+)/.exec(t.last().history);
    t.calls({ tool: "TaskStop", input: { task_id } });
    if ((await t.turn()).background) expect(await t.wait()).toBe("done");
    expect((await t.turn()).background).toBeUndefined();
  });

  test("keeps its process from eviction, and from holding up others", async () => {
    const t = await working({ maxProcesses: 1, idleSeconds: 0.05 });
    const [own] = t.processes();
    expect(await say(t.shop, "hi", { conversation: "b" })).toMatchObject({ text: "ok" });
    await expect.poll(t.processes, { timeout: 60_000 }).toEqual([own]);
    t.finish();
    expect(await t.wait()).toBe("turn");
    await t.turn({ adopt: true });
    await expect.poll(t.processes, { timeout: 60_000 }).toEqual([]);
  });

  test("is lost with its process, and the resumed session starts nothing", async () => {
    const t = await working();
    const waiting = t.wait();
    await t.restart();
    expect([await waiting, await t.wait()]).toEqual(["lost", "lost"]);
    const end = await t.turn({ adopt: true }, "USED");
    expect(end).toMatchObject({ text: "ok" });
    expect(end.background).toBeUndefined();
    expect(t.last().input).toContain("USED");
  });

  test("is lost, and named once more, when another model needs another process", async () => {
    const t = await working();
    expect((await t.turn({ model: "haiku" })).background).toEqual(["Run the tests"]);
    expect(await t.wait()).toBe("lost");
    expect((await t.turn({ model: "haiku" })).background).toBeUndefined();
  });
});

test("a subagent's question outlives the run that it was put to, and the next run has its turn", async () => {
  const t = await shop();
  let asked: (value: string) => void;
  const question = new Promise((resolve) => {
    asked = resolve;
  });
  t.model.script(({ messages, toolResults, history }) => {
    if (messages[0].text.includes("SUB-TASK"))
      return toolResults.length ? "SUB-DONE" : [bash("touch made")];
    if (history.includes("SUB-DONE")) return "It is made.";
    return toolResults.length
      ? question
      : [{ tool: "Agent", input: { description: "Make it", prompt: "SUB-TASK" } }];
  });
  const first = await t.turn({ on: (event) => event.type === "permission" && asked("Started.") });
  expect(first).toMatchObject({ text: "Started.", background: ["Make it"] });
  first.of("permission")[0].respond(false);
  expect(await t.shop.awaitBackground("a", never)).toBe("turn");
  const second = await t.turn({ adopt: true, on: (event) => event.respond?.(true) });
  expect(second.of("permission")).toMatchObject([{ input: { command: "touch made" } }]);
  expect(second.of("text")).toEqual([{ type: "text", text: "It is made." }]);
  expect(second.background).toBeUndefined();
  expect(existsSync(join(t.workspace, "made"))).toBe(true);
  expect(first.usage.outputTokens + second.usage.outputTokens).toBe(10 * t.model.requests.length);
});
