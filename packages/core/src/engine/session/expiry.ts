import { MINUTE, SECOND } from "../../time.js";
import type { EntryOf } from "../kernel/entry.js";
import { record, type Step, wait } from "../kernel/step.js";
import { markBefore } from "../queue/marks.js";
import { isSettled } from "../queue/requests.js";
import { summarised } from "./binding.js";
import type { SessionEntry } from "./entries.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { expiryAfter, firstLateMessage } from "./pauses.js";
import { keptOf } from "./state.js";

/** How long after connecting a channel may still hand over what was said while we were away. */
const BACKLOG = 3 * SECOND;

/** Ends the session, by default before the first waiting request. An empty session runs no hooks. */
export function endSession(
  state: State,
  reason: EntryOf<NewEntry, "session-ended">["reason"],
  { now, hooks, policy }: Pick<Situation, "now" | "hooks"> & Partial<Pick<Situation, "policy">>,
  before: Parameters<typeof markBefore>[1] = state.queue.requests[0],
): Extract<SessionEntry, { type: "session-ended" }> {
  const upTo = markBefore(state, before);
  const isEmpty = upTo.count === state.session.from.count;
  // A compaction that is under way may still store its summary, and nothing would record that.
  const bindings = summarised(state.session.bindings, state.compaction.running?.machine);
  const kept = keptOf({ ...state.session, bindings }, policy?.profile);
  return { type: "session-ended", at: now, reason, upTo, hooks: isEmpty ? [] : [...hooks], kept };
}

export function nextExpiry(state: State, situation: Situation): Step<NewEntry> {
  const { startedAt, activeAt } = state.session;
  if (startedAt === undefined || !isSettled(state)) return wait();
  const { now, policy, hearingSince } = situation;
  const [request] = state.queue.requests;
  const late = firstLateMessage(state, situation);
  if (late && late.seq <= (request?.seq ?? Infinity))
    return record(endSession(state, late.reason, situation, late));
  if (late || request?.type === "message") return wait();
  // The session stays open, because only this session can report on its background work.
  if (state.background || (request?.type === "prompt" && request.cause?.background)) return wait();

  const { at, reason } = expiryAfter(state, activeAt ?? startedAt, policy);
  if (at === Infinity) return wait();
  if (request)
    return at <= Math.min(request.at, now) ? record(endSession(state, reason, situation)) : wait();
  const due = Math.max(at, hearingSince === undefined ? now + MINUTE : hearingSince + BACKLOG);
  if (due > now) return { action: "wait", until: due, housekeeping: true };
  return record(endSession(state, reason, situation));
}
