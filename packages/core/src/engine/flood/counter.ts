import { MINUTE } from "../../time.js";
import type { EntryOf } from "../kernel/entry.js";
import type { Moment } from "../kernel/environment.js";
import type { QueueEntry } from "../queue/entries.js";
import type { Queue } from "../queue/state.js";
import type { SteeringEntry } from "../steering/entries.js";
import type { TurnEntry } from "../turn/entries.js";
import type { FloodSettings } from "./settings.js";

export const FLOOD_WINDOW: number = MINUTE;

/** A sender's count, from their first turn or command in a minute. */
interface Window {
  start: number;
  count: number;
}

/** A window that starts in the future was opened while the clock was ahead. */
const isOpen = ({ start }: Window, now: number): boolean => Math.abs(now - start) < FLOOD_WINDOW;

type Taking = EntryOf<
  QueueEntry | TurnEntry | SteeringEntry,
  "turn-started" | "steered" | "handled"
>;

/**
 * Counts each sender's turns, and separately their commands, in all of a bot's conversations. To
 * steer a turn counts as a turn.
 */
export interface FloodCounter {
  /** Counts the requests that an entry takes off the queue. */
  note(entry: Taking, before: { queue: Queue }): void;
  isOver(what: "turns" | "commands", sender: string, moment: Moment<FloodSettings>): boolean;
}

export function createFloodCounter(): FloodCounter {
  // A map keeps the order in which windows were opened, so the closed ones are at its front.
  const windows = new Map<string, Window>();
  return {
    note(entry: Taking, before: { queue: Queue }): void {
      for (const [key, tally] of windows) {
        if (isOpen(tally, entry.at)) break;
        windows.delete(key);
      }
      const what = entry.type === "handled" ? "commands" : "turns";
      const keys = before.queue.requests.flatMap((request) => {
        const counts =
          request.type === "command" || (request.type === "message" && what === "turns");
        return counts && entry.requests.includes(request.seq) ? `${what} ${request.sender.id}` : [];
      });
      for (const key of new Set(keys)) {
        const { start, count } = windows.get(key) ?? { start: entry.at, count: 0 };
        windows.set(key, { start, count: count + 1 });
      }
    },
    isOver(what: string, sender: string, { now, policy }: Moment<FloodSettings>): boolean {
      const tally = windows.get(`${what} ${sender}`);
      return !!tally && isOpen(tally, now) && tally.count >= policy.limits.turnsPerMinute;
    },
  };
}
