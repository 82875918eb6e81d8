import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { botPolicy, likelySetup, policySchema, TOOLS } from "@turnkeeper/core/internal";
import { type ModelStandIn, pinnedClaude } from "@turnkeeper/testkit";
import { z } from "zod";
import { type BotOptions, createBot } from "./bot.js";
import { timed } from "./sampling.js";
import type { Bench } from "./section.js";
import { QUESTION, startTimedTelegram } from "./stand-ins.js";

/** The floor: the pinned CLI on a pair of pipes, with no Turnkeeper in between. */
export interface BareCli {
  /** A process on a new session, not yet given any input. */
  open(): Promise<BareSession>;
  /** The time from spawning a process to its first result. */
  coldTurn(): Promise<number>;
}

export interface BareSession {
  /** The time from writing the message to reading the result. */
  ask(): Promise<number>;
  end(): Promise<unknown>;
}

/** Stands in for `claude` once, and notes how it was started. */
const RECORDER = `#!/usr/bin/env node
const fs = require("node:fs");
const args = process.argv.slice(2);
const paths = args.filter((arg) => arg.startsWith("/") && fs.existsSync(arg));
const files = Object.fromEntries(paths.map((path) => [path, fs.readFileSync(path, "utf8")]));
const { env } = process;
fs.writeFileSync(__filename + ".json", JSON.stringify({ args, env, files, cwd: process.cwd() }));
`;

const strings = z.record(z.string(), z.string());
const launchSchema = z.object({
  args: z.array(z.string()),
  env: strings,
  files: strings,
  cwd: z.string(),
});
type Launch = z.infer<typeof launchSchema>;

const eventSchema = z.object({
  type: z.string(),
  is_error: z.boolean().optional(),
  request_id: z.string().optional(),
  request: z
    .object({
      message: z.object({
        id: z.unknown().optional(),
        method: z.string(),
        params: z.object({ protocolVersion: z.string().optional() }).optional(),
      }),
    })
    .optional(),
});

const { tools: chatTools } = likelySetup(
  botPolicy(policySchema.parse({}), () => "UTC"),
  TOOLS,
);

function mcpResult(method: string, protocolVersion: string | undefined): object {
  const serverInfo = { name: "chat", version: "1" };
  if (method === "initialize") return { protocolVersion, capabilities: { tools: {} }, serverInfo };
  if (method === "tools/list") return { tools: chatTools };
  if (method !== "tools/call") return {};
  return { content: [{ type: "text", text: "Sent." }], _meta: { "claude/endTurn": true } };
}

function drive(command: string, { args, env, cwd }: Launch): BareSession {
  // The runner detaches its processes too, which matters because Linux can share the CPU out by session.
  const child = spawn(command, args, {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const exited = once(child, "close");
  const send = (message: object): unknown => child.stdin.write(`${JSON.stringify(message)}\n`);
  let answered = (_failure?: string): void => {};

  child.stdin.on("error", () => {});
  createInterface({ input: child.stdout }).on("line", (line) => {
    // Other lines are not parsed, so that parsing adds nothing to the floor.
    if (!/"type":"(result|control_request)"/.test(line)) return;
    const { type, is_error: failed, request_id, request } = eventSchema.parse(JSON.parse(line));
    if (type === "result") answered(failed ? line : undefined);
    if (!request) return;
    const { id = 0, method, params } = request.message;
    const result = mcpResult(method, params?.protocolVersion);
    const response = { mcp_response: { jsonrpc: "2.0", id, result } };
    send({ type: "control_response", response: { subtype: "success", request_id, response } });
  });
  const request = { subtype: "initialize", sdkMcpServers: ["chat"] };
  send({ type: "control_request", request_id: "initialize", request });

  return {
    ask: () =>
      timed(async () => {
        const result = new Promise<string | undefined>((resolve) => {
          answered = resolve;
        });
        const message = { role: "user", content: [{ type: "text", text: QUESTION }] };
        const uuid = randomUUID();
        send({ type: "user", uuid, client_composed: true, parent_tool_use_id: null, message });
        const failure = await Promise.race([result, exited.then(() => "it exited")]);
        if (failure) throw new Error(`The bare claude gave no answer: ${failure}`);
      }),
    end(): Promise<unknown> {
      child.kill("SIGKILL");
      return exited;
    },
  };
}

/** Takes the flags, variables and prompt from the built command itself, so they cannot drift. */
export async function createBareCli(
  bench: Bench,
  model: ModelStandIn,
  tools?: BotOptions["tools"],
): Promise<BareCli> {
  const dir = await bench.scope.folder();
  const recorder = join(dir, "recorder.cjs");
  writeFileSync(recorder, RECORDER, { mode: 0o755 });
  const telegram = await startTimedTelegram(bench);
  const bot = await createBot(bench, {
    telegram,
    model,
    places: [telegram.direct()],
    tools,
    claude: recorder,
  });
  const { stderr } = await (await bot.spawn()).exited;
  if (!existsSync(`${recorder}.json`)) throw new Error(`turnkeeper started no CLI: ${stderr}`);
  const recorded = readFileSync(`${recorder}.json`, "utf8");
  const { args } = launchSchema.parse(JSON.parse(recorded));
  const session = z.uuid().parse(args[args.indexOf("--session-id") + 1]);
  const { command } = pinnedClaude(model, dir);

  function prepare(): Launch {
    const launch = launchSchema.parse(JSON.parse(recorded.replaceAll(session, randomUUID())));
    const { cwd, env, files } = launch;
    const folders = Object.values(env).filter((value) => value.startsWith(bot.dir));
    for (const folder of [cwd, ...folders, ...Object.keys(files).map(dirname)])
      mkdirSync(folder, { recursive: true });
    for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
    return launch;
  }

  const open = (launch: Launch): Promise<BareSession> =>
    bench.scope.own(
      () => drive(command, launch),
      (opened) => opened.end(),
    );

  return {
    open: () => open(prepare()),
    async coldTurn(): Promise<number> {
      const launch = prepare();
      const start = performance.now();
      const opened = await open(launch);
      await opened.ask();
      const took = performance.now() - start;
      await opened.end();
      return took;
    },
  };
}
