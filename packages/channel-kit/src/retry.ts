import { backoff, Fault } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";

interface RetryOptions {
  signal: AbortSignal;
  /** `failures` counts the failures so far, from 1. */
  onFailure(error: unknown, failures: number): void;
  /** The waits double from 250 ms up to this. The default is 5 s. */
  longestWaitMs?: number;
}

/**
 * Repeats `task` until it succeeds, or resolves to `undefined` once `signal` has aborted. After a
 * `Fault` with `waitMs`, the wait is the one that the platform asked for.
 */
export async function retry<Result>(
  task: () => Promise<Result>,
  { signal, onFailure, longestWaitMs }: RetryOptions,
): Promise<Result | undefined> {
  for (let failures = 1; !signal.aborted; failures += 1) {
    try {
      return await task();
    } catch (error) {
      if (signal.aborted) break;
      onFailure(error, failures);
      const askedMs = error instanceof Fault ? error.waitMs : undefined;
      await pause(askedMs ?? backoff(failures, longestWaitMs), signal);
    }
  }
  return undefined;
}
