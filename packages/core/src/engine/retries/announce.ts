// Nobody meets silence during a wait, and nobody is told the same thing twice.

import { describeTime } from "../../time.js";
import { fill } from "../kernel/settings.js";
import { turnReply } from "../outbox/replies.js";
import type { Request, RequestOf } from "../queue/state.js";
import { openTurn } from "../turn/state.js";
import { LONGEST_BACKOFF } from "./defer.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Outage } from "./state.js";

const WAITING = {
  overloaded: "waitingForModel",
  "rate-limit": "waitingForLimit",
  unavailable: "waitingForAgent",
} as const;

/** Whether a person expects the model to answer this request. */
export const asksModel = (request: Request): request is RequestOf<"message" | "command"> =>
  request.type === "message"
    ? request.addressed
    : request.type === "command" && request.command.name === "compact";

/**
 * The next notice that is owed, if any. The turn gets one, and another if a distant reset becomes
 * known. Each further person who asks meanwhile gets one too.
 */
export function announce(state: State, outage: Outage, { now, policy }: Situation): NewEntry[] {
  const turn = openTurn(state);
  const { told, failure, resetsAt = 0 } = outage;
  const { notices, timeZone } = policy;
  const hasTime = resetsAt - outage.at > LONGEST_BACKOFF;
  const text = hasTime
    ? fill(notices.waitingUntil, { time: describeTime(resetsAt, timeZone) })
    : notices[WAITING[failure]];
  const notice = turnReply(turn, "notice", text, now);
  const askers = state.queue.requests.filter(asksModel);
  const people = [...turn.senders, ...askers.map(({ sender }) => sender)].map(({ id }) => id);
  const announced: NewEntry = { type: "wait-announced", at: now, people, hasTime };
  if (!told || (hasTime && !told.hasTime)) return [notice, announced];

  const untold = askers.find(({ sender }) => !told.people.includes(sender.id));
  // An admin whose message has joined the turn is no longer in the queue.
  if (!untold) return people.every((id) => told.people.includes(id)) ? [] : [notice, announced];
  const asking = (untold.type === "message" && untold.edits) || untold.id;
  return [{ ...notice, replyTo: state.queue.direct ? undefined : asking }, announced];
}
