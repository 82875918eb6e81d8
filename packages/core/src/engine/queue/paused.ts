import { isAsking } from "../questions/state.js";
import { isWaiting } from "../retries/state.js";
import type { State } from "./needs.js";

/** Whether the open turn waits for a person or for the model, either of which may take hours. */
export const isPaused = (state: State): boolean => isAsking(state) || isWaiting(state);
