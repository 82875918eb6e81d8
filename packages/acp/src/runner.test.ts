import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkAgent, formerAgents } from "@turnkeeper/acp";
import { inspectProcess } from "@turnkeeper/runner-kit";
import { describe, expect, test, vi } from "vitest";
import { run, stage } from "../test/stage.js";

const isRunning = async (pid) => Boolean((await inspectProcess(pid))?.commandLine);
const usage = (used, amount) => ({
  text: "ok",
  updates: [{ sessionUpdate: "usage_update", used, size: 9000, cost: { amount, currency: "USD" } }],
});

describe("a session", () => {
  test("is loaded after a restart, and its replay gives no event", async () => {
    const t = await stage();
    const first = t.runner();
    t.plan({ text: "An old answer." });
    const { sessionId } = await run(first, "One");
    await first.close();
    const end = await run(t.runner(), "Two", { sessionId, drafts: true });
    expect(end.events).toEqual([
      { type: "draft", text: "ok" },
      { type: "text", text: "ok" },
    ]);
    expect(t.views[1].history).toMatch(/An old answer.*Two/s);
  });

  test("of an agent that cannot load one lasts as long as its process", async () => {
    const t = await stage();
    const options = { env: { CAPABILITIES: "{}" } };
    const runner = t.runner(options);
    const { sessionId } = await run(runner, "One");
    expect(await run(runner, "Two", { sessionId })).toMatchObject({ outcome: "completed" });
    const end = await run(t.runner(options), "Three", { sessionId });
    expect(end).toMatchObject({ failure: "session-missing" });
    // The new runner has ended the process that the old one left.
    expect(await isRunning(t.views[0].pid)).toBe(false);
  });

  test("gets its instructions once, and again when they change or it has shrunk", async () => {
    const t = await stage();
    const runner = t.runner();
    t.plan(usage(1000, 0.25), usage(2000, 1), usage(500, 1), usage(600, 1));
    const { sessionId } = await run(runner, "One");
    const next = (more) => run(runner, "More", { sessionId, ...more });
    expect(await next()).toMatchObject({ usage: { costUsd: 0.75, contextTokens: 2000 } });
    expect(await next({ systemPrompt: "Be kind." })).toMatchObject({ compacted: true });
    await next({ systemPrompt: "Be kind." });
    await next({ systemPrompt: "Be kind." });
    const told = t.views.map(({ prompt }) => /Be \w+/.exec(prompt[0].text)?.[0]);
    expect(told).toEqual(["Be brief", undefined, "Be kind", "Be kind", undefined]);
  });

  test("gets text that looks like a command as text, and a note for a picture that it cannot take", async () => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await run(runner, "One");
    const picture = { type: "image", mimeType: "image/png", data: new Uint8Array(1) };
    await run(runner, "", { sessionId, input: [{ type: "text", text: " /init" }, picture] });
    expect(t.views[1].prompt.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^<turn-context>/),
      " /init",
      expect.stringContaining("image/png is left out"),
    ]);
  });

  test("uses the request's model, and otherwise the agent's own", async () => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await run(runner, "One", { model: "large" });
    const refused = await run(runner, "Two", { sessionId, model: "opus" });
    expect(refused).toMatchObject({ failure: "unknown-model" });
    await run(runner, "Three", { sessionId });
    expect(t.views.map(({ model }) => model)).toEqual(["large", "small"]);
  });

  test("is dropped by a compaction, so that a recap replaces it", async () => {
    const runner = (await stage()).runner();
    const { sessionId } = await run(runner, "One");
    const end = await run(runner, "", { sessionId, input: "compact" });
    expect(end.outcome).toBe("completed");
    expect(await run(runner, "Two", { sessionId })).toMatchObject({ failure: "session-missing" });
  });
});

describe("the process", () => {
  test("has a clean environment and its own folders, with the operator's files", async () => {
    const t = await stage();
    vi.stubEnv("TELEGRAM_BOT_TOKEN", "123:made-up");
    const runner = t.runner({ files: { ".agent/settings.json": { quiet: true } } });
    await run(runner, "One", { timeZone: "Asia/Kolkata" }).finally(() => vi.unstubAllEnvs());
    await run(runner, "Two", { conversation: "b" });
    const [a, b] = t.views;
    expect(JSON.stringify(a.env)).not.toContain("123:made-up");
    expect(a.env.TZ).toBe("Asia/Kolkata");
    const folders = [a, b].flatMap(({ env, cwd }) => [env.HOME, env.TMPDIR, cwd]);
    expect(new Set(folders.filter((it) => it.startsWith(t.dir))).size).toBe(6);
    expect(existsSync(join(a.env.HOME, ".agent/settings.json"))).toBe(true);
  });

  test("gives way to another conversation's when there is no room, but not during its run", async () => {
    const t = await stage();
    const runner = t.runner({ maxProcesses: 1 });
    t.plan({ call: { name: "lookup" } }, { text: "First." }, { text: "Second." });
    let second: ReturnType<typeof run> | undefined;
    const first = await run(runner, "One", {
      on(event) {
        if (event.type !== "tool") return;
        second = run(runner, "Two", { conversation: "b" });
        event.respond({ text: "found" });
      },
    });
    expect([first, await second]).toMatchObject([{ text: "First." }, { text: "Second." }]);
    expect(await isRunning(t.views[0].pid)).toBe(false);
  });

  test("is ended if it ignores a stop", async () => {
    const t = await stage();
    const stop = new AbortController();
    t.plan({ text: "Working", hang: true });
    const end = await run(t.runner(), "One", {
      drafts: true,
      signal: stop.signal,
      on: () => stop.abort(),
    });
    expect(end.outcome).toBe("stopped");
    expect(await isRunning(t.views[0].pid)).toBe(false);
  });
});

