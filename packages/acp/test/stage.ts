import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type AcpOptions, acp } from "@turnkeeper/acp";
import type { RunEnd, RunEvent, Runner, RunRequest } from "@turnkeeper/core";
import { onTestFinished } from "vitest";
import { sendJson, serveLoopback } from "../../testkit/src/loopback.js";

/** What the scripted agent tells the test before each move. */
export interface View {
  history: string;
  toolResult?: string;
  prompt: { type: string; text?: string }[];
  model: string;
  server: { url: string; headers: { value: string }[] };
  pid: number;
  env: Record<string, string>;
  cwd: string;
}

/** The agent's next move, whose keys `scripted-agent.mjs` reads. Nothing: its model never answers. */
export type Move = Record<string, unknown> | undefined;

type RunOptions = Partial<RunRequest> & { on?(event: RunEvent): unknown };

export interface Stage {
  dir: string;
  views: View[];
  /** The agent's `command` and `env`. */
  agent: Required<Pick<AcpOptions, "command" | "env">>;
  /** Sets the next moves. After them, `fallback` decides. */
  plan(...moves: Move[]): void;
  runner(options?: Partial<AcpOptions>): Runner;
}

export async function stage(
  fallback: (view: View) => Move = () => ({ text: "ok" }),
): Promise<Stage> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "turnkeeper-acp-")));
  const views: View[] = [];
  const runners: Runner[] = [];
  let moves: Move[] = [];
  const model = await serveLoopback((_, body, response) => {
    const view: View = JSON.parse(body);
    views.push(view);
    const move = moves.length > 0 ? moves.shift() : fallback(view);
    if (move) sendJson(response, 200, move);
  });
  onTestFinished(async () => {
    await Promise.all([...runners.map((it) => it.close()), model.close()]);
    rmSync(dir, { recursive: true, force: true });
  });
  const script = fileURLToPath(new URL("scripted-agent.mjs", import.meta.url));
  const agent = { command: [process.execPath, script], env: { MODEL_URL: model.url } };
  return {
    dir,
    views,
    agent,
    plan(...next): void {
      moves = next;
    },
    runner(options): Runner {
      const env = { ...agent.env, ...options?.env };
      const runner = acp({ name: "scripted", dir, ...agent, ...options, env });
      runners.push(runner);
      return runner;
    },
  };
}

export async function run(
  runner: Runner,
  text: string,
  { on, ...more }: RunOptions = {},
): Promise<RunEnd & { events: RunEvent[] }> {
  const tools = [{ name: "lookup", description: "Looks up.", inputSchema: { type: "object" } }];
  const request = { conversation: "a", systemPrompt: "Be brief.", tools };
  const events: RunEvent[] = [];
  for await (const event of runner.run({ ...request, input: [{ type: "text", text }], ...more })) {
    if (event.type === "end") return { ...event, events };
    events.push(event);
    await on?.(event);
  }
  throw new Error("The run had no end.");
}
