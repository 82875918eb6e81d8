import type { NewEntry } from "../journal/entries.js";
import { laterMark } from "../journal/marks.js";
import type { Binding, State, Turn } from "../journal/state.js";
import type { Policy } from "../policy.js";
import type { Setup } from "../ports/runner.js";
import { activationOf, type Directed, directiveOf } from "../prompt/compose.js";
import { runnerSetup } from "../prompt/setup.js";
import type { Gap } from "../session/catch-up.js";
import { resolveCliSessionReuse } from "../session/reuse.js";
import type { Situation } from "./step.js";

type Resumption = { binding: Binding } | { binding?: undefined; fresh: string };

/** This machine's binding if it can be resumed, and otherwise the reason for a new session. */
export function resumption({ session, turn }: State, { machine, account }: Situation): Resumption {
  const binding = session.bindings.find((candidate) => candidate.machine === machine);
  const reuse = resolveCliSessionReuse({ binding, authProfileId: account });
  if (binding && reuse.action === "resume") return { binding };
  const invalidated = reuse.action === "fresh" ? reuse.invalidatedReason : undefined;
  const unbound =
    session.bindings.length > 0 ? "other-machine" : session.turns > 0 ? "unbound" : "first-turn";
  return { fresh: invalidated ?? turn?.droppedSession ?? unbound };
}

/** What `/model` chose, for as long as the operator allows it. */
export const chosenModel = ({ model }: State, { models }: Policy): string | undefined =>
  model !== undefined && (models?.includes(model) ?? true) ? model : undefined;

export function startRun(state: State, turn: Directed, situation: Situation): NewEntry {
  const { now: at, machine, account, policy } = situation;
  const session = resumption(state, situation);
  const accountChanged = state.account !== undefined && state.account !== account;
  return {
    type: "run-started",
    at,
    machine,
    account,
    ...(session.binding ? { sessionId: session.binding.sessionId } : { fresh: session.fresh }),
    withheld: (accountChanged && policy.session.withholdOnAccountChange) || undefined,
    directive:
      directiveOf(turn) === undefined
        ? undefined
        : turn.kind === "room_event"
          ? "room-event"
          : "tool-only",
  };
}

export interface RunPlan {
  setup: Setup;
  sessionId: string | undefined;
  introduce: boolean;
  /** Absent when the session has the turn's messages already. */
  gap: Gap | undefined;
  /** Earlier messages bring their attachments if they come after this `seq`. */
  filesAfter: number;
}

/** What the run that has just been journalled must give its session. */
export function planRun(state: State, turn: Turn, situation: Situation): RunPlan {
  const { policy } = situation;
  const { binding } = resumption(state, situation);
  const hasTurn = binding !== undefined && binding.seen.heard >= turn.upTo.heard;
  const floor = laterMark(state.session.from, state.withheldUpTo);
  const gap: Gap = {
    // A rerun restates its messages, also to a session that kept them.
    from: hasTurn ? turn.from : laterMark(floor, binding?.seen),
    upTo: turn.upTo,
    requests: turn.requests,
    shunned: state.session.shunned,
    budgetChars: policy.session.recapChars,
  };
  const refusedContent =
    turn.droppedSession !== undefined && turn.droppedSession !== "session-missing";
  return {
    setup: runnerSetup(policy, chosenModel(state, policy)),
    sessionId: binding?.sessionId,
    introduce: state.direct === false && binding?.activation !== activationOf(policy),
    gap: hasTurn && turn.nudged && !turn.interrupted ? undefined : gap,
    filesAfter: refusedContent ? turn.upTo.heard : turn.newAfter,
  };
}
