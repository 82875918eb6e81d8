import { isAsking } from "../questions/state.js";
import { isWaiting } from "../retries/state.js";
import type { State } from "./needs.js";

/** Whether the queue waits for a person, for the model or for a terminal, any of which may take hours. */
export const isPaused = (state: State): boolean =>
  isAsking(state) || isWaiting(state) || !!state.desk;
