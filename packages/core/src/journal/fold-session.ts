import type { EntryOf } from "./entries.js";
import { type Ended, newSession } from "./state.js";
import type { Transitions } from "./transition.js";

function afterHook(ended: Ended, { session, hook, failed }: EntryOf<"hook-ran">): Ended {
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

export const sessionTransitions: Transitions<"session-ended" | "hook-ran"> = {
  "session-ended"(state, { seq, at, reason, upTo, hooks }) {
    const pending = hooks.map((name) => ({ name, failures: 0, notBefore: 0 }));
    const ended = { id: seq, reason, from: state.session.from, upTo, hooks: pending };
    // Messages recorded behind the boundary have opened the next session already.
    const opened = state.messages + state.said > upTo.count ? { startedAt: at, activeAt: at } : {};
    return {
      session: { ...newSession(upTo), ...opened },
      ended: [...state.ended, ended].filter(stillOpen),
    };
  },
  "hook-ran": (state, entry) => ({
    ended: state.ended.map((ended) => afterHook(ended, entry)).filter(stillOpen),
  }),
};
