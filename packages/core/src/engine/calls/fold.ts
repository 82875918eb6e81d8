import { type JobEntry, targetOf } from "../erasure/target.js";
import type { Folds } from "../kernel/feature.js";
import { isAskedBy } from "./entries.js";
import type { NewEntry, State } from "./needs.js";
import { type Calls, type OpenCall, openCall } from "./state.js";

const change = ({ calls }: State, fields: Partial<Calls>): Partial<State> => ({
  calls: { ...calls, ...fields },
});

const changeOpen = (
  state: State,
  isMeant: (call: OpenCall) => boolean,
  fields: Partial<OpenCall>,
): Partial<State> =>
  change(state, { open: state.calls.open.map((it) => (isMeant(it) ? { ...it, ...fields } : it)) });

function noteErasure(state: State, job: JobEntry, { turn }: State): Partial<State> {
  const askers = turn && { senders: turn.senders.map(({ id }) => id), requests: turn.requests };
  return askers && isAskedBy(askers, targetOf(job)) ? change(state, { erasedUpTo: job.seq }) : {};
}

export const fold: Folds<State, NewEntry> = {
  "run-started": (state, { seq }) => change(state, { runFrom: seq }),

  "call-started"(state, { id, tool, senders, requests, digest, seq, at: since }) {
    const call: OpenCall = { id, tool, senders, requests, digest, seq, since, status: "started" };
    return change(state, { open: [...state.calls.open, call] });
  },

  "call-held": (state, { id, approval }) =>
    changeOpen(state, (it) => it.id === id, { status: "held", approval }),

  "approval-settled": (state, { approval, allowed, at }) =>
    changeOpen(state, (it) => it.status === "held" && it.approval === approval, {
      status: allowed ? "allowed" : "denied",
      since: at,
    }),

  "call-ended"(state, { id, outcome, seq }) {
    const { calls, turn } = state;
    const call = openCall(state, id);
    const open = calls.open.filter((it) => it !== call);
    if (!call || !turn || outcome === "denied") return change(state, { open });
    const { digest } = call;
    return outcome === "unknown"
      ? change(state, { open, unknown: [...calls.unknown, { digest, seq: call.seq }] })
      : change(state, { open, finished: [...calls.finished, { digest, seq }] });
  },

  "turn-ended": (state) => change(state, { finished: [], unknown: [] }),
  erased: noteErasure,
  deleted: noteErasure,
};
