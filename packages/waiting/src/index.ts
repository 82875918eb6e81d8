import { once, setMaxListeners } from "node:events";

/**
 * Resolves after `ms`, or as soon as `signal` aborts. It uses the global `setTimeout`, so that a
 * test's fake timers control it.
 */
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

export async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}

/** Settles as `work` does, or resolves to nothing as soon as `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (signal.aborted) giveUp();
    else signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}

/**
 * Runs `task` with a signal that aborts when any of `signals` does. The listeners are removed when
 * the task ends, so that a long-lived signal does not collect them.
 */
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
