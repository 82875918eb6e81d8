import { EventEmitter, once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, oldestClaude, PNG, read, say, shop, stage, write } from "../../test/harness.js";
import { createHooks } from "./hooks.js";

const MCP_SERVER = `
import { createInterface } from "node:readline";
const inputSchema = { type: "object" };
const tools = [{ name: "look.up", inputSchema, annotations: { readOnlyHint: true } }, { name: "pay", inputSchema }];
createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (params?.arguments?.fault === "hang") return;
  if (params?.arguments?.fault === "exit") process.exit(1);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "till", version: "1" } },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: params?.name + " ok" }] },
  }[method];
  const body = result ? { result } : { error: { code: -32601, message: "Not found" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...body }));
});`;

function allowAll(event) {
  if (event.type === "permission") event.respond(true);
  else if (event.type === "tool") event.respond({ text: "sent", endsRun: event.input.final });
  else event.respond?.();
}
const text = (words) => [{ type: "text", text: words }];
const record = (end) =>
  end.of("call").map(({ id, tool, readOnly }) => {
    const ends = end.of("call-ended").filter((event) => event.id === id);
    return [tool, readOnly, ...ends.flatMap(({ outcome, result }) => [outcome, result])];
  });

describe.each([
  ["pinned", {}],
  ["oldest", { command: oldestClaude() }],
])("the %s CLI", (_, cli) => {
  test("each call is reported before it runs, and once more with its outcome", async () => {
    const server = join((await stage()).folder("till", { "till.mjs": MCP_SERVER }), "till.mjs");
    const mcpServers = { till: { command: process.execPath, args: [server] } };
    const t = await shop({ mcpServers, deniedTools: ["Bash(rm *)"], sandbox: false }, cli);
    const file = (name) => join(t.workspace, name);
    const results = t.calls(
      bash("echo one | tee made", { description: "A caption" }),
      bash("exit 3"),
      bash("rm made"),
      bash("touch refused"),
      bash("touch denied"),
      write(file("new"), "words"),
      read(file("new")),
      { tool: "mcp__till__pay", input: {} },
      { tool: "mcp__till__look_up", input: {} },
      { send: "Done" },
    );
    const end = await t.turn({
      calls: true,
      on(event) {
        const command = event.input?.command;
        if (event.type === "call" && command === "touch refused") event.respond("Skipped.");
        else if (event.type === "permission" && command === "touch denied") event.respond(false);
        else allowAll(event);
      },
    });

    expect(record(end)).toEqual([
      ["Bash", false, "done", "one"],
      ["Bash", false, "failed", "Exit code 3"],
      ["Bash", false, "denied", expect.stringContaining("has been denied")],
      ["Bash", false, "denied", "Skipped."],
      ["Bash", false, "denied", "Permission for this call was not given."],
      ["Write", false, "done", "The file was written."],
      ["Read", true, "done", expect.stringContaining("words")],
      ["mcp__till__pay", false, "done", "pay ok"],
      ["mcp__till__look_up", true, "done", "look.up ok"],
    ]);
    const [first] = end.of("call");
    expect(first.view).toEqual({ kind: "command", command: "echo one | tee made" });
    expect(first.input).toEqual({ command: "echo one | tee made" });
    expect(end.of("permission")[0].call).toBe(first.id);
    expect(results[3]).toContain("Skipped.");
    expect(["made", "refused", "denied"].map(file).map(existsSync)).toEqual([true, false, false]);
    expect(end.of("step")).toEqual([]);
  });

  test("a subagent's calls are reported under its id, and its batches take no input", async () => {
    const t = await shop({ sandbox: false }, cli);
    const input = { description: "A caption", prompt: "SUBTASK", run_in_background: false };
    t.model.script(({ messages, toolResults }) => {
      if (toolResults.length > 0) return "Finished";
      return messages[0].text.includes("SUBTASK") ? [bash("echo sub")] : [{ tool: "Agent", input }];
    });
    const end = await t.turn({ calls: true, steering: true, on: allowAll });

    expect(record(end)).toEqual([
      ["Agent", false, "done", expect.stringContaining("Finished")],
      ["Bash", false, "done", "sub"],
    ]);
    expect(end.of("call").map(({ subagent }) => typeof subagent)).toEqual(["undefined", "string"]);
    expect(end.of("call")[0].input).not.toHaveProperty("description");
    expect(end.of("step")).toHaveLength(1);
  });

  test("steering reaches the next model call as a user's plain text, and the session keeps it", async () => {
    const t = await shop({ sandbox: false }, cli);
    const secret = join(t.folder("shop", { "notes.txt": "FILE-CONTENT" }), "notes.txt");
    t.calls(bash("echo 1"), bash("echo 2"), { send: "Done", final: true });
    const inputs = [
      text("/clear"),
      [...text(`see @${secret}`), { type: "image", mimeType: "image/png", data: PNG }],
    ];
    let steeredAt = 0;
    const end = await t.turn({
      steering: true,
      on(event) {
        if (event.type !== "step") return allowAll(event);
        steeredAt = Date.now();
        event.respond(inputs.shift());
      },
    });

    expect(end).toMatchObject({ outcome: "completed", sessionId: expect.any(String) });
    expect(end.of("step")).toHaveLength(2);
    const [, second, third] = t.model.requests;
    expect(t.model.requests).toHaveLength(3);
    expect(second.messages.at(-1)).toEqual({
      role: "user",
      text: expect.stringContaining("/clear"),
    });
    expect(third.messages.at(-1).text).toContain(`see @${secret}`);
    expect(third.media).toEqual(["image/png"]);
    expect(third.body).not.toContain("FILE-CONTENT");

    await t.restart();
    const last = await t.shop.lastInput(end.sessionId, new AbortController().signal);
    expect(last.answered).toBe(true);
    expect(last.at).toBeGreaterThanOrEqual(steeredAt);
    expect((await t.turn({ steering: true })).outcome).toBe("completed");
    expect(t.last().history.split("/clear")).toHaveLength(2);
  });

  test("steering that is overtaken by a stop starts no turn, and the session has it once", async () => {
    const t = await shop({ sandbox: false }, cli);
    t.calls(bash("echo 1"));
    const stop = new AbortController();
    const end = await t.turn({
      steering: true,
      signal: stop.signal,
      on(event) {
        if (event.type !== "step") return allowAll(event);
        event.respond(text("STEERED"));
        stop.abort();
      },
    });
    expect(end).toMatchObject({ outcome: "stopped", sessionId: expect.any(String) });

    expect(await t.turn({ steering: true }, "NEXT")).toMatchObject({ text: "ok" });
    expect(t.model.requests).toHaveLength(2);
    expect(t.last().history.split("STEERED")).toHaveLength(2);
  });
});

