import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { startModel } from "../../../testkit/src/model/index.js";
import { oldestClaude, request, say, stage } from "../../test/harness.js";

const error = (status, type, message, headers = {}) => ({ status, type, message, headers });
const invalid = (message) => error(400, "invalid_request_error", message);
const stall = () => ({ fault: "stall" }) as const;

describe("a failure", () => {
  test("of the API is named, is never text, and leaves its input in the session", async () => {
    const t = await stage();
    const runner = t.runner({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
    const { sessionId } = await say(runner, "hello");
    const limit = "You have reached your specified API usage limits.";
    const cases = [
      ["billing", invalid("Your credit balance is too low to access the Anthropic API.")],
      ["billing", invalid("You're out of extra usage. Add more at claude.ai/settings/usage.")],
      [
        "billing",
        invalid("Third-party apps now draw from your extra usage, not your plan limits."),
      ],
      ["auth", invalid("This organization has been disabled.")],
      ["billing", error(402, "billing_error", "Pay up")],
      ["rate-limit", error(429, "rate_limit_error", "Slow down")],
      [
        "rate-limit",
        invalid(`${limit} You will regain access on 2031-01-01 at 00:00 UTC.`),
        Date.UTC(2031, 0),
      ],
      ["overloaded", error(529, "overloaded_error", "Overloaded")],
      ["overloaded", error(500, "api_error", "Oops")],
      ["unknown-model", error(404, "not_found_error", "model: x")],
      ["bad-request", invalid("messages.1.content.0: bad block")],
      ["too-long", invalid("prompt is too long: 2000000 tokens > 1000000 maximum")],
      ["too-long", error(413, "request_too_large", "Request exceeds the maximum size")],
      ["auth", error(403, "permission_error", "Forbidden")],
    ] as const;
    for (const [index, [failure, reply, resetsAt]] of cases.entries()) {
      t.model.script(() => reply);
      const end = await say(runner, `<${index}>`, { sessionId });
      expect(end, reply.message).toMatchObject({ failure, resetsAt, sessionId, events: [] });
    }
    t.model.script(() => "ok");
    expect(await say(runner, "again", { sessionId })).toMatchObject({ text: "ok" });
    expect(t.last().history.match(/<\d+>/g)).toEqual(cases.map((_, index) => `<${index}>`));
  });

  test.each([
    ["pinned", {}],
    ["oldest", { command: oldestClaude() }],
  ])("of the connection or a 529 can be waited out, on the %s CLI", async (_, cli) => {
    const t = await stage();
    const options = { ...cli, env: { CLAUDE_CODE_MAX_RETRIES: "0" } };
    const runner = t.runner(options);
    t.model.script(({ toolResults }) => (toolResults.length ? { fault: "drop" } : [{ send: "a" }]));
    const { sessionId, ...dropped } = await say(runner, "<prompt>");
    expect(dropped, dropped.detail).toMatchObject({ failure: "overloaded" });
    t.model.script(() => error(529, "overloaded_error", "Overloaded"));
    expect(await say(runner, "<1>", { sessionId })).toMatchObject({
      failure: "overloaded",
      sessionId,
    });
    await runner.close();

    const gone = await startModel();
    await gone.close();
    const offline = t.runner({ ...cli, env: { ...options.env, ANTHROPIC_BASE_URL: gone.url } });
    const refused = await say(offline, "<2>", { sessionId });
    expect(refused, refused.detail).toMatchObject({ failure: "overloaded", sessionId });
    await offline.close();

    t.model.script(() => "ok");
    expect(await say(t.runner(options), "<3>", { sessionId })).toMatchObject({ text: "ok" });
    expect(t.last().history.match(/<\w+>|sent/g)).toEqual([
      "<prompt>",
      "sent",
      "<1>",
      "<2>",
      "<3>",
    ]);
  });

  test("is given once the retries would add up to a long wait", async () => {
    const t = await stage(() => error(503, "api_error", "Down", { "retry-after": "11" }));
    const end = await say(t.runner(), "hi");
    expect(end).toMatchObject({ failure: "overloaded", resetsAt: expect.any(Number) });
    expect(t.model.requests.length).toBeLessThan(3);
  });

  test("with a 401 takes few tries, shows no key, and keeps a first input", async () => {
    const t = await stage(({ credential }) =>
      error(401, "authentication_error", `invalid key ${credential}`),
    );
    t.model.accept("plain-gateway-key");
    const runner = t.runner({ env: { ANTHROPIC_API_KEY: "plain-gateway-key" } });
    const { failure, detail, summary, sessionId } = await say(runner, "first");
    expect(failure).toBe("auth");
    expect(detail).toMatch(/invalid key \[redacted\]/i);
    expect(t.model.requests.length).toBeLessThanOrEqual(3);
    expect(summary).toMatch(/^The API answered 401\b/);
    expect(runner.health()).toMatch(/refused.+401.+ANTHROPIC_API_KEY/is);
    expect(summary + runner.health()).not.toMatch(/invalid key/i);
    t.model.script(() => "ok");
    await say(runner, "second", { sessionId });
    expect(runner.health()).toBeUndefined();
    expect(t.last().history).toMatch(/first.+second/s);
  });

  test("at a limit says when it lifts, and does not wait for that", async () => {
    const t = await stage(() => error(429, "rate_limit_error", "Wait", { "retry-after": "50" }));
    t.model.accept("sk-ant-oat01-made-up");
    const before = Date.now();
    const paused = await say(t.runner(), "hi");
    expect(paused).toMatchObject({ failure: "rate-limit", sessionId: t.last().sessionId });
    expect(paused.resetsAt).toBeGreaterThanOrEqual(before + 50_000);
    expect(t.model.requests).toHaveLength(1);

    t.model.script(() =>
      error(429, "rate_limit_error", "Limit", {
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-reset": "4000000000",
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
      }),
    );
    const env = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "sk-ant-oat01-made-up" };
    expect(await say(t.runner({ env }), "hi")).toMatchObject({
      failure: "rate-limit",
      resetsAt: 4_000_000_000_000,
    });
  });

  test("by refusal does not claim the input, which the CLI drops", async () => {
    const t = await stage(({ history }) => (history.includes("vile") ? { fault: "refuse" } : "ok"));
    const runner = t.runner();
    const { sessionId } = await say(runner, "kind");
    expect(await say(runner, "vile", { sessionId })).toMatchObject({
      failure: "refusal",
      sessionId: undefined,
      events: [],
    });
    await runner.close();
    expect(await say(t.runner(), "sorry", { sessionId })).toMatchObject({ text: "ok" });
    expect(t.last().history).toContain("kind");
  });

  test.each([
    ["deleted", (path) => rmSync(path)],
    ["empty", (path) => writeFileSync(path, "")],
    ["garbage", (path) => writeFileSync(path, "not json\n")],
    ["unreadable", (path) => rmSync(path) ?? mkdirSync(path)],
  ])("to resume a transcript that is %s is seen even with a warm process", async (_, damage) => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await say(runner, "one");
    damage(t.transcript(sessionId));
    expect(await say(runner, "two", { sessionId })).toMatchObject({
      failure: "session-missing",
      sessionId: undefined,
    });
    expect(t.model.requests).toHaveLength(1);
  });

  test("to start is not taken for a missing session", async () => {
    const t = await stage();
    const sessionId = randomUUID();
    const broken = t.runner({ command: t.shellScript("exit 1") });
    expect((await say(broken, "hi", { sessionId })).failure).toBe("crashed");
    for (const options of [{}, { command: oldestClaude() }]) {
      const runner = t.runner(options);
      const { failure } = await say(runner, "hi", { sessionId: randomUUID() });
      expect(failure).toBe("session-missing");
      expect(runner.health()).toBeUndefined();
    }
    expect((await say(broken, "hi", { sessionId: "../x" })).failure).toBe("session-missing");
  });

  test("to start shows in health, with the remedy, until the CLI starts again", async () => {
    const t = await stage();
    const command = t.shellScript(`exec "${t.pinned.command}" "$@"`);
    const runner = t.runner({ command });
    renameSync(command, `${command}.away`);
    expect((await say(runner, "hi")).failure).toBe("crashed");
    expect(runner.health()).toMatch(/not found.+npm install/);
    renameSync(`${command}.away`, command);
    // No run is needed, since a node that says it is down may be given none.
    await expect.poll(() => runner.health(), { timeout: 60_000 }).toBeUndefined();
    expect(await say(runner, "hi")).toMatchObject({ text: "ok" });

    const homeless = t.runner({ dir: command });
    expect((await say(homeless, "hi")).failure).toBe("other");
    expect(homeless.health()).toMatch(/could not be launched.+is writable/);
  });

  test("by a crash claims nothing, and the session goes on", async () => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await say(runner, "one");
    t.model.script(() => {
      process.kill(t.processes()[0].pid, "SIGKILL");
      return stall();
    });
    expect(await say(runner, "two", { sessionId })).toMatchObject({
      failure: "crashed",
      sessionId: undefined,
    });
    t.model.script(() => "ok");
    await say(runner, "three", { sessionId });
    // One that dies between runs costs no run at all.
    process.kill(t.processes()[0].pid, "SIGKILL");
    expect(await say(runner, "four", { sessionId })).toMatchObject({ text: "ok", sessionId });
    expect(t.last().history).toMatch(/one.+three.+four/s);
  });

  test("comes when the CLI does not offer the request's tool", async () => {
    const t = await stage();
    const command = t.shellScript(
      `exec "${t.pinned.command}" "$@" --disallowedTools mcp__chat__message`,
    );
    const end = await say(t.runner({ command }), "hi");
    expect(end).toMatchObject({ failure: "tool-missing", events: [] });
    expect(end.detail).toContain("mcp__chat__message");
  });

  test("ends a loop of tool calls, and the next run has the full allowance", async () => {
    const t = await stage(() => [{ send: "again" }]);
    const runner = t.runner({ maxModelCalls: 3 });
    const { failure, sessionId } = await say(runner, "hi");
    expect(failure).toBe("other");
    await say(runner, "hi", { sessionId });
    expect(t.model.requests).toHaveLength(6);
  });
});

