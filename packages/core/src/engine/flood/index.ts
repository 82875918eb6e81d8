// A sender who is over `limits.turnsPerMinute` starts no turn until their minute has passed.

import { type Logs, line } from "../kernel/log.js";
import { type Step, wait } from "../kernel/step.js";
import type { Request } from "../queue/state.js";
import { refuse } from "../refusals/index.js";
import { nextBatch } from "../turn/batch.js";
import { FLOOD_WINDOW } from "./counter.js";
import type { NewEntry, Situation, State } from "./needs.js";

export { limits, notices } from "./settings.js";

export const log: Logs<NewEntry> = {
  handled: ({ reason }) =>
    reason === "flood-notice" && line("warn", "a sender is over limits.turnsPerMinute"),
};

export function refuseFlood(
  state: State,
  flooded: readonly Request[],
  situation: Situation,
): Step<NewEntry> {
  const until = situation.now + FLOOD_WINDOW;
  return refuse(
    state,
    flooded,
    { reason: "flood", notice: situation.policy.notices.flood, until },
    situation.now,
  );
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { messages, until } = nextBatch(state, situation);
  if (until > situation.now) return wait();
  const isOver = messages.every(({ sender }) =>
    situation.flood.isOver("turns", sender.id, situation),
  );
  return messages.length > 0 && isOver ? refuseFlood(state, messages, situation) : wait();
}
