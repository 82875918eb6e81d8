// Which waiting messages join the running turn.

import type { Sender } from "../../chat/message.js";
import { isAdmin, mayTalk } from "../kernel/rights.js";
import { capReached } from "../ledger/ledger.js";
import type { Request, RequestOf } from "../queue/state.js";
import { firstLateMessage } from "../session/pauses.js";
import { batchOf, MOST_MERGED } from "../turn/batch.js";
import type { Turn } from "../turn/state.js";
import type { SteeringEntry } from "./entries.js";
import type { Situation, State } from "./needs.js";

/**
 * Only a turn that a person's message started can be steered. Any other turn may end in silence, or
 * is not the sender's to change. A nudged run is only there to deliver an answer that is written.
 */
const isSteerable = ({ kind, cause, senders, nudged }: Turn): boolean =>
  kind === "user_request" && !cause && senders.length > 0 && !nudged;

/** Somebody who is over a limit keeps their place in the queue, where the limit is applied as usual. */
function maySteer(sender: Sender, turn: Turn, situation: Situation): boolean {
  const { policy, flood } = situation;
  return (
    (isAdmin(sender, policy) || turn.senders.some(({ id }) => id === sender.id)) &&
    mayTalk(sender, policy) &&
    !flood.isOver("turns", sender.id, situation) &&
    !capReached([sender], situation)
  );
}

/** The waiting requests, up to the first one that no message may overtake. */
function reachable(state: State, turn: Turn, situation: Situation): Request[] {
  const late = firstLateMessage(state, situation);
  const isBarrier = ({ type, seq }: Request): boolean =>
    // What follows `/new` belongs to the next session.
    type === "command" ||
    // After downtime, the queue can hold messages of several sessions.
    (late !== undefined && late.to < turn.at && seq >= late.seq) ||
    // After a restart, these words answer the open question once the rerun has asked it again.
    state.questions.some(
      (it) => it.kind === "choice" && !it.answer && it.typed.some((words) => words.seq === seq),
    );
  const { requests } = state.queue;
  const end = requests.findIndex(isBarrier);
  return end < 0 ? requests : requests.slice(0, end);
}

/**
 * The entry with which the turn takes its waiting messages, if there are any. More parts of an album
 * or a paste are expected before `until`.
 */
export function waitingSteering(
  state: State,
  turn: Turn,
  situation: Situation,
): { entry: SteeringEntry; until: number } | undefined {
  if (!isSteerable(turn)) return undefined;
  const waiting = reachable(state, turn, situation)
    .filter((it) => it.type === "message")
    .filter(({ sender }) => maySteer(sender, turn, situation))
    .slice(0, Math.max(0, MOST_MERGED - turn.requests.length));
  const isBeforeRequest = (sender: string, seq: number): boolean =>
    waiting.some((it) => it.addressed && it.sender.id === sender && it.seq >= seq);
  const messages: RequestOf<"message">[] = waiting.filter((it) =>
    isBeforeRequest(it.sender.id, it.seq),
  );
  if (messages.length === 0) return undefined;
  const context = state.steering.filter(
    ({ seq, sender }) => seq > turn.upTo.heard && isBeforeRequest(sender, seq),
  );
  const seqsOf = (items: readonly { seq: number }[]): number[] => items.map(({ seq }) => seq);
  const taken = { requests: seqsOf(messages), context: seqsOf(context) };
  return {
    entry: { type: "steered", at: situation.now, ...taken },
    until: batchOf(messages).until,
  };
}

/** The entry that steers the run under way, at one of its steps. */
export function chooseSteering(state: State, situation: Situation): SteeringEntry | undefined {
  const { turn, phase } = state;
  const { now, run, draining } = situation;
  if (!turn || phase !== "running" || run !== "running" || draining) return undefined;
  const steering = waitingSteering(state, turn, situation);
  // An album or a paste that is still arriving waits for the next step.
  return steering && steering.until <= now ? steering.entry : undefined;
}
