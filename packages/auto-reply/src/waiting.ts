import type { Reporter } from "@turnkeeper/core";
import { backoff, describeError } from "@turnkeeper/core/adapter";

/** Wakes one sleeper. A call that comes before the sleep is not lost. */
export interface Wakeup {
  wake(): void;
  sleep(mostMs?: number): Promise<void>;
}

const LONGEST_TIMER = 2 ** 31 - 1;

export function createWakeup(): Wakeup {
  let woken = false;
  let resume: (() => void) | undefined;
  const wake = (): void => {
    woken = true;
    resume?.();
  };
  return {
    wake,
    async sleep(mostMs?: number): Promise<void> {
      if (!woken) {
        const timer =
          mostMs === undefined ? undefined : setTimeout(wake, Math.min(mostMs, LONGEST_TIMER));
        await new Promise<void>((resolve) => {
          resume = resolve;
        });
        clearTimeout(timer);
      }
      woken = false;
    },
  };
}

const LONGEST_STORE_BACKOFF = 2000;

/** Keeps trying the store, through a full disk or an outage, until `giveUp` says that it is over. */
export async function retryStore<T>(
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
      await createWakeup().sleep(backoff(failures, LONGEST_STORE_BACKOFF));
    }
  }
}
