import { MINUTE } from "../../time.js";
import type { EntryOf } from "../kernel/entry.js";
import type { Moment } from "../kernel/environment.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { TurnEntry } from "../turn/entries.js";
import type { FloodSettings } from "./settings.js";

export const FLOOD_WINDOW: number = MINUTE;

/** Counts each sender's turns, and apart from them their commands, in all of a bot's conversations. */
export interface FloodCounter {
  /** Counts what an entry takes off the queue. */
  note(
    entry: EntryOf<QueueEntry | TurnEntry, "turn-started" | "handled">,
    before: { queue: Queue },
  ): void;
  isOver(what: "turns" | "commands", sender: string, moment: Moment<FloodSettings>): boolean;
}

export function createFloodCounter(): FloodCounter {
  // In order of each window's start, so that the stale ones are at the front.
  const windows = new Map<string, { until: number; count: number }>();
  return {
    note(
      entry: EntryOf<QueueEntry | TurnEntry, "turn-started" | "handled">,
      before: { queue: Queue },
    ): void {
      for (const [key, { until }] of windows) {
        if (until > entry.at) break;
        windows.delete(key);
      }
      const what = entry.type === "turn-started" ? "turns" : "commands";
      const keys = before.queue.requests.flatMap((request) => {
        const counts =
          request.type === "command" || (request.type === "message" && what === "turns");
        return counts && entry.requests.includes(request.seq) ? `${what} ${request.sender.id}` : [];
      });
      for (const key of new Set(keys)) {
        const { until, count } = windows.get(key) ?? { until: entry.at + FLOOD_WINDOW, count: 0 };
        windows.set(key, { until, count: count + 1 });
      }
    },
    isOver(what: string, sender: string, { now, policy }: Moment<FloodSettings>): boolean {
      const { until = 0, count = 0 } = windows.get(`${what} ${sender}`) ?? {};
      return until > now && count >= policy.limits.turnsPerMinute;
    },
  };
}
