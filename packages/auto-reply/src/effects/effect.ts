import type { EngineStep, NewEntry, Situation, State } from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";

/**
 * Gives the entries that record an effect's outcome. It is called on the state as it is by then,
 * while nothing else decides.
 */
export type Outcome = (state: State, situation: Situation) => NewEntry[];

/** The loop itself takes the other actions, which finish at once. */
export type EffectAction = Exclude<EngineStep["action"], "record" | "stop-run" | "wait">;

/** Performs one kind of step, beside the loop. The step's own entries are in the journal already. */
export type Effect<Action extends EffectAction> = (
  conversation: Conversation,
  step: Extract<EngineStep, { action: Action }>,
) => Promise<Outcome>;