describe("a fault", () => {
  test("of a missing program names it, in the log, the health and the run", async () => {
    const runner = (await stage()).runner({ command: ["no-such-agent", "acp"] });
    const report = vi.fn();
    await runner.start({ report });
    const detail = expect.stringMatching(/^no-such-agent is missing/);
    expect(report).toHaveBeenCalledWith(expect.objectContaining({ message: detail }));
    expect(runner.health()).toEqual(detail);
    expect(await run(runner, "One")).toMatchObject({ failure: "unavailable", detail });
  });

  test("at the start gives the agent's own words, without its key", async () => {
    const t = await stage();
    const env = { AT_START: "die", MODEL_API_KEY: "made-up-key" };
    const detail = "The agent exited with code 3. Cannot use [redacted]";
    expect(await run(t.runner({ env }), "One")).toMatchObject({ failure: "unavailable", detail });
    await expect(checkAgent({ ...t.agent, name: "a", dir: t.dir, env })).rejects.toThrow(detail);
  });

  test.each([
    ["a death", { text: "Half", exit: 1 }, "crashed", /exited with code 1/],
    [
      "garbage",
      { write: '{"a":1}\nSecret words', hang: true, deaf: true },
      "crashed",
      /other than the Agent Client Protocol\.$/,
    ],
    ["a wrong answer", { result: { done: true } }, "crashed", /invalid answer to session\/prompt/],
    ["silence", undefined, "stalled", /said nothing/],
    ["a missing login", { error: { code: -32000, message: "Log in" } }, "auth", /Log in/],
    ["a busy model", { error: { message: "Overloaded" } }, "overloaded", /Overloaded/],
    ["a refusal", { result: { stopReason: "refusal" } }, "refusal", /declined/],
  ])("such as %s gives no text, and the session goes on", async (_, move, failure, detail) => {
    const t = await stage();
    const runner = t.runner(move ? {} : { stallSeconds: 2 });
    const { sessionId } = await run(runner, "One");
    t.plan(move);
    const end = await run(runner, "Two", { sessionId });
    expect(end).toMatchObject({ failure, detail: expect.stringMatching(detail), events: [] });
    expect(end.summary).toMatch(move?.error ? /^The agent answered with error -\d+\.$/ : detail);
    expect(await run(runner, "Three", { sessionId })).toMatchObject({ text: "ok", sessionId });
  });

  test("is not a stray line among the messages", async () => {
    const t = await stage();
    t.plan({ write: "Thinking...\r\n", text: "Done." });
    const end = await run(t.runner({ env: { AT_START: "banner" } }), "One");
    expect(end).toMatchObject({ outcome: "completed", text: "Done." });
  });
});

describe("files", () => {
  test("are saved into the working folder, and sent only from there", async () => {
    const t = await stage();
    const runner = t.runner();
    const where = { conversation: "a" };
    const path = await runner.saveFile(where, "a.txt", Buffer.from("Hello"));
    await run(runner, "One");
    const [{ cwd, env }] = t.views;
    expect(path.startsWith(cwd)).toBe(true);
    expect(String(await runner.readFile(where, path, 100))).toBe("Hello");
    symlinkSync(env.HOME, join(cwd, "link"));
    await expect(runner.readFile(where, "link/x", 100)).rejects.toThrow(/outside/);
  });

  test.each([
    [false, ["inbox"]],
    [true, ["inbox", "list.md"]],
  ])("go with their sessions, unless they are notes (%s)", async (notes, left) => {
    const t = await stage();
    const runner = t.runner();
    const kept = await runner.saveFile({ conversation: "a", message: "1" }, "a", Buffer.from("a"));
    await run(runner, "One", { notes });
    const [{ cwd, env }] = t.views;
    writeFileSync(join(cwd, "list.md"), "Milk");
    await runner.forget("a", { before: 1, messages: [] });
    expect(existsSync(env.HOME)).toBe(true);
    await runner.forget("a", { before: Date.now() + 1, messages: ["2"] });
    expect([existsSync(env.HOME), existsSync(kept), readdirSync(cwd)]).toEqual([false, true, left]);
    await runner.forget("a", { before: 0, messages: ["1"], notesFrom: 0 });
    expect([existsSync(kept), readdirSync(cwd)]).toEqual([false, ["inbox"]]);
  });

  test("of an agent that is no longer configured are erased, with its process", async () => {
    const t = await stage();
    await run(t.runner(), "One");
    mkdirSync(join(t.dir, "agents", "unused"));
    await formerAgents(t.dir, ["other"]).forget("a");
    expect(readdirSync(join(t.dir, "agents", "scripted"))).toEqual([]);
    expect(await isRunning(t.views[0].pid)).toBe(false);
  });
});
