import { mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { MESSAGE, PNG, SETUP, say, stage } from "../test/harness.js";
import { claudeCli } from "./index.js";

afterEach(() => vi.unstubAllEnvs());

test("a process gives way to the program that started it", async () => {
  const t = await stage();
  await say(t.runner({ spare: false }), "one");
  const priorities = t.processes().map(({ pid }) => getPriority(pid));
  expect(priorities).toEqual([Math.min(getPriority() + 10, 19)]);
});

describe("a session", () => {
  test("keeps its history warm, after a restart with another token, and after a move", async () => {
    const t = await stage(() => "fine\u2028thanks");
    const first = t.runner();
    const { sessionId, ...one } = await say(first, "one");
    expect(one).toMatchObject({ outcome: "completed", text: "fine\u2028thanks" });
    expect(t.last()).toMatchObject({ sessionId, input: "one", tools: ["mcp__chat__message"] });
    expect(t.last().body.length).toBeLessThan(3000);
    const warm = t.processes();
    await say(first, "two", { sessionId });
    expect(t.processes()).toEqual(warm);
    await first.close();

    const moved = join(t.scratch, "x".repeat(150));
    renameSync(t.dir, moved);
    t.model.accept("sk-ant-oat01-rotated");
    const env = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "sk-ant-oat01-rotated" };
    expect(await say(t.runner({ dir: moved, env }), "three", { sessionId })).toMatchObject({
      sessionId,
    });
    expect(t.last().credential).toBe("sk-ant-oat01-rotated");
    expect(t.last().history).toMatch(/^one\nfine.+two\nfine.+three$/s);
  });

  test("takes on a new prompt, model and tool set, and goes back to the default model", async () => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await say(runner, "one");
    const defaultModel = t.last().model;
    await say(runner, "two", { sessionId, systemPrompt: "Be verbose." });
    expect(t.last().system).toContain("Be verbose.");
    expect(t.last().system).not.toContain("Be brief.");
    const tools = [MESSAGE, { ...MESSAGE, name: "recall" }];
    await say(runner, "three", { sessionId, systemPrompt: "Be verbose.", tools });
    expect(t.last().tools).toEqual(["mcp__chat__message", "mcp__chat__recall"]);
    await say(runner, "four", { sessionId, systemPrompt: "Be verbose.", tools, model: "haiku" });
    expect(t.last().model).toContain("haiku");
    await say(runner, "five", { sessionId, systemPrompt: "Be verbose.", tools });
    expect(t.last()).toMatchObject({ sessionId, model: defaultModel });
    expect(t.last().history).toMatch(/one.+two.+three.+four.+five/s);
    expect(t.processes()).toHaveLength(1);
  });

  test("is not served by the warm process of another session", async () => {
    const t = await stage();
    const runner = t.runner();
    const old = await say(runner, "old words");
    const fresh = await say(runner, "new words");
    expect(t.last().history).toBe("new words");
    expect(fresh.sessionId).not.toBe(old.sessionId);
    await say(runner, "again", { sessionId: old.sessionId });
    expect(t.last().history).toBe("old words\nok\nagain");
  });

  test("is charged for each run alone, also after a resume", async () => {
    const t = await stage();
    const first = t.runner({ model: "sonnet" });
    const { sessionId, usage } = await say(first, "one");
    const warm = await say(first, "two", { sessionId });
    await first.close();
    const resumed = await say(t.runner({ model: "sonnet" }), "three", { sessionId });
    const tokens = t.model.requests.map(({ body }) => Math.ceil(body.length / 4));
    expect(usage).toMatchObject({ model: t.last().model, contextTokens: tokens[0] + 10 });
    expect(usage.contextWindow).toBeGreaterThanOrEqual(200_000);
    // Output tokens cost five times as much, and the stand-in reports ten of them.
    const price = usage.costUsd / (tokens[0] + 50);
    expect(price).toBeGreaterThan(0);
    expect(warm.usage.costUsd).toBeCloseTo(price * (tokens[1] + 50), 8);
    expect(resumed.usage.costUsd).toBeCloseTo(price * (tokens[2] + 50), 8);
  });

  test("is compacted on request, and stays as it is if that fails", async () => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await say(runner, "early words");
    await say(runner, "later words", { sessionId });
    t.model.script(() => ({ status: 402, type: "billing_error", message: "Pay up" }));
    expect(await say(runner, "", { sessionId, input: "compact" })).toMatchObject({
      failure: "billing",
      events: [],
    });

    t.model.script(({ compacting }) => (compacting ? "<summary>The gist</summary>" : "ok"));
    const end = await say(runner, "", { sessionId, input: "compact" });
    expect(end).toMatchObject({ outcome: "completed", text: "", sessionId, events: [] });
    expect(end.usage.contextTokens).toBeGreaterThan(0);
    expect(t.last().history).toContain("early words");
    await say(runner, "/clear", { sessionId });
    expect(t.last()).toMatchObject({ sessionId, input: expect.stringContaining("/clear") });
    expect(t.last().history).toContain("The gist");
    expect(t.last().history).not.toContain("early words");
  });
});

