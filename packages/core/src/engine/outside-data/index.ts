// Text from outside the chat, such as an alert's body, that comes with a prompt. The chat sees it at
// once, also when the prompt itself has to wait or is refused.

import type { Folds } from "../kernel/feature.js";
import { record, type Step, wait } from "../kernel/step.js";
import { dataKey, dataReply } from "../outbox/replies.js";
import type { NewEntry, Situation, State } from "../queue/needs.js";

export const fold: Folds<State, NewEntry> = {
  reply({ queue }, { key }) {
    const requests = queue.requests.map((it) =>
      it.type === "prompt" && dataKey(it.id) === key ? { ...it, data: undefined } : it,
    );
    return { queue: { ...queue, requests } };
  },
};

export function next({ queue }: State, { now }: Situation): Step<NewEntry> {
  for (const request of queue.requests) {
    if (request.type === "prompt" && request.data !== undefined)
      return record(dataReply(request.id, request.data, now));
  }
  return wait();
}
