import { backoff } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import { ApiError } from "./failures.js";

export const LONGEST_WAIT_MS = 30_000;

/** Repeats `task` until it succeeds, or else resolves to `undefined` once `signal` aborts. */
export async function persist<T>(
  task: () => Promise<T>,
  signal: AbortSignal,
  onFailure: (error: unknown) => void,
): Promise<T | undefined> {
  for (let failures = 1; !signal.aborted; failures += 1) {
    try {
      return await task();
    } catch (error) {
      if (signal.aborted) break;
      const failure = error instanceof ApiError ? error.failure : undefined;
      const told = failure?.outcome === "later" ? failure.waitMs : undefined;
      // A short rate limit is pacing, not a fault.
      if (told === undefined || told > LONGEST_WAIT_MS) onFailure(error);
      await pause(told ?? backoff(failures, LONGEST_WAIT_MS), signal);
    }
  }
  return undefined;
}

/** Runs the jobs of each key one at a time, in order. */
export type Lanes = <T>(key: string, job: () => Promise<T>) => Promise<T>;

export function createLanes(): Lanes {
  const tails = new Map<string, Promise<void>>();
  return (key, job) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(job);
    const release = (): void => {
      if (tails.get(key) === tail) tails.delete(key);
    };
    const tail: Promise<void> = result.then(release, release);
    tails.set(key, tail);
    return result;
  };
}
