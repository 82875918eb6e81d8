// A sender who is over the limit starts no turn. Their messages stay as context.

import * as z from "zod";
import { type Folds, type Logs, line } from "../feature.js";
import type { State } from "../machine.js";
import { answerRequest, type HandledReason, handled, type RequestOf } from "../queue/requests.js";
import { record, type Situation, type Step, wait } from "../step.js";
import { nextBatch } from "../turn/batch.js";
import { FLOOD_WINDOW } from "./counter.js";

/** Who was told to wait, and when. */
export const stateSchema = z.array(z.object({ sender: z.string(), at: z.number() }));
export const initial = (): State["flood"] => [];

export const notices = {
  flood: "That is too many messages at once. Please wait a minute, then ask again.",
};

const TOLD: HandledReason = "flood-notice";

export const log: Logs = {
  handled: ({ reason }) =>
    reason === TOLD && line("warn", "a sender is over limits.turnsPerMinute"),
};

const toldLately = ({ flood }: State, now: number): State["flood"] =>
  flood.filter(({ at }) => now - at < FLOOD_WINDOW);

export const fold: Folds = {
  handled(state, { requests, reason, at }, before) {
    const told = reason === TOLD && before.queue.requests.find(({ seq }) => seq === requests[0]);
    if (!told || !("sender" in told)) return {};
    return { flood: [...toldLately(state, at), { sender: told.sender.id, at }] };
  },
};

/** Takes requests off the queue, with one notice a minute for each sender. */
export function refuseFlood(
  state: State,
  flooded: readonly RequestOf<"message" | "command">[],
  situation: Situation,
): Step {
  const told = toldLately(state, situation.now).map(({ sender }) => sender);
  const asking = flooded.find(
    (it) => (it.type === "command" || it.addressed) && !told.includes(it.sender.id),
  );
  if (asking) return record(...answerRequest(asking, TOLD, { name: "flood" }, situation));
  return record(handled(flooded, "flood", situation.now));
}

export function next(state: State, situation: Situation): Step {
  const { messages, until } = nextBatch(state, situation);
  if (until > situation.now) return wait();
  const isOver = messages.every(({ sender }) =>
    situation.flood.isOver("turns", sender.id, situation),
  );
  return messages.length > 0 && isOver ? refuseFlood(state, messages, situation) : wait();
}
