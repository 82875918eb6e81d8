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
import { PROBE, probed } from "./pauses.js";
import type { Bench } from "./section.js";
import type { Stage } from "./stage.js";

/** The one setting that differs from the defaults. */
export const LIMITS = { turnsPerMinute: 1_000_000_000 };

/** The built command with a config and a data folder of its own. */
export interface Bot {
  dir: string;
  /** Spawns `turnkeeper run` and returns at once. */
  spawn(): Promise<RunningCommand>;
  /** Spawns it, and waits until the CLI is ready too. */
  start(): Promise<RunningCommand>;
  /** Runs another command, which must succeed. */
  command(...args: string[]): Promise<Exit>;
}

export interface BotOptions {
  stage: Stage;
  model: ModelStandIn;
  places: readonly Place[];
  config?: { database?: string; delivery?: string };
  /** In place of the pinned CLI. */
  claude?: string;
}

const KILL_AFTER_MS = 15_000;

async function abort(running: RunningCommand): Promise<void> {
  const timer = setTimeout(() => running.signal("SIGKILL"), KILL_AFTER_MS);
  // The second signal stops running turns, and the bot still ends its children.
  running.signal("SIGINT");
  await running.end();
  clearTimeout(timer);
}

export async function createBot({ scope, main, blocks }: Bench, options: BotOptions): Promise<Bot> {
  const { stage, model, places } = options;
  const dir = await scope.folder();
  const { command, env } = pinnedClaude(model, dir);
  const { token, apiRoot } = stage.chat;
  const config = {
    limits: LIMITS,
    claude: { command: options.claude ?? command, env },
    telegram: { token, apiRoot, chats: places.map(({ chat }) => chat) },
    ...options.config,
  };
  writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config));
  writeFileSync(join(dir, "probe.cjs"), PROBE);
  const launch = (args: string[], extra?: Record<string, string>): Promise<RunningCommand> =>
    scope.own(() => startCommand(main, args, { cwd: dir, env: extra }), abort);

  async function spawn(extra?: Record<string, string>): Promise<RunningCommand> {
    const running = await launch(["run"], extra);
    void running.exited.then(({ code, stderr }) => {
      blocks?.push(...probed(stderr));
      if (code !== 0) stage.fail(new Error(`turnkeeper run ended with ${code}: ${stderr}`));
    });
    return running;
  }

  return {
    dir,
    spawn: () => spawn(),
    async start(): Promise<RunningCommand> {
      const running = await spawn({ NODE_OPTIONS: "--require ./probe.cjs" });
      await running.started();
      running.signal("SIGUSR2");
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
