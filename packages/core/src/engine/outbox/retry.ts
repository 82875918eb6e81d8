import { backoff } from "../../backoff.js";
import type { SendOutcome } from "../../ports/channel.js";
import { HOUR, MINUTE, wasClockAhead } from "../../time.js";

const MOST_ATTEMPTS = 30;
const LONGEST_BACKOFF = 10 * MINUTE;
const LONGEST_WAIT = HOUR;

/**
 * When to try again to edit or remove a post, which is harmless to repeat. It gives nothing if the
 * attempt worked, was refused, or was the last.
 */
export function retryTime(
  sent: SendOutcome,
  earlierFailures: number,
  now: number,
): number | undefined {
  const attempts = earlierFailures + 1;
  if (sent.outcome === "sent" || sent.outcome === "refused" || attempts >= MOST_ATTEMPTS)
    return undefined;
  const waitMs = (sent.outcome === "later" && sent.waitMs) || backoff(attempts, LONGEST_BACKOFF);
  return Math.ceil(now + Math.min(waitMs, LONGEST_WAIT));
}

/** Whether a `retryTime` has come, or was set by a clock that was wrong. */
export const isRetryDue = (retryAt: number, now: number): boolean =>
  retryAt <= now || wasClockAhead(retryAt - LONGEST_WAIT, now);
