// It acts once. A tool call that has an effect is journalled before it runs, and its outcome after.
// A later run of the same turn, or the turn after a failed one, is told of those calls (`notes.ts`),
// and repeats none of them without a yes from the chat (`repeats.ts`).

import type { Environment } from "../kernel/environment.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { endCall } from "./record.js";

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { limits } from "./settings.js";
export { initial, stateSchema } from "./state.js";

/** Ends the calls that were denied, and those whose run is gone and so cannot report on them. */
export function next(
  state: State,
  situation: Situation & Pick<Environment, "run">,
): Step<NewEntry> {
  const ended = state.calls.open
    .filter(({ status }) => status === "denied" || situation.run === "none")
    .flatMap(({ id, status }) => {
      const outcome = status === "held" || status === "denied" ? "denied" : "unknown";
      return endCall(state, id, { outcome }, situation);
    });
  return ended.length > 0 ? record(...ended) : wait();
}
