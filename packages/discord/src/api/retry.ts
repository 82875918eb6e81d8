import { retry } from "@turnkeeper/channel-kit";
import { ApiError, isDenied } from "./failures.js";

export const LONGEST_WAIT_MS = 30_000;

interface RetryOptions {
  signal: AbortSignal;
  /** Hears each failure that will be retried, except for a short rate limit, which is no fault. */
  onFailure(error: unknown): void;
  /** Hears a refusal. Asking again would not change it, so the retries end. */
  onDenied(error: unknown): void;
}

/** Repeats `task` until it succeeds. Resolves to `undefined` if it is denied or `signal` aborts. */
export function retryUnlessDenied<T>(
  task: () => Promise<T>,
  { signal, onFailure, onDenied }: RetryOptions,
): Promise<T | undefined> {
  const attempt = (): Promise<T | undefined> =>
    task().catch((error: unknown) => {
      if (!isDenied(error)) throw error;
      onDenied(error);
      return undefined;
    });
  return retry(attempt, {
    signal,
    longestWaitMs: LONGEST_WAIT_MS,
    onFailure(error: unknown): void {
      const waitMs = error instanceof ApiError ? error.waitMs : undefined;
      if (waitMs === undefined || waitMs > LONGEST_WAIT_MS) onFailure(error);
    },
  });
}
