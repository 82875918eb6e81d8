// A turn whose model is overloaded, out of reach or at a usage limit waits, and then continues. The
// wait is in the journal and the store wakes the conversation, so it holds no process and no worker.

import { describeTime, SECOND, wasClockAhead } from "../../time.js";
import { mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { Request } from "../queue/state.js";
import { endTurn } from "../turn/end-turn.js";
import { announce, asksModel } from "./announce.js";
import { LONGEST_BACKOFF } from "./defer.js";
import type { NewEntry, Policy, Situation, State } from "./needs.js";
import { postponeTurn } from "./postpone.js";
import { isWaiting, type Outage } from "./state.js";

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { limits, notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

const endsSession = (request: Request): boolean =>
  request.type === "command" &&
  ["new", "reset", "resume", "project"].includes(request.command.name);

function lastNotice({ failure, resetsAt }: Outage, now: number, policy: Policy): string {
  const { notices, timeZone } = policy;
  if (failure !== "rate-limit") return notices[failure];
  if (resetsAt === undefined || resetsAt <= now) return notices.limited;
  return fill(notices.limitedUntil, { time: describeTime(resetsAt, timeZone) });
}

/** Ends the waiting turn. A schedule's prompt is not lost with the turn, but comes again later. */
function giveUp(
  state: State,
  outage: Outage,
  ending: Parameters<typeof endTurn>[1],
  { now, policy }: Situation,
): Step<NewEntry> {
  const until = Math.ceil(outage.resetsAt ?? now + LONGEST_BACKOFF);
  const postponed = postponeTurn(state, { until }, now);
  if (postponed.length === 0) return record(...endTurn(state, ending, now));
  // A prompt whose time has come already runs next, and says itself that it is late.
  const time = describeTime(until, policy.timeZone);
  const notice = until > now ? fill(policy.notices.postponed, { time }) : undefined;
  return record(...endTurn(state, { reason: ending.reason, notice }, now), ...postponed);
}

function reasonToResume(
  { queue }: State,
  outage: Outage,
  now: number,
): "due" | "asked" | "model-set" | undefined {
  if (outage.retryAt <= now || wasClockAhead(outage.at, now)) return "due";
  if (outage.hasNewModel) return "model-set";
  return queue.requests.some((it) => it.seq > outage.seq && asksModel(it)) ? "asked" : undefined;
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { turn, queue } = state;
  const { outage } = state.retries;
  const { now: at, policy, draining } = situation;
  if (!outage || !isWaiting(state) || !turn) return wait();

  if (turn.senders.length > 0 && !turn.senders.some((sender) => mayTalk(sender, policy)))
    return record(...endTurn(state, { reason: "not-allowed" }, at));
  // The `commands` feature has come first, and has refused whoever may not end the session.
  if (queue.requests.some(endsSession)) {
    const notice = outage.told ? policy.notices.stopped : lastNotice(outage, at, policy);
    return giveUp(state, outage, { reason: "stopped", notice }, situation);
  }
  const deadline = Math.ceil(outage.since + policy.limits.outageSeconds * SECOND);
  if (Math.max(at, outage.resetsAt ?? at) >= deadline) {
    const notice = lastNotice(outage, at, policy);
    return giveUp(state, outage, { reason: outage.failure, notice }, situation);
  }

  const reason = reasonToResume(state, outage, at);
  if (reason) return draining ? wait(at) : record({ type: "turn-resumed", at, reason });
  const notice = announce(state, outage, situation);
  return notice.length > 0 ? record(...notice) : wait(Math.min(outage.retryAt, deadline));
}

export function notes({ retries: { outage } }: State, { policy }: Situation): string[] {
  if (!outage) return [];
  const since = describeTime(outage.since, policy.timeZone);
  return [
    `This turn has waited since ${since}, because the model could not be reached. Nobody stopped you. Carry on with its request now. If the delay matters, say that this comes late.`,
  ];
}
