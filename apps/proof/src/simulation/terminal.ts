// A person at the desk, who types one line. Their command may be killed, and may outlive the bot.

import { takeToDesk } from "@turnkeeper/auto-reply";
import type { Desk, Runner, SpokenLine, Store } from "@turnkeeper/core";

export interface SimTerminal {
  desk: Desk;
  /** All that has been said at the terminal. */
  lines: SpokenLine[];
  /** Starts `turnkeeper desk`, which refuses if the agent has no session. */
  open(store: Store, runner: Runner, conversation: string): void;
  close(how: "exits" | "is killed"): void;
}

export function createTerminal(): SimTerminal {
  const lines: SpokenLine[] = [];
  let isReserved = false;
  let exit = (_: number): void => {};
  const release = (): void => {
    isReserved = false;
  };
  const desk: Desk = {
    async reserve(): Promise<() => void> {
      isReserved = true;
      return release;
    },
    isReserved: async () => isReserved,
    recall: async () => exit(0),
    handOver: async () => lines.length,
    open(): Promise<number> {
      const at = Date.now();
      lines.push(
        { role: "user", text: "typed", at },
        { role: "assistant", text: "done-typed", at },
      );
      return new Promise((resolve) => {
        exit = resolve;
      });
    },
    read: async (_, from) => lines.slice(from),
    copy: () => Promise.reject(new Error("This terminal has no session of its own.")),
    recent: async () => [],
  };
  return {
    desk,
    lines,
    open(store: Store, runner: Runner, conversation: string): void {
      const { signal } = new AbortController();
      takeToDesk({ store, runner, conversation, machine: "local", signal, env: {} }).catch(
        () => {},
      );
    },
    close: (how) => (how === "exits" ? exit(0) : release()),
  };
}