test("a call that is never answered does not run", async () => {
  const t = await shop({ sandbox: false, allowedTools: ["Bash"] });
  t.calls(bash("touch made"));
  const stop = new AbortController();
  const on = (event) => event.type === "call" && stop.abort();
  expect((await t.turn({ calls: true, signal: stop.signal, on })).outcome).toBe("stopped");
  await t.shop.close();
  expect(existsSync(join(t.workspace, "made"))).toBe(false);
});

test("a command that a stop cuts off gets no outcome", async () => {
  const t = await shop({ sandbox: false, allowedTools: ["Bash"] });
  t.calls(bash("touch began; sleep 60"));
  const stop = new AbortController();
  const turn = t.turn({ calls: true, signal: stop.signal, on: allowAll });
  await expect.poll(() => existsSync(join(t.workspace, "began")), { timeout: 30_000 }).toBe(true);
  stop.abort();
  expect(record(await turn)).toEqual([["Bash", false]]);
});

test("a background subagent's call waits for a run, which ends with the call", async () => {
  const t = await shop({ sandbox: false, allowedTools: ["Bash"] });
  const notes = join(t.folder("shop", { notes: "old\n" }), "notes");
  const input = { description: "Helper", prompt: "SUBTASK", run_in_background: true };
  const subagent = [[read(notes)], [bash("echo new >> notes")], "Finished"];
  const main = [[{ tool: "Agent", input }], "Started", "Still at it", "It has finished"];
  const gate = new EventEmitter();
  const waits = [once(gate, "start"), undefined, once(gate, "finish")];
  t.model.script(async ({ messages }) => {
    if (!messages[0].text.includes("SUBTASK")) return main.shift();
    await waits.shift();
    return subagent.shift();
  });
  const setup = { calls: true, steering: true, on: allowAll };
  const awaitTurn = async () =>
    expect(await t.shop.awaitBackground("a", new AbortController().signal)).toBe("turn");
  expect((await t.turn(setup)).background).toEqual(["Helper"]);

  gate.emit("start");
  await awaitTurn();
  expect(readFileSync(notes, "utf8")).toBe("old\n");
  const forCall = await t.turn({ ...setup, adopt: true });
  expect(forCall).toMatchObject({ outcome: "completed", text: "", background: ["Helper"] });
  expect(record(forCall)).toEqual([["Bash", false, "done", ""]]);
  expect(readFileSync(notes, "utf8")).toBe("old\nnew\n");
  expect(await t.turn(setup, "How is it going?")).toMatchObject({ text: "Still at it" });

  gate.emit("finish");
  await awaitTurn();
  expect(await t.turn({ ...setup, adopt: true })).toMatchObject({ text: "It has finished" });
});

