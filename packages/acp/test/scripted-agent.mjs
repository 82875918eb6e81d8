// An agent that speaks the protocol by hand, so that it can also break it. It asks the test at
// MODEL_URL for each move, and keeps its sessions in HOME.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text as readText } from "node:stream/consumers";

const { MODEL_URL, HOME, CAPABILITIES, AT_START } = process.env;
const agentCapabilities = JSON.parse(
  CAPABILITIES ?? '{"loadSession":true,"mcpCapabilities":{"http":true}}',
);
const waiting = new Map();
let session;
let isDeaf = false;
let cancel = new AbortController();

const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const send = (message) => process.stdout.write(line(message));
const update = (update) =>
  send({ method: "session/update", params: { sessionId: session.id, update } });
const say = (text) =>
  update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const save = (history) => writeFileSync(join(HOME, session.id), JSON.stringify(history));
const load = (id) => JSON.parse(readFileSync(join(HOME, id), "utf8"));

function ask(method, params, write = send) {
  const id = randomUUID();
  write({ id, method, params });
  return new Promise((resolve) => waiting.set(id, resolve));
}

const post = (url, body, headers) =>
  new Promise((resolve, reject) =>
    request(url, { method: "POST", headers, signal: cancel.signal }, (answer) =>
      resolve(readText(answer)),
    )
      .on("error", reject)
      .end(body),
  );

async function callTool(params) {
  const { url, headers, command, args, env } = session.server;
  const pairs = (list) => Object.fromEntries(list.map(({ name, value }) => [name, value]));
  if (url) {
    const types = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const body = line({ id: 1, method: "tools/call", params });
    return JSON.parse(/\{.*\}/.exec(await post(url, body, { ...types, ...pairs(headers) }))[0])
      .result;
  }
  const bridge = spawn(command, args, { env: pairs(env) });
  createInterface(bridge.stdout).on("line", receive);
  return ask("tools/call", params, (message) => bridge.stdin.write(line(message)));
}

/** Reports a call of the agent's own tool, as the move's `own` describes it. */
async function ownTool({ asks = true, startsFirst = !asks, ends = true, ...given }) {
  const toolCall = { toolCallId: "1", title: "bash", kind: "execute", ...given };
  const report = (status) => update({ sessionUpdate: "tool_call_update", ...toolCall, status });
  update({ sessionUpdate: "tool_call", ...toolCall });
  if (startsFirst) report("in_progress");
  const kinds = ["allow_always", "allow_once", "reject_once"];
  const options = kinds.map((kind) => ({ kind, optionId: kind, name: kind }));
  const { outcome } = asks
    ? await ask("session/request_permission", { sessionId: session.id, toolCall, options })
    : { outcome: { optionId: "unasked" } };
  if (ends) report(outcome.optionId === "reject_once" ? "failed" : "completed");
  return outcome.optionId ?? outcome.outcome;
}

async function answer(prompt) {
  const history = [...load(session.id), prompt.map(({ text }) => text).join("\n")];
  for (let toolResult; !cancel.signal.aborted; ) {
    const view = { history: history.join("\n"), toolResult, prompt, ...session };
    const about = { pid: process.pid, env: process.env, cwd: process.cwd() };
    const move = JSON.parse(await post(MODEL_URL, JSON.stringify({ ...view, ...about })));
    if (move.error) throw move.error;
    isDeaf = move.deaf;
    if (move.write) process.stdout.write(move.write);
    if (move.text) say(move.text);
    if (move.text) history.push(move.text);
    for (const it of move.updates ?? []) update(it);
    if (move.exit) process.exit(move.exit);
    if (move.hang) await new Promise(() => {});
    if (move.own) toolResult = await ownTool({ toolCallId: String(history.push("")), ...move.own });
    else if (move.call) toolResult = (await callTool(move.call)).content[0].text;
    else {
      save(history);
      return move.result ?? { stopReason: "end_turn" };
    }
    save(history);
  }
}

function open(id, { mcpServers: [server] }) {
  session = { id, server, model: "small" };
  return { sessionId: id, configOptions: [{ id: "m", category: "model", currentValue: "small" }] };
}

const METHODS = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities }),
  "session/new"(params) {
    const opened = open(randomUUID(), params);
    save([]);
    return opened;
  },
  "session/load"(params) {
    const history = load(params.sessionId);
    const opened = open(params.sessionId, params);
    // Some of the replay comes after the answer, as it does from some agents.
    for (const text of history) say(text);
    setTimeout(say, 20, "A late piece of the replay.");
    return opened;
  },
  "session/set_config_option"({ value }) {
    if (!["small", "large"].includes(value)) throw new Error("No such model");
    session.model = value;
    return {};
  },
  "session/cancel": () => cancel.abort(),
  async "session/prompt"({ prompt }) {
    cancel = new AbortController();
    const result = await answer(prompt).catch(
      (error) => cancel.signal.aborted || Promise.reject(error),
    );
    return cancel.signal.aborted ? { stopReason: "cancelled" } : result;
  },
};

async function receive(text) {
  if (isDeaf) return;
  const { id, method, params, result } = JSON.parse(text);
  if (!method) return waiting.get(id)(result);
  try {
    const result = await METHODS[method](params);
    if (id !== undefined) send({ id, result });
  } catch ({ code, message }) {
    send({ id, error: { code: typeof code === "number" ? code : -32603, message } });
  }
}

if (AT_START === "die") {
  console.error(`Cannot use ${process.env.MODEL_API_KEY}`);
  process.exit(3);
}
if (AT_START === "banner") console.log("Welcome!");
createInterface(process.stdin).on("line", receive);
