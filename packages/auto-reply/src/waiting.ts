import type { Reporter } from "@turnkeeper/core";
import { backoff, describeError } from "@turnkeeper/core/internal";

/** Wakes one sleeper. A ring that comes before the sleep is not lost. */
export interface Bell {
  ring(): void;
  sleep(mostMs?: number): Promise<void>;
}

const LONGEST_TIMER = 2 ** 31 - 1;

export function createBell(): Bell {
  let rung = false;
  let wake: (() => void) | undefined;
  const ring = (): void => {
    rung = true;
    wake?.();
  };
  return {
    ring,
    async sleep(mostMs?: number): Promise<void> {
      if (!rung) {
        const timer =
          mostMs === undefined ? undefined : setTimeout(ring, Math.min(mostMs, LONGEST_TIMER));
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        clearTimeout(timer);
      }
      rung = false;
    },
  };
}

const LONGEST_STORE_BACKOFF = 2000;

/** Keeps trying the store, through a full disk or an outage, until `giveUp` says that it is over. */
export async function insist<T>(
  attempt: () => Promise<T>,
  { giveUp, report, conversation }: { giveUp(): boolean; report: Reporter; conversation?: string },
): Promise<T> {
  for (let failures = 1; ; failures += 1) {
    try {
      return await attempt();
    } catch (error) {
      if (giveUp()) throw error;
      const message = `the store failed, and is being tried again: ${describeError(error)}`;
      report({ level: "error", event: "store-failed", message, conversation });
      await createBell().sleep(backoff(failures, LONGEST_STORE_BACKOFF));
    }
  }
}
