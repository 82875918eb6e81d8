import { setMaxListeners } from "node:events";

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => {
    if (signal.aborted) return resolve();
    const done = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal.addEventListener("abort", done);
  });
}

/** How long to wait after this many failures in a row. */
export const backoffMs = (failures: number): number => Math.min(50 * 2 ** failures, 5000);

/** Runs `task` with a signal that aborts when any of `signals` does. */
export async function untilAny<T>(
  signals: readonly AbortSignal[],
  task: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const any = new AbortController();
  setMaxListeners(0, any.signal);
  const abort = (): void => any.abort();
  for (const signal of signals) {
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
  }
  try {
    return await task(any.signal);
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", abort);
  }
}
