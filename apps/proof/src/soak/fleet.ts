import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { LogLine, RunningCommand } from "@turnkeeper/testkit";
import type { BotNode } from "./node.js";
import { type Stage, tally, within } from "./stage.js";

/** Any node may log these events, so they do not show which node holds the conversation. */
const INTAKE_EVENTS = ["message", "command"];
/** Well over the 20 s that a bot gives its turns. */
const DRAIN_MS = 60_000;

/** The nodes' processes. A process that exits by itself is a violation, and ends the soak. */
export interface Fleet {
  /** How long the last completed start of a node took. */
  startMs: number;
  start(node: BotNode): void;
  kill(node: BotNode): Promise<void>;
  drain(node: BotNode): Promise<void>;
  /** Ends every process that is left, and counts the CLIs among them. */
  close(): Promise<number>;
}

export const hasStarted = ({ bot }: BotNode): boolean =>
  bot.log.some(({ event }) => event === "started");

export function createFleet(stage: Stage): Fleet {
  const signalled = new Set<RunningCommand>();

  function write(node: BotNode, line: object): void {
    appendFileSync(join(node.dir, "log.jsonl"), `${JSON.stringify(line)}\n`);
  }

  function sendSignal(node: BotNode, signal: NodeJS.Signals): void {
    signalled.add(node.bot);
    node.bot.signal(signal);
    write(node, { time: new Date(), event: signal });
  }

  const fleet: Fleet = {
    startMs: 1000,
    start(node: BotNode): void {
      const begun = performance.now();
      const bot = node.start((line: LogLine) => {
        write(node, line);
        if (line.event === "started") fleet.startMs = performance.now() - begun;
        if (line.level === "error") tally(stage, "Errors in the bot's log", line.event);
        const conversation = stage.conversations.find(({ id }) => id === line.conversation);
        if (conversation && !INTAKE_EVENTS.includes(line.event)) conversation.holder = node;
      });
      void bot.exited.then(({ code, stderr }) => {
        if (!signalled.delete(bot))
          stage.giveUp(new Error(`${node.name} ended with ${code}: ${stderr}`));
      });
    },
    async kill(node: BotNode): Promise<void> {
      sendSignal(node, "SIGKILL");
      await node.bot.exited;
    },
    async drain(node: BotNode): Promise<void> {
      const { bot } = node;
      sendSignal(node, "SIGTERM");
      if (!(await within(DRAIN_MS, stage, () => !signalled.has(bot)))) bot.signal("SIGKILL");
      const { code, stderr } = await bot.exited;
      if (code === 0) return;
      const text = `${node.name} did not end cleanly on SIGTERM (${code ?? "hung"}): ${stderr}`;
      stage.violations.push({ kind: "run", text });
    },
    async close(): Promise<number> {
      const orphans = await Promise.all(stage.nodes.map((node) => node.close()));
      return orphans.reduce((sum, count) => sum + count, 0);
    },
  };
  return fleet;
}
