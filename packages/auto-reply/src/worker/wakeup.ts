import { LONGEST_TIMER } from "../supervision/supervise.js";

/** Lets a loop sleep until it is woken. If `wake` comes first, the next `sleep` returns at once. */
export interface Wakeup {
  wake(): void;
  sleep(mostMs?: number): Promise<void>;
}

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
