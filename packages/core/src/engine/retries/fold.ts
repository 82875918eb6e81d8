import type { Folds } from "../kernel/feature.js";
import { isOwnedBy } from "../kernel/owners.js";
import { isSpeech } from "../outbox/entries.js";
import type { Schedule } from "../schedules/state.js";
import type { NewEntry, State } from "./needs.js";
import { isWaiting, type Outage, type Retries } from "./state.js";

const change = ({ retries }: State, fields: Partial<Retries>): Partial<State> => ({
  retries: { ...retries, ...fields },
});

const changeOutage = (state: State, fields: Partial<Outage>): Partial<State> =>
  change(state, { outage: state.retries.outage && { ...state.retries.outage, ...fields } });

/** The fired schedules whose prompts are still in the queue or have the turn. */
const stillOpen = ({ retries, turn, queue }: State): Schedule[] =>
  retries.fired.filter(
    ({ id }) =>
      turn?.cause?.schedule === id ||
      queue.requests.some((it) => it.type === "prompt" && it.cause?.schedule === id),
  );

const prune = (state: State): Partial<State> => change(state, { fired: stillOpen(state) });

/** The model has been reached, so a later failure begins a new outage, with its own backoff and notice. */
const endOutage = (state: State): Partial<State> =>
  isWaiting(state) ? {} : change(state, { outage: undefined });

export const fold: Folds<State, NewEntry> = {
  "turn-deferred"(state, { type: _, ...deferral }) {
    const { since = deferral.at, failures = 0, told } = state.retries.outage ?? {};
    // The earlier of the two times is the right one if the clock has been set back meanwhile.
    const counted = { since: Math.min(since, deferral.at), failures: failures + 1 };
    return {
      ...change(state, { outage: { ...deferral, ...counted, told, runs: 0, isResumed: false } }),
      // The next run continues the turn, as a run after a crash does.
      turn: state.turn && { ...state.turn, interrupted: true },
    };
  },

  "turn-resumed": (state) => changeOutage(state, { isResumed: true }),
  "run-started": (state) => changeOutage(state, { runs: (state.retries.outage?.runs ?? 0) + 1 }),
  // After either of these, the session no longer has the request as it stands.
  edited: (state) => changeOutage(state, { isKept: false }),
  "session-rewound": (state) => changeOutage(state, { isKept: false }),
  "model-set": (state) => changeOutage(state, { hasNewModel: true }),

  "wait-announced"(state, { people, hasTime }) {
    const { told = { people: [], hasTime } } = state.retries.outage ?? {};
    return changeOutage(state, {
      told: { people: [...new Set([...told.people, ...people])], hasTime: told.hasTime || hasTime },
    });
  },

  "schedule-fired"(state, { id }, before) {
    const schedule = before.schedules.find((it) => it.id === id);
    if (schedule?.kind !== "prompt") return {};
    return change(state, { fired: [...stillOpen(state).filter((it) => it.id !== id), schedule] });
  },

  reply: (state, reply) => (reply.turn !== undefined && isSpeech(reply) ? endOutage(state) : {}),
  "call-ended": (state, { outcome }) => (outcome === "done" ? endOutage(state) : {}),
  nudged: endOutage,

  "call-started": (state) => change(state, { hasActed: true }),
  scheduled: (state, { turn }) =>
    turn !== undefined && turn === state.turn?.id ? change(state, { hasActed: true }) : {},

  "turn-ended": (state) => ({ retries: { fired: stillOpen(state), hasActed: false } }),
  handled: prune,
  trimmed: prune,
  erased: (state, { person }) =>
    change(state, { fired: stillOpen(state).filter((it) => !isOwnedBy(it, person)) }),
};
