// The messages, commands, prompts and posts that wait to be handled. Any machine may record one.

import type { Folds } from "../kernel/feature.js";
import { record, type Step, wait } from "../kernel/step.js";
import { postReplies } from "../outbox/replies.js";
import { handled } from "./answer.js";
import { isClose, pieceOf } from "./follow-up.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { isPaused } from "./paused.js";
import { dequeue, enqueue, nextRequest } from "./requests.js";
import { sendersOf } from "./state.js";

export { entries, log } from "./entries.js";
export { limits, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const fold: Folds<State, NewEntry> = {
  message(state, entry) {
    const { id, sender, direct, album, implicit } = entry.message;
    const addressed = entry.wants === "answer";
    const piece = pieceOf(entry.message);
    const { queue } =
      entry.wants === "context"
        ? state
        : enqueue(state, entry, { type: "message", id, sender, addressed, implicit, album, piece });
    const others = queue.recent.filter((it) => it.sender !== sender.id && isClose(it, piece));
    const recent = addressed ? [...others, piece] : others;
    return { queue: { ...queue, messages: queue.messages + 1, direct, recent } };
  },
  prompt(state, entry) {
    const { type, id, cause, data } = entry;
    return enqueue(state, entry, { type, id, cause, data });
  },
  post(state, entry) {
    const { type, id, text, data, files } = entry;
    return enqueue(state, entry, { type, id, text, data, files });
  },
  handled: (state, { requests }) => dequeue(state, requests),
  erased({ queue }, { person, before = 0 }) {
    const requests = queue.requests.filter(
      (it) => it.at >= before && sendersOf(it).every(({ id }) => id !== person),
    );
    return { queue: { ...queue, requests } };
  },
  trimmed: ({ queue }, { messages, direct }) => ({ queue: { ...queue, messages, direct } }),
};

/** A post needs no turn, but waits for the requests that came before it, unless their turn is paused. */
export function next(state: State, situation: Situation): Step<NewEntry> {
  const { now: at, draining } = situation;
  // During a shutdown, waiting requests are marked as due, so the next worker takes them at once.
  if (draining && state.queue.requests.length > 0) return wait(at);
  const request = isPaused(state)
    ? state.queue.requests.find(({ type }) => type === "post")
    : nextRequest(state, situation);
  if (request?.type !== "post") return wait();
  return record(handled([request], "post", at), ...postReplies(request.id, request, at));
}