describe("a run", () => {
  test("reports text and calls in order, and a final call saves the second request", async () => {
    const t = await stage(({ toolResults }) =>
      toolResults.length === 0
        ? [{ thinking: "secret" }, { text: "first" }, { send: "wait" }]
        : [{ text: "a" }, { text: "b" }, { send: "done", final: true }],
    );
    const end = await say(t.runner(), "hi");
    expect(end).toMatchObject({ outcome: "completed", text: "a\n\nb" });
    expect(end.events).toMatchObject([
      { type: "text", text: "first" },
      { type: "tool", name: "message", input: { text: "wait" } },
      { type: "text", text: "a" },
      { type: "text", text: "b" },
      { type: "tool", input: { text: "done", final: true } },
    ]);
    expect(t.model.requests.map(({ toolResults }) => toolResults)).toEqual([[], ["sent"]]);
  });

  test("reports the CLI's own tool calls when asked, between the texts around them", async () => {
    const bash = (command) => ({ tool: "Bash", input: { command } });
    const t = await stage(({ toolResults }) =>
      toolResults.length === 0
        ? [{ text: "a" }, bash("echo 1"), { text: "b" }, bash("touch x"), { send: "c" }]
        : "d",
    );
    const runner = t.runner({ tools: ["Bash"] });
    const on = (event) => event.respond?.(event.type === "tool" ? { text: "sent" } : true);
    const { sessionId, events } = await say(runner, "hi", { activity: true, on });
    expect(events).toMatchObject([
      { type: "text", text: "a" },
      { type: "activity", ...bash("echo 1") },
      { type: "text", text: "b" },
      { type: "activity", ...bash("touch x") },
      { type: "permission", ...bash("touch x") },
      { type: "tool", name: "message" },
      { type: "text", text: "d" },
    ]);
    const unasked = await say(runner, "hi", { sessionId, on });
    expect(unasked.events).toMatchObject(
      events.flatMap(({ type }) => (type === "activity" ? [] : { type })),
    );
  });

  test("streams drafts only when asked", async () => {
    let seen = () => {};
    async function* pieces() {
      const waiting = new Promise<void>((resolve) => {
        seen = resolve;
      });
      yield "Hel";
      await waiting;
      yield "lo";
    }
    const t = await stage(() => [{ thinking: "secret" }, { text: pieces() }]);
    const runner = t.runner();
    const { sessionId, events } = await say(runner, "hi", { drafts: true, on: () => seen() });
    expect(events).toEqual([
      { type: "draft", text: "Hel" },
      { type: "draft", text: "Hello" },
      { type: "text", text: "Hello" },
    ]);
    t.model.script(() => "plain");
    const plain = await say(runner, "hi", { sessionId });
    expect(plain.events).toEqual([{ type: "text", text: "plain" }]);
  });

  test("reports only the whole answer when a cut stream is retried", async () => {
    async function* cut() {
      yield "Half an";
      await sleep(50);
      throw new Error("The connection drops.");
    }
    const replies = [[{ text: cut() }], "A whole answer."];
    const t = await stage(() => replies.shift());
    expect((await say(t.runner(), "hi")).events).toEqual([
      { type: "text", text: "A whole answer." },
    ]);
  });

  test("passes images and PDFs, and nothing that the API would refuse", async () => {
    const t = await stage();
    const runner = t.runner();
    const input = [
      { type: "text", text: " \n" },
      { type: "image", mimeType: "image/png", data: PNG },
      { type: "pdf", mimeType: "application/pdf", data: Buffer.from("%PDF-1.4") },
      { type: "text", text: "half \ud83d, whole 😀" },
    ] as const;
    expect((await say(runner, "", { input })).outcome).toBe("completed");
    expect(t.last().media).toEqual(["image/png", "application/pdf"]);
    expect(t.last().input).toContain("half \ufffd, whole 😀");
    expect((await say(runner, " ")).detail).toContain("input is empty");
  });

  test("works with no tools and no prompt", async () => {
    const t = await stage();
    expect(await say(t.runner(), "hi", { tools: [], systemPrompt: "" })).toMatchObject({
      text: "ok",
    });
    expect(t.last().tools).toEqual([]);
    expect(t.last().system.length).toBeLessThan(200);
  });
});

