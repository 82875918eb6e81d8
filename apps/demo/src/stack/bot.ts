import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type RunningCommand, startCommand } from "@turnkeeper/testkit";
import type { BotState } from "../web/view.js";
import type { Changes } from "./changes.js";

/** The built `turnkeeper run`, in a process of its own. If it ends unasked, it is started again. */
export interface Bot {
  state(): { state: BotState; pid: number | undefined };
  start(): Promise<void>;
  stop(): Promise<void>;
  /** Sends SIGKILL. The bot stays down until `start`. */
  kill(): Promise<void>;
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
  note(text: string): void;
}

export function createBot({ dir, config, env, changes, note }: BotOptions): Bot {
  const main = createRequire(import.meta.url).resolve("@turnkeeper/cli/dist/main.js");
  writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config, null, 2));
  let command: RunningCommand | undefined;
  let state: BotState = "down";
  let starting: Promise<void> = Promise.resolve();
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
    const ended = launched.exited.then(({ code }) => {
      mayHaveOrphans ||= code === null;
      const wasUp = state === "running";
      // A bot that fails by itself while it starts, as on a bad config, would only fail again.
      const restarts = !closed && (wasUp || (state === "starting" && !code));
      enter("down");
      if (!restarts) return false;
      note(`pid ${launched.pid} ended, and the demo starts the bot again`);
      start().catch(changes.fail);
      return true;
    });
    try {
      await launched.started();
    } catch (error) {
      if (await ended) return starting;
      throw error;
    }
    mayHaveOrphans = false;
    if (state === "starting") enter("running");
  }

  async function start(): Promise<void> {
    if (closed) throw new Error("The demo is ending.");
    if (state === "down") starting = launch();
    await starting;
  }

  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    enter("down");
    await command?.end(signal);
  }

  return {
    state: () => ({ state, pid: state === "down" ? undefined : command?.pid }),
    start,
    stop,
    async kill(): Promise<void> {
      await stop("SIGKILL");
      note(`SIGKILL to pid ${command?.pid}, then a restart`);
    },
    async close(): Promise<void> {
      closed = true;
      await stop();
      // A bot that was killed leaves its children running, and the next bot to start ends them.
      if (mayHaveOrphans) await launch().then(() => stop());
    },
  };
}
