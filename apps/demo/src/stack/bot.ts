import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type RunningCommand, startCommand } from "@turnkeeper/testkit";
import type { BotState } from "../web/view.js";
import type { Changes } from "./changes.js";

/** The built `turnkeeper run`, in a process of its own. */
export interface Bot {
  state(): { state: BotState; pid: number | undefined };
  start(): Promise<void>;
  stop(signal?: "SIGTERM" | "SIGKILL"): Promise<void>;
  /**
   * Ends the bot for good, with every `claude` that this process or a killed earlier one started.
   */
  close(): Promise<void>;
}

export interface BotOptions {
  dir: string;
  config: Record<string, unknown>;
  env: Record<string, string>;
  changes: Changes;
}

export function createBot({ dir, config, env, changes }: BotOptions): Bot {
  const main = createRequire(import.meta.url).resolve("@turnkeeper/cli/dist/main.js");
  writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config, null, 2));
  let command: RunningCommand | undefined;
  let state: BotState = "down";
  let mayHaveOrphans = false;
  let closed = false;

  function enter(next: BotState): void {
    state = next;
    changes.notify();
  }

  async function launch(): Promise<void> {
    const launched = startCommand(main, ["run"], { cwd: dir, env, onLog: changes.notify });
    command = launched;
    enter("starting");
    void launched.exited.then(({ code, stderr }) => {
      mayHaveOrphans ||= code === null;
      if (state === "running") changes.fail(new Error(`The bot has ended. ${stderr}`.trim()));
      enter("down");
    });
    await launched.started();
    mayHaveOrphans = false;
    if (state === "starting") enter("running");
  }

  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    enter("down");
    await command?.end(signal);
  }

  return {
    state: () => ({ state, pid: state === "down" ? undefined : command?.pid }),
    async start(): Promise<void> {
      if (closed) throw new Error("The demo is ending.");
      if (state === "down") await launch();
    },
    stop,
    async close(): Promise<void> {
      closed = true;
      await stop();
      // A bot that was killed leaves its children running, and the next bot to start ends them.
      if (mayHaveOrphans) await launch().then(() => stop());
    },
  };
}