describe("the watchdog", () => {
  test("ends a stalled stream, and a frozen process", async () => {
    const t = await stage(stall);
    const runner = t.runner({ stallSeconds: 1.5 });
    const { failure, sessionId } = await say(runner, "one");
    expect(failure).toBe("stalled");
    t.model.script(() => {
      process.kill(t.processes()[0].pid, "SIGSTOP");
      return "never read";
    });
    expect(await say(runner, "two", { sessionId })).toMatchObject({
      failure: "stalled",
      sessionId: undefined,
    });
    expect(t.last().history).toMatch(/one.+two/s);
    await runner.close();
    expect(t.processes()).toEqual([]);
  });

  test("waits for slow thinking, text and compaction, for the caller and for a tool", async () => {
    async function* slowly() {
      // Without the tags, the CLI would ask for its summary a second time.
      yield "<summary>";
      for (let piece = 0; piece < 45; piece++) yield await sleep(100, "word ");
      yield "</summary>";
    }
    const t = await stage(({ input, compacting }) => {
      if (compacting) return [{ text: slowly() }];
      if (input.endsWith("think")) return [{ thinking: slowly() }, { text: "ok" }];
      if (input.endsWith("write")) return [{ text: slowly() }];
      if (input.endsWith("call")) return [{ send: "x" }];
      if (input.endsWith("ask")) return [{ tool: "Bash", input: { command: "touch x" } }];
      if (input.endsWith("tool")) return [{ tool: "Bash", input: { command: "sleep 4.5" } }];
      return "ok";
    });
    // The CLI's timeout is for the operator's servers, and not for the caller's tools.
    const env = { MCP_TOOL_TIMEOUT: "1000" };
    const runner = t.runner({
      env,
      stallSeconds: 3,
      tools: ["Bash"],
      allowedTools: ["Bash(sleep *)"],
    });
    const on = async (event) => {
      if (event.type === "tool") event.respond(await sleep(4500, { text: "sent" }));
      if (event.type === "permission") event.respond(await sleep(4500, true));
    };
    const { sessionId } = await say(runner, "hi");
    await say(runner, "more", { sessionId });
    const ends = await Promise.all([
      say(runner, "", { sessionId, input: "compact" }),
      ...["think", "write", "call", "ask", "tool"].map((text) =>
        say(runner, text, { conversation: text, on }),
      ),
    ]);
    expect(ends.map(({ outcome }) => outcome)).toEqual(Array(6).fill("completed"));
    expect(t.model.requests.flatMap(({ toolResults }) => toolResults)).toContain("sent");
  });
});

