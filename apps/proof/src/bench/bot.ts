import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Place } from "@turnkeeper/core";
import {
  type Exit,
  type ModelStandIn,
  pinnedClaude,
  type RunningCommand,
  startCommand,
} from "@turnkeeper/testkit";
import type { Bench } from "./section.js";
import { type OnPlatform, timedChatOf } from "./stand-ins.js";

/** The flood limit is raised out of reach. No other setting differs from its default. */
export const LIMITS = { turnsPerMinute: 1_000_000_000 };

/** The built command with a config and a data folder of its own. */
export interface Bot {
  dir: string;
  /** Spawns `turnkeeper run` and returns at once. */
  spawn(): Promise<RunningCommand>;
  /** Spawns `turnkeeper run`, and waits until it reports that it has started. */
  start(): Promise<RunningCommand>;
  /** Runs another command, which must succeed. */
  command(...args: string[]): Promise<Exit>;
}

export type BotOptions = OnPlatform & {
  model: ModelStandIn;
  places: readonly Place[];
  config?: {
    database?: string;
    delivery?: string;
    session?: { contextTokens?: number; recallChars?: number };
  };
  tools?: { tools: string[]; allowedTools: string[] } | undefined;
  /** A program to run in place of the pinned CLI. */
  claude?: string;
};

const KILL_AFTER_MS = 15_000;

async function abort(running: RunningCommand): Promise<void> {
  const timer = setTimeout(() => running.signal("SIGKILL"), KILL_AFTER_MS);
  // The second signal stops running turns, and the bot still ends its children.
  running.signal("SIGINT");
  await running.end();
  clearTimeout(timer);
}

export async function createBot({ scope, main }: Bench, options: BotOptions): Promise<Bot> {
  const { model, places } = options;
  const timed = timedChatOf(options);
  const dir = await scope.folder();
  const { command, env } = pinnedClaude(model, dir);
  const { platform, token, appToken, apiRoot } = timed.chat;
  const config = {
    limits: LIMITS,
    claude: { command: options.claude ?? command, env, ...options.tools },
    [platform]: { token, appToken, apiRoot, chats: places.map(({ chat }) => chat) },
    ...options.config,
  };
  writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config));
  const launch = (args: string[]): Promise<RunningCommand> =>
    scope.own(() => startCommand(main, args, { cwd: dir }), abort);

  async function spawn(): Promise<RunningCommand> {
    const running = await launch(["run"]);
    void running.exited.then(({ code, stderr }) => {
      if (code !== 0) timed.fail(new Error(`turnkeeper run ended with ${code}: ${stderr}`));
    });
    return running;
  }

  return {
    dir,
    spawn,
    async start(): Promise<RunningCommand> {
      const running = await spawn();
      await running.started();
      return running;
    },
    async command(...args: string[]): Promise<Exit> {
      const exit = await (await launch(args)).exited;
      if (exit.code !== 0) throw new Error(`turnkeeper ${args[0]} failed: ${exit.stderr}`);
      return exit;
    },
  };
}

export const startBot = async (bench: Bench, options: BotOptions): Promise<RunningCommand> =>
  (await createBot(bench, options)).start();
