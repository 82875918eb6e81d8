import { setTimeout as sleep } from "node:timers/promises";

/** Waits, or ends early if `signal` aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** The wait after so many failures in a row, from a quarter of a second up to ten. */
export const backoffMs = (failures: number): number => Math.min(10_000, 125 * 2 ** failures);

/** Resolves as `work` does, or to `undefined` as soon as `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(undefined);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