describe("the lockdown", () => {
  test("keeps chat text as text", async () => {
    const t = await stage();
    const runner = t.runner();
    const file = join(t.scratch, "private.txt");
    writeFileSync(file, "FILE-CONTENT");
    const { sessionId } = await say(runner, "--help");
    writeFileSync(join(t.dir, "work", sessionId, "cwd", "near.txt"), "FILE-CONTENT");
    for (const text of [`@${file}`, "@near.txt", "/clear", "/compact", "-p", "!ls"]) {
      await say(runner, text, { sessionId });
      expect(t.last()).toMatchObject({ sessionId, input: text });
      expect(t.last().body).not.toContain("FILE-CONTENT");
    }
    expect(t.last().messages[0].text).toBe("--help");
  });

  test("hides the operator's settings, instructions and variables", async () => {
    const t = await stage();
    const configDir = join(t.scratch, "operator");
    mkdirSync(configDir);
    writeFileSync(join(configDir, "settings.json"), '{"env":{"FROM_SETTINGS":"LEAK"}}');
    for (const dir of [configDir, t.scratch]) writeFileSync(join(dir, "CLAUDE.md"), "LEAK");
    vi.stubEnv("TELEGRAM_BOT_TOKEN", "LEAK");
    const command = "printenv; ls -A | wc -l";
    t.model.script(({ toolResults }) =>
      toolResults.length ? "ok" : [{ tool: "Bash", input: { command } }],
    );
    const env = { CLAUDE_CODE_MAX_RETRIES: "7" };
    await say(t.runner({ configDir, env, tools: ["Bash"], allowedTools: ["Bash"] }), "hi");
    expect(t.last().toolResults[0]).toContain("CLAUDE_CODE_MAX_RETRIES=7");
    expect(t.last().toolResults[0]).toMatch(/\n\s*0$/);
    expect(t.last().body).not.toContain("LEAK");
    expect(readdirSync(join(configDir, "projects"))).toEqual([t.last().sessionId]);
    for (const dir of [t.dir, join(t.dir, "work")]) expect(statSync(dir).mode & 0o777).toBe(0o700);
  });

  test("asks before an operator's tool runs, with its exact input", async () => {
    const t = await stage();
    const server = join(t.scratch, "server.cjs");
    writeFileSync(
      server,
      `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
        const { id, method, params } = JSON.parse(line);
        const result = {
          initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
          "tools/list": { tools: [{ name: "add", inputSchema: { type: "object" } }] },
          "tools/call": { content: [{ type: "text", text: "added " + params?.arguments?.note }] },
        }[method];
        const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
      });`,
    );
    const calls = [
      { tool: "Bash", input: { command: "touch denied" } },
      { tool: "Bash", input: { command: "touch allowed" } },
      { tool: "mcp__notes__add", input: { note: "milk" } },
    ];
    const todo = [...calls];
    t.model.script(() => (todo.length ? todo.splice(0, 1) : "ok"));
    const mcpServers = {
      notes: { command: process.execPath, args: [server] },
      broken: { command: join(t.scratch, "absent") },
    };
    const runner = t.runner({ tools: ["Bash"], mcpServers, spare: true });
    await runner.start({ likely: SETUP, report: t.report });
    const { events, sessionId } = await say(runner, "go", {
      on: (event) =>
        event.type === "permission" && event.respond(event.input.command !== "touch denied"),
    });
    expect(events.filter(({ type }) => type === "permission")).toEqual(
      calls.map((call) => ({
        type: "permission",
        ...call,
        view: call.tool === "Bash" ? { kind: "command", ...call.input } : undefined,
        respond: expect.any(Function),
      })),
    );
    expect(readdirSync(join(t.dir, "work", sessionId, "cwd"))).toEqual(["allowed"]);
    expect(t.last().toolResults).toEqual(["added milk"]);
    expect(t.reports.filter(({ level }) => level === "warn")).toMatchObject([
      { event: "mcp-server-down", message: expect.stringContaining('"broken"') },
    ]);
  });
});

