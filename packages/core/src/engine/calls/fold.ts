import { isFailure } from "../activity/endings.js";
import { type JobEntry, targetOf } from "../erasure/target.js";
import type { Folds } from "../kernel/feature.js";
import { isAskedBy } from "./entries.js";
import type { NewEntry, State } from "./needs.js";
import { askersOf } from "./record.js";
import { type Calls, isCarried, type OpenCall, openCall } from "./state.js";

const change = ({ calls }: State, fields: Partial<Calls>): Partial<State> => ({
  calls: { ...calls, ...fields },
});

const changeOpen = (
  state: State,
  isMeant: (call: OpenCall) => boolean,
  fields: Partial<OpenCall>,
): Partial<State> =>
  change(state, { open: state.calls.open.map((it) => (isMeant(it) ? { ...it, ...fields } : it)) });

/** The state does not say who asked for a carried call, so any erasure hides the texts of those. */
function noteErasure(state: State, job: JobEntry, { turn }: State): Partial<State> {
  const isHit =
    state.calls.carriedFrom !== undefined || (turn && isAskedBy(askersOf(turn), targetOf(job)));
  return isHit ? change(state, { erasedUpTo: job.seq }) : {};
}

/** A turn that ends for one of these reasons is unfinished, and people are likely to ask again. */
const isGivenUp = (reason: string): boolean =>
  isFailure(reason) || reason === "budget" || reason === "restored";

const forgetPast = (state: State): Partial<State> =>
  change(state, { finished: [], unknown: [], carriedFrom: undefined });

export const fold: Folds<State, NewEntry> = {
  "run-started"(state, { seq, withheld }) {
    const { calls, turn } = state;
    // What is withheld from the model includes the texts of the calls that were carried over.
    const hiddenUpTo = withheld && turn ? turn.id : 0;
    return change(state, { runFrom: seq, erasedUpTo: Math.max(calls.erasedUpTo, hiddenUpTo) });
  },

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
    const isRemembered = turn !== undefined || calls.carriedFrom !== undefined;
    if (!call || !isRemembered || outcome === "denied") return change(state, { open });
    const { digest } = call;
    return outcome === "unknown"
      ? change(state, { open, unknown: [...calls.unknown, { digest, seq: call.seq }] })
      : change(state, { open, finished: [...calls.finished, { digest, seq }] });
  },

  "turn-ended"(state, { reason, shunned, seq }, before) {
    const { calls } = state;
    const { turn } = before;
    // A turn that no person asked for neither adds to the carried calls nor uses them up.
    if (turn?.kind !== "user_request" || turn.cause)
      return change(state, {
        finished: calls.finished.filter((it) => isCarried(before, it)),
        unknown: calls.unknown.filter((it) => isCarried(before, it)),
      });
    if (!isGivenUp(reason)) return forgetPast(state);
    return change(state, {
      carriedFrom: calls.carriedFrom ?? turn.id,
      // A call's text may be what the model could not take, and would then fail the next turn too.
      erasedUpTo: shunned ? seq : calls.erasedUpTo,
    });
  },
  // A session that merely expired is no sign that the person has given up the request.
  "session-ended": (state, { reason }) =>
    reason === "new" || reason === "reset" ? forgetPast(state) : {},
  erased: noteErasure,
  deleted: noteErasure,
};
