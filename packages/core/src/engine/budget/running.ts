// When a run that is under way is stopped at a cap.

import { capReached, type Spent } from "../ledger/ledger.js";
import type { State } from "./needs.js";

/**
 * - `input`: the run is about to make its first model call.
 * - `charged`: a model call has just been charged.
 * - `step`: the model wants to do something other than answer.
 */
export type RunPoint = "input" | "charged" | "step";

/**
 * A run whose last call reached a cap may still give the answer that was paid for. It is stopped at
 * any other step, and after any further call. `wasOver` is the `isOver` of the run's previous point.
 */
export function checkRun(
  point: RunPoint,
  wasOver: boolean,
  { turn }: Pick<State, "turn">,
  spent: Spent,
): { isOver: boolean; stop: boolean } {
  const isOver = point === "step" ? wasOver : capReached(turn?.senders ?? [], spent) !== undefined;
  return { isOver, stop: point === "input" ? isOver : wasOver };
}
