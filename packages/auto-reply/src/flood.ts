import { countTurn, isCurrent, isFlooding, type TurnCount } from "@turnkeeper/core/internal";

/** Counts each sender's turns across one bot's conversations, in this process. */
export interface FloodGauge {
  count(senders: readonly string[]): void;
  isFlooding(sender: string): boolean;
}

export function createFloodGauge(limit: number): FloodGauge {
  // In order of each sender's last turn, so that the stale ones are at the front.
  const counts = new Map<string, TurnCount>();
  return {
    count(senders: readonly string[]): void {
      const now = Date.now();
      for (const [sender, count] of counts) {
        if (isCurrent(count, now)) break;
        counts.delete(sender);
      }
      for (const sender of senders) {
        const count = countTurn(counts.get(sender), now);
        counts.delete(sender);
        counts.set(sender, count);
      }
    },
    isFlooding: (sender: string): boolean => isFlooding(counts.get(sender), Date.now(), limit),
  };
}