describe("start", () => {
  test("passes without a model call, and leaves no folder behind", async () => {
    const t = await stage();
    const runner = t.runner();
    await runner.start({ report: t.report });
    await runner.close();
    expect(t.reports).toMatchObject([{ event: "runner-ready", detail: { version: "2.1.358" } }]);
    expect(t.model.requests).toEqual([]);
    expect(readdirSync(join(t.dir, "work")).sort()).toEqual(["conversations", "processes"]);
  });

  test("names the remedy for a CLI that is missing, old, broken or logged out", async () => {
    const t = await stage();
    const initAnswer = (claude_code_version) => {
      const response = { request_id: "initialize", response: { claude_code_version } };
      const line = JSON.stringify({ type: "control_response", response });
      return t.shellScript(`echo '${line}'; cat >/dev/null`);
    };
    const old = t.shellScript(`echo "error: unknown option '--restricted'" >&2; exit 1`);
    for (const [options, error] of [
      [{ command: join(t.scratch, "absent") }, /not found.+npm install.+claude\.command/],
      [{ command: old }, /too old.+--restricted.+npm install/],
      [{ command: initAnswer("2.1.336") }, /too old.+2\.1\.336.+2\.1\.337 or later.+npm install/],
      [{ command: initAnswer(undefined) }, /too old.+does not report its version/],
      [{ command: t.shellScript("echo $ANTHROPIC_API_KEY >&2; exit 3") }, /code 3\. \[redacted\]/],
      [{ command: t.scratch }, /did not start.+EACCES/],
      [{ env: { ANTHROPIC_API_KEY: "" } }, /not logged in.+ANTHROPIC_API_KEY/],
    ] as const) {
      const runner = t.runner(options);
      await expect(runner.start()).rejects.toThrow(error);
      expect(runner.health()).toMatch(error);
    }
    const unstarted = t.runner({ command: initAnswer("2.1.99") });
    expect((await say(unstarted, "hi")).detail).toMatch(/too old/);
  });

  test("is never reached with bad options", () => {
    expect(() => claudeCli({ maxProcesses: 0 })).toThrow(/maxProcesses/);
    expect(() => claudeCli({ modle: "x" })).toThrow(/modle/);
    expect(() => claudeCli({ mcpServers: { chat: { command: "x" } } })).toThrow(/is taken/);
  });
});