test("steering that comes at the cap on model calls stays in the session", async () => {
  const t = await stage();
  const runner = t.runner({ maxModelCalls: 1 });
  t.calls({ send: "Hello" });
  const on = (event) => (event.type === "step" ? event.respond(text("STEERED")) : allowAll(event));
  const { sessionId, events } = await say(runner, "hi", { steering: true, on });
  expect(events.at(-1).type).toBe("step");
  await say(runner, "again", { steering: true, sessionId });
  expect(t.model.requests).toHaveLength(2);
  expect(t.last().history.split("STEERED")).toHaveLength(2);
});

test("redact removes the CLI's key from a result, and nothing else", async () => {
  const t = await stage();
  expect(t.runner().redact(` KEY=${t.model.apiKey}\n`)).toBe(" KEY=[redacted]\n");
});

test("a chat with no tools of the CLI's registers no hook for calls", async () => {
  const t = await stage();
  const log = join(t.scratch, "stdin");
  const runner = t.runner({ command: t.shellScript(`tee ${log} | "${t.pinned.command}" "$@"`) });
  t.calls({ send: "Hello", final: true });
  expect((await say(runner, "hi", { calls: true })).outcome).toBe("completed");
  expect(JSON.parse(readFileSync(log, "utf8").split("\n")[0]).request.hooks).toEqual({});
});

test("the model sees the pictures of a tool's result", async () => {
  const t = await stage();
  t.calls({ send: "Hello" });
  const images = [{ mimeType: "image/png", data: PNG }];
  await say(t.runner(), "hi", { on: (event) => event.respond?.({ text: "A chart", images }) });
  expect(t.last().toolResults[0]).toContain("A chart");
  expect(t.last().media).toEqual(["image/png"]);
});

test("an MCP call that times out or loses its server has an unknown outcome", async () => {
  const t = await stage();
  const server = join(t.folder("till", { "till.mjs": MCP_SERVER }), "till.mjs");
  const mcpServers = { till: { command: process.execPath, args: [server] } };
  const runner = t.runner({ mcpServers, env: { ...t.pinned.env, MCP_TOOL_TIMEOUT: "1500" } });
  t.calls(...["hang", "exit"].map((fault) => ({ tool: "mcp__till__pay", input: { fault } })));
  const { events } = await say(runner, "hi", { calls: true, on: allowAll });
  expect(events.filter(({ type }) => type === "call-ended")).toMatchObject([
    { outcome: "unknown", result: expect.stringMatching(/timed out/) },
    { outcome: "unknown", result: expect.stringMatching(/closed|dropped/) },
  ]);
});

test("an interrupted call ends at once, as unknown", async () => {
  const passed = [];
  const pass = (call) => {
    passed.push(call);
    call.respond(undefined, { reported: true });
  };
  const hooks = createHooks({ wanted: { calls: true }, tools: [], send() {}, pass });
  const serve = (input) =>
    hooks.serve({
      request_id: "r",
      request: { input: { tool_use_id: "c", tool_name: "Bash", ...input } },
    });
  serve({ hook_event_name: "PreToolUse" });
  await expect.poll(() => passed).toHaveLength(1);
  serve({ hook_event_name: "PostToolUseFailure", is_interrupt: true });
  expect(passed[1]).toMatchObject({ type: "end", id: "c", outcome: "unknown" });
});

test("a subagent's question that outlasts its run comes again with its call's start", async () => {
  const t = await shop({ sandbox: false });
  const input = { description: "Helper", prompt: "SUBTASK", run_in_background: true };
  const subagent = [[bash("touch made")]];
  const main = [[{ tool: "Agent", input }]];
  const gate = new EventEmitter();
  const asked = once(gate, "asked");
  t.model.script(({ messages }) =>
    messages[0].text.includes("SUBTASK")
      ? (subagent.shift() ?? once(gate, "never"))
      : (main.shift() ?? asked.then(() => "Started")),
  );
  const on = (event) =>
    event.type === "permission" && event.tool === "Bash" ? gate.emit("asked") : allowAll(event);
  await t.turn({ calls: true, on });
  const later = await t.turn({ calls: true, adopt: true, on: allowAll });
  expect(record(later)).toEqual([["Bash", false, "done", ""]]);
  expect(later.of("permission")[0].call).toBe(later.of("call")[0].id);
});
