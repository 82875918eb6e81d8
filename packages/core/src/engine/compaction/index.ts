// A session that has grown past `session.contextTokens` is compacted between turns. That is no turn:
// the chat sees nothing of it, and a message that arrives meanwhile stops it.

import { usageSchema } from "../../ports/run-outcome.js";
import type { RunEnd } from "../../ports/runner.js";
import { MINUTE, SECOND } from "../../time.js";
import { type RecordStep, record, type Wait, wait } from "../kernel/step.js";
import { capReached } from "../ledger/ledger.js";
import { isSettled } from "../queue/requests.js";
import { resumption } from "../session/binding.js";
import { contextLimit } from "../session/settings.js";
import type { NewEntry, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { initial, stateSchema } from "./state.js";

/** A compaction waits this long, so that a message which is already on its way goes first. */
const SHORT_PAUSE = SECOND / 2;
/** People who are still talking get a longer pause. It ends within the cache's five minutes. */
const LONG_PAUSE = 3 * MINUTE;
/** A compaction that could free fewer tokens than this would cost more than it saves. */
const LEAST_GAIN = 3000;
/** In a chat that never pauses, a session this many times its limit is compacted all the same. */
const OVERDUE_FACTOR = 2;

/**
 * The size past which the session is compacted. It is above the setting if the prompt, the summary
 * and the last messages alone come near that. The lower of two floors counts, because a floor also
 * has the turn that measured it, and one turn may have been huge.
 */
function threshold({ compaction }: State, { policy }: Situation): number {
  const floor = Math.min(...compaction.floors);
  return Math.max(contextLimit(policy), floor > 0 ? floor + LEAST_GAIN : 0);
}

const isBound = (sessionId: string, state: State, situation: Situation): boolean =>
  resumption(state, situation).binding?.sessionId === sessionId;

/** Whether the last run's senders, who pay for a compaction, may spend no more today. */
export const isCompactionCapped = ({ compaction }: State, situation: Situation): boolean =>
  capReached(compaction.lastRun?.senders ?? [], situation) !== undefined;

type CompactionStep =
  | Wait
  | RecordStep<NewEntry>
  | { action: "compact"; sessionId: string; entries: NewEntry[] }
  | { action: "stop-compaction" };

function start(state: State, situation: Situation): CompactionStep {
  const { lastRun, wasInterrupted } = state.compaction;
  const { now, machine, canCompact, draining } = situation;
  const limit = threshold(state, situation);
  if (!canCompact || !lastRun || lastRun.contextTokens <= limit) return wait();
  const { at, sessionId, contextTokens } = lastRun;
  const isAtRest = isSettled(state) && state.queue.requests.length === 0 && !state.background;
  if (!isAtRest || !isBound(sessionId, state, situation) || isCompactionCapped(state, situation))
    return wait();
  const overdue = wasInterrupted && contextTokens > OVERDUE_FACTOR * limit;
  const due = at + (wasInterrupted && !overdue ? LONG_PAUSE : SHORT_PAUSE);
  if (due > now || draining) return { action: "wait", until: due, housekeeping: true };
  const started: NewEntry = { type: "compaction-started", at: now, machine, sessionId, overdue };
  return { action: "compact", sessionId, entries: [started] };
}

export function next(state: State, situation: Situation): CompactionStep {
  const { running } = state.compaction;
  const { now: at, busy, draining } = situation;
  if (busy.has("stop-compaction")) return wait();
  if (!busy.has("compact")) {
    if (!running) return start(state, situation);
    return record<NewEntry>(
      { type: "compaction-ended", at, outcome: "lost" },
      { type: "session-compacted", at, machine: running.machine, unconfirmed: true },
    );
  }
  const isAwaited = state.turn !== undefined && !running?.overdue;
  const isUseless = !running || !isBound(running.sessionId, state, situation);
  return isAwaited || isUseless || draining ? { action: "stop-compaction" } : wait();
}

/** What the worker saw of a compaction. */
export interface CompactionEnd {
  end: RunEnd;
  /** The runner was about to pass the request on, or had done so. */
  hasBegun: boolean;
  wasStopped: boolean;
}

export function afterCompaction(
  { compaction: { running } }: State,
  { end, hasBegun, wasStopped }: CompactionEnd,
  at: number,
): NewEntry[] {
  // The session has ended meanwhile, and the next one must not get this one's figures.
  if (!running) return [{ type: "compaction-ended", at, outcome: "stopped" }];
  const { machine } = running;
  const usage = end.usage && usageSchema.parse(end.usage);
  if (end.outcome === "completed" || end.compacted)
    return [
      { type: "compaction-ended", at, outcome: "completed", usage },
      { type: "session-compacted", at, machine },
    ];
  // A stop that nobody asked for counts as a failure, or it would be tried again without end.
  const failure = end.outcome === "failed" ? end.failure : "other";
  const ended: NewEntry = wasStopped
    ? { type: "compaction-ended", at, outcome: "stopped", usage }
    : { type: "compaction-ended", at, outcome: "failed", failure, usage };
  // A runner that does not name the session has lost touch with it, and cannot say what it holds.
  return hasBegun && end.sessionId === undefined
    ? [ended, { type: "session-compacted", at, machine, unconfirmed: true }]
    : [ended];
}
