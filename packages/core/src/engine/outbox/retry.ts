import { backoff } from "../../backoff.js";
import type { SendOutcome } from "../../ports/channel.js";
import { MINUTE } from "../../time.js";

const MOST_ATTEMPTS = 30;
const LONGEST_BACKOFF = 10 * MINUTE;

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
  return Math.ceil(now + waitMs);
}
