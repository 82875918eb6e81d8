import { backoff } from "../backoff.js";
import type { NewEntry } from "../journal/entries.js";
import type { Ended, State } from "../journal/state.js";
import { MINUTE } from "../time.js";
import { type Situation, type Step, wait } from "../turn/step.js";

const LONGEST_BACKOFF = 10 * MINUTE;

/** Each hook runs for each ended session until it succeeds. One that fails holds nothing up. */
export function nextHook({ ended }: State, { now, hooks, hookStartedAt }: Situation): Step {
  if (hookStartedAt !== undefined) return wait();
  const [next] = ended
    .flatMap((session) => session.hooks.map((hook) => ({ session, ...hook })))
    .filter(({ name }) => hooks.includes(name))
    .sort((a, b) => a.notBefore - b.notBefore);
  if (!next || next.notBefore > now) return wait(next?.notBefore);
  return { action: "hook", session: next.session, hook: next.name };
}

export function afterHook(
  session: Ended,
  hook: string,
  failure: string | undefined,
  now: number,
): NewEntry {
  const failures = (session.hooks.find(({ name }) => name === hook)?.failures ?? 0) + 1;
  const failed =
    failure === undefined
      ? undefined
      : { reason: failure, retryAt: now + backoff(failures, LONGEST_BACKOFF) };
  return { type: "hook-ran", at: now, session: session.id, hook, failed };
}
