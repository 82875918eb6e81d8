import type { Entry } from "@turnkeeper/core";
import {
  type Counted,
  countedBy,
  countTurn,
  isCurrent,
  isFlooding,
  type State,
  type TurnCount,
} from "@turnkeeper/core/internal";

/** Counts each sender's turns and commands across one bot's conversations, in this process. */
export interface FloodGauge {
  /** Counts what an entry takes off the queue. */
  note(entry: Entry, before: State): void;
  isFlooding(what: Counted, sender: string): boolean;
}

export function createFloodGauge(limit: number): FloodGauge {
  // In order of each sender's last turn, so that the stale ones are at the front.
  const counts = new Map<string, TurnCount>();
  return {
    note(entry: Entry, before: State): void {
      const keys = countedBy(entry, before).map(({ what, sender }) => `${what} ${sender}`);
      if (keys.length === 0) return;
      const now = Date.now();
      for (const [sender, count] of counts) {
        if (isCurrent(count, now)) break;
        counts.delete(sender);
      }
      for (const key of new Set(keys)) {
        const count = countTurn(counts.get(key), now);
        counts.delete(key);
        counts.set(key, count);
      }
    },
    isFlooding: (what: Counted, sender: string): boolean =>
      isFlooding(counts.get(`${what} ${sender}`), Date.now(), limit),
  };
}