describe("a stop", () => {
  test("hangs up on the model, and keeps the session and the process", async () => {
    const t = await stage();
    const runner = t.runner();
    const stopper = new AbortController();
    t.model.script(() => stopper.abort() ?? stall());
    const { outcome, sessionId } = await say(runner, "one", { signal: stopper.signal });
    expect(outcome).toBe("stopped");
    await expect.poll(() => t.last().signal.aborted, { timeout: 30_000 }).toBe(true);
    const warm = t.processes();
    t.model.script(() => "ok");
    expect(await say(runner, "two", { sessionId })).toMatchObject({ text: "ok" });
    expect(t.last().history).toMatch(/one.+two/s);
    expect(t.processes()).toEqual(warm);
  });

  test("works at any moment, and says truly whether the input was kept", async () => {
    const t = await stage();
    const runner = t.runner();
    const { sessionId } = await say(runner, "hello");
    const kept = [];
    for (const ms of [0, 1, 2, 4, 8, 16, 32]) {
      t.model.script(stall);
      const end = await say(runner, `<${ms}>`, { sessionId, signal: AbortSignal.timeout(ms) });
      expect(end.outcome).toBe("stopped");
      if (end.sessionId) kept.push(`<${ms}>`);
    }
    await say(runner, "<early>", { sessionId, signal: AbortSignal.abort() });
    await runner.close();
    t.model.script(() => "ok");
    await say(t.runner(), "end", { sessionId });
    expect(kept).not.toEqual([]);
    expect(t.last().history.match(/<\w+>/g)).toEqual(kept);
  });

  test.each([
    ["tool call", { send: "x" }],
    ["permission", { tool: "Bash", input: { command: "touch x" } }],
  ])("comes from leaving the loop at a %s", async (_, block) => {
    const t = await stage(() => [block]);
    const runner = t.runner({ tools: ["Bash"] });
    for await (const _ of runner.run(request("one"))) break;
    expect(t.model.requests).toHaveLength(1);
    const warm = t.processes();
    t.model.script(() => "ok");
    expect(await say(runner, "two", { sessionId: t.last().sessionId })).toMatchObject({
      text: "ok",
    });
    expect(t.last().history).toMatch(/one.+two/s);
    expect(t.processes()).toEqual(warm);
  });
});
