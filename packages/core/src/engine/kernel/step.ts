import * as z from "zod";
import type { AnyEntry } from "./entry.js";

/** How far the conversation's one turn has come. `machine.ts` has the table of transitions. */
export const phaseSchema = z.enum(["idle", "ready", "running", "answered"]);
export type Phase = z.infer<typeof phaseSchema>;

/**
 * Why a run is being ended. `stopping` means that its answer is not wanted, and `leaving` that its
 * worker has to give up the conversation.
 */
export type Stopping = "stopping" | "leaving";

/**
 * An entry for another journal. It is recorded before the step's own entries, and its key makes a
 * repeat after a crash harmless.
 */
export interface Recording<E = AnyEntry> {
  conversation: string;
  key: string;
  entry: E;
}

export interface RecordStep<E> {
  action: "record";
  entries: E[];
  elsewhere?: Recording[];
}

export interface Wait {
  action: "wait";
  until?: number | undefined;
  /** Nobody waits for what is due at that time, so it may give way to other conversations. */
  housekeeping?: boolean;
}

/**
 * The steps that any feature may take. A feature with an effect of its own adds a step of its own.
 * A step's `entries` are appended before its effect starts.
 */
export type Step<E> =
  RecordStep<E> | { action: "run"; entries: E[] } | { action: "stop-run"; why?: Stopping } | Wait;

export const record = <E>(...entries: NoInfer<E>[]): RecordStep<E> => ({
  action: "record",
  entries,
});
export const wait = (until?: number): Wait => ({ action: "wait", until });

const isWait = (step: { action: string }): step is Wait => step.action === "wait";

/** Gives the first decision's step that is not a wait, or else the shortest wait. */
export function firstStep<State, Situation, Decided extends { action: string }>(
  decisions: readonly ((state: State, situation: Situation) => Decided)[],
  state: State,
  situation: Situation,
): Decided | Wait {
  let soonest: Wait = { action: "wait" };
  for (const decide of decisions) {
    const step = decide(state, situation);
    if (!isWait(step)) return step;
    if ((step.until ?? Infinity) < (soonest.until ?? Infinity)) soonest = step;
  }
  return soonest;
}
