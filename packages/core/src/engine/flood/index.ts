// A sender who is over the limit starts no turn.

import { type Logs, line } from "../feature.js";
import type { State } from "../machine.js";
import type { Request } from "../queue/requests.js";
import { refuse } from "../refusals/index.js";
import { type Situation, type Step, wait } from "../step.js";
import { nextBatch } from "../turn/batch.js";
import { FLOOD_WINDOW } from "./counter.js";

export const notices = {
  flood: "That is too many messages at once. Please wait a minute, then ask again.",
};

export const log: Logs = {
  handled: ({ reason }) =>
    reason === "flood-notice" && line("warn", "a sender is over limits.turnsPerMinute"),
};

export function refuseFlood(state: State, flooded: readonly Request[], situation: Situation): Step {
  const until = situation.now + FLOOD_WINDOW;
  return refuse(state, flooded, { reason: "flood", notice: { name: "flood" }, until }, situation);
}

export function next(state: State, situation: Situation): Step {
  const { messages, until } = nextBatch(state, situation);
  if (until > situation.now) return wait();
  const isOver = messages.every(({ sender }) =>
    situation.flood.isOver("turns", sender.id, situation),
  );
  return messages.length > 0 && isOver ? refuseFlood(state, messages, situation) : wait();
}
