import { factsVersion } from "../facts/visible.js";
import { laterMark } from "../kernel/mark.js";
import { canRetryWithoutRestating } from "../retries/state.js";
import { resumption } from "../session/binding.js";
import type { Gap } from "../session/catch-up.js";
import { lastMessagesGap } from "../session/last-messages.js";
import { originOf } from "../session/state.js";
import { activationOf, type Directed, directiveOf } from "./compose.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { openTurn } from "./state.js";

export function startRun(state: State, turn: Directed, situation: Situation): NewEntry {
  const { now: at, machine, runner, account, policy } = situation;
  const session = resumption(state, situation);
  const accountChanged = (state.session.account ?? account) !== account;
  const directive = turn.kind === "room_event" ? "room-event" : "tool-only";
  return {
    type: "run-started",
    at,
    machine,
    runner,
    account,
    ...(session.binding ? { sessionId: session.binding.sessionId } : { fresh: session.fresh }),
    withheld: (accountChanged && policy.session.withholdOnAccountChange) || undefined,
    directive: directiveOf(turn) === undefined ? undefined : directive,
    // A compaction tells the session nothing.
    facts: turn.kind === "compact" ? session.binding?.facts : factsVersion(state, situation),
  };
}

const WITHHELD = "A reply of your last turn was withheld, and the chat never saw it.";

export interface RunPlan {
  sessionId: string | undefined;
  /** Whether the session needs the group intro. */
  introduce: boolean;
  /** Absent when the session has the turn's messages already. */
  gap: Gap | undefined;
  /** For a compacted session, the last messages before `gap`. */
  lastMessages: Gap | undefined;
  /** Earlier messages bring their attachments if they come after this `seq`. */
  filesAfter: number;
  notes: string[];
}

/** What the run that has just been journalled must give its session. */
export function planRun(state: State, situation: Situation): RunPlan {
  const turn = openTurn(state);
  const { policy } = situation;
  const { session } = state;
  const { binding } = resumption(state, situation);
  const hasTurn = binding !== undefined && binding.seen.heard >= turn.upTo.heard;
  const hasBegun = binding !== undefined && binding.seen.heard > turn.from.heard;
  const lastRun = binding?.runs.at(-1);
  // The marks do not show whether the session has a steering message, but its last run does.
  const lastSteered = lastRun?.steered ?? [];
  const steered = turn.steered?.messages ?? [];
  const hasSteering = steered.every((seq) => lastSteered.includes(seq));
  // A turn that has crashed is restated, because its session may lack what the cut run sent.
  const isRetried = canRetryWithoutRestating(state) && hasSteering && turn.crashes === 0;
  const hasLastRun = lastRun !== undefined && !lastRun.isLost;
  const isSummarised = binding?.isSummarised === true;
  const knowsRequest =
    hasTurn && hasLastRun && !isSummarised && ((turn.nudged && !turn.interrupted) || isRetried);
  const { from: origin, skipped } = originOf(session);
  const floor = laterMark(origin, session.withheldUpTo);
  const gap: Gap = {
    // A rerun restates its messages, also to a session that kept them.
    from: hasBegun ? turn.from : laterMark(floor, binding?.seen),
    upTo: turn.upTo,
    requests: turn.requests,
    steered,
    known: isSummarised ? [] : (binding?.runs.flatMap(({ steered = [] }) => steered) ?? []),
    excluded: session.excluded,
    skipped,
    sessionId: binding?.sessionId,
    budgetChars: policy.session.recapChars,
  };
  return {
    sessionId: binding?.sessionId,
    introduce: state.queue.direct === false && binding?.activation !== activationOf(policy),
    gap: knowsRequest ? undefined : gap,
    lastMessages: isSummarised ? lastMessagesGap(session, gap.from, policy) : undefined,
    filesAfter: session.filesUpTo,
    notes: binding && session.replyWithheld && !hasBegun ? [WITHHELD] : [],
  };
}
