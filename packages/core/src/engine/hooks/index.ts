// Each hook runs for each ended session until it succeeds. A hook that fails or hangs delays no answer.

import { backoff } from "../../backoff.js";
import { MINUTE } from "../../time.js";
import type { EntryOf } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import { type Wait, wait } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Ended } from "./state.js";

export { entries, log } from "./entries.js";
export { limits } from "./settings.js";
export { initial, stateSchema } from "./state.js";

function noteRun(ended: Ended, { session, hook, failed }: EntryOf<NewEntry, "hook-ran">): Ended {
  if (ended.id !== session) return ended;
  const hooks = ended.hooks.flatMap((pending) => {
    if (pending.name !== hook) return [pending];
    return failed
      ? [{ name: hook, failures: pending.failures + 1, notBefore: failed.retryAt }]
      : [];
  });
  return { ...ended, hooks };
}

const stillOpen = ({ hooks }: Ended): boolean => hooks.length > 0;

export const fold: Folds<State, NewEntry> = {
  "session-ended"(state, { seq, reason, upTo, hooks }, before) {
    const pending = hooks.map((name) => ({ name, failures: 0, notBefore: 0 }));
    const ended = { id: seq, reason, from: before.session.from, upTo, hooks: pending };
    return { hooks: [...state.hooks, ended].filter(stillOpen) };
  },
  "hook-ran": (state, entry) => ({
    hooks: state.hooks.map((ended) => noteRun(ended, entry)).filter(stillOpen),
  }),
};

export function next(
  state: State,
  { now, hooks, hooksStartedAt }: Situation,
): Wait | { action: "hook"; session: Ended; hook: string } {
  const [due] = state.hooks
    .flatMap((session) => session.hooks.map((hook) => ({ session, ...hook })))
    .filter(({ name }) => hooks.includes(name) && !hooksStartedAt.has(name))
    .sort((a, b) => a.notBefore - b.notBefore);
  if (!due || due.notBefore > now) return wait(due?.notBefore);
  return { action: "hook", session: due.session, hook: due.name };
}

const LONGEST_BACKOFF = 10 * MINUTE;

export function afterHook(
  session: Ended,
  hook: string,
  reason: string | undefined,
  now: number,
): NewEntry {
  const failures = (session.hooks.find(({ name }) => name === hook)?.failures ?? 0) + 1;
  const retryAt = now + backoff(failures, LONGEST_BACKOFF);
  const failed = reason === undefined ? undefined : { reason, retryAt };
  return { type: "hook-ran", at: now, session: session.id, hook, failed };
}
