import { Fault } from "@turnkeeper/core/adapter";

/** In seconds. The deadlines of users' own functions are `limits` of the policy. */
export const DEADLINES = {
  /** Starting may migrate a store, and `forget` may rewrite one. */
  maintenance: 900,
  close: 60,
  store: 60,
  lastInput: 30,
  send: 120,
  typing: 10,
  download: 120,
  transcribe: 300,
  /** A conversation's first snapshot copies the whole project. */
  snapshot: 300,
  /** The conversation's other steps wait for a workspace's status. */
  status: 10,
} as const;

export class Timeout extends Fault {
  constructor(what: string, seconds: number) {
    super("passing", `${what} did not finish within ${seconds} s`);
  }
}

export const LONGEST_TIMER: number = 2 ** 31 - 1;

/**
 * Makes a call into code that is not ours. It rejects at the deadline or when `stop` aborts, whether
 * or not the call heeds its signal.
 */
export async function supervise<T>(
  what: string,
  seconds: number,
  call: (signal: AbortSignal) => T | Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  stop?.throwIfAborted();
  const control = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let onStop = (): void => {};
  try {
    return await new Promise<T>((resolve, reject) => {
      const giveUp = (reason: Error): void => {
        reject(reason);
        control.abort(reason);
      };
      const ms = Math.min(seconds * 1000, LONGEST_TIMER);
      timer = setTimeout(() => giveUp(new Timeout(what, seconds)), ms);
      onStop = () => giveUp(new Error(`${what} was stopped`));
      stop?.addEventListener("abort", onStop);
      Promise.resolve(call(control.signal)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener("abort", onStop);
  }
}

/** Waits for every task, and then rejects if one did. */
export async function allThenThrow(tasks: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}
