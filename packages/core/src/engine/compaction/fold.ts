import { nameless } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import type { NewEntry, State } from "./needs.js";
import { type Compaction, initial } from "./state.js";

/** After this many failures, the next attempt waits until the session has grown. */
const MOST_FAILURES = 3;

const change = ({ compaction }: State, fields: Partial<Compaction>): Partial<State> => ({
  compaction: { ...compaction, ...fields },
});

export const fold: Folds<State, NewEntry> = {
  "run-ended"(state, { at, bound, usage }) {
    const { lastRun, isUnmeasured, floors } = state.compaction;
    // A turn that the runner began binds nothing, but has run in the same session.
    const sessionId = bound?.sessionId ?? lastRun?.sessionId;
    const contextTokens = usage?.contextTokens;
    if (sessionId === undefined || contextTokens === undefined) return {};
    const senders = state.turn?.senders.map(nameless) ?? [];
    return change(state, {
      lastRun: { at, sessionId, contextTokens, senders },
      isUnmeasured: false,
      floors: isUnmeasured ? [floors[1], contextTokens] : floors,
    });
  },

  "turn-started": (state) =>
    state.compaction.running ? change(state, { wasInterrupted: true }) : {},

  "compaction-started": (state, { machine, sessionId, overdue }) =>
    change(state, { running: { machine, sessionId, overdue } }),

  "compaction-ended"(state, { outcome }) {
    if (outcome === "completed" || outcome === "stopped")
      return change(state, { running: undefined });
    const { lastRun, floors } = state.compaction;
    const failures = state.compaction.failures + 1;
    const size = lastRun?.contextTokens ?? 0;
    return change(state, {
      running: undefined,
      failures,
      // A compaction that failed is tried after the next turn, and one that was lost at once.
      lastRun: outcome === "lost" ? lastRun : undefined,
      floors: failures >= MOST_FAILURES ? [size, size] : floors,
    });
  },

  "session-compacted": ({ compaction: { floors } }, { unconfirmed }) =>
    unconfirmed ? {} : { compaction: { ...initial(), floors, isUnmeasured: true } },

  "session-ended": () => ({ compaction: initial() }),
  trimmed: () => ({ compaction: initial() }),
};
