import type { Delivery, Part } from "../ports/channel.js";
import type { CommandRow } from "./commands/rows.js";
import type { FloodCounter } from "./flood/counter.js";
import type { Ended } from "./hooks/index.js";
import type { NewEntry, State } from "./machine.js";
import type { Policy } from "./policy.js";

export interface Moment {
  now: number;
  policy: Policy;
}

/** Why a run is being ended: its answer is not wanted, or its worker must go. */
export type Stopping = "stopping" | "leaving";

/** All that a decision needs besides the journal. */
export interface Situation extends Moment {
  machine: string;
  account: string;
  defaultModel: string | undefined;
  hooks: readonly string[];
  commands: readonly CommandRow[];
  idempotent: boolean;
  /** Gives nothing if the channel fails at it. With `sent`: what is left of a reply of 0.1.0. */
  render(markdown: string, sent?: number): Part[] | undefined;
  flood: Pick<FloodCounter, "isOver">;
  /** These three are the bot's, over all of its conversations on this machine. */
  openQuestions(sender: string): number;
  lastSentAt: number | undefined;
  /** Absent while no message can arrive. */
  hearingSince: number | undefined;
  /** The entries up to this `seq` were there when this worker began. */
  inheritedUpTo: number;
  /** What this worker has under way. After a crash that is nothing, whatever the journal says. */
  run: "none" | "running" | Stopping;
  /** The run is known to have called no tool. */
  runIsIdle: boolean;
  sending: boolean;
  hooksStartedAt: ReadonlyMap<string, number>;
  /** The process is shutting down: finish what is under way, and start no run. */
  draining: boolean;
  /** Unfinished text that the preview does not show yet, and when it may change again. */
  draft?: { text: string; notBefore: number } | undefined;
}

export type Outbound = Omit<Delivery, "place">;

/** A step's `entries` are appended before its effect is performed. */
export type Step =
  | { action: "record" | "run"; entries: NewEntry[] }
  | { action: "send"; entries: NewEntry[]; delivery: Outbound }
  | { action: "edit-preview"; entries: NewEntry[]; delivery: Outbound }
  | { action: "hook"; session: Ended; hook: string }
  | { action: "stop-run" }
  | { action: "wait"; until?: number | undefined };

export type Decision = (state: State, situation: Situation) => Step;

export const record = (...entries: NewEntry[]): Step => ({ action: "record", entries });
export const wait = (until?: number): Step => ({ action: "wait", until });

/** The first step that is not a wait, or else the shortest wait. */
export function firstStep(
  decisions: readonly Decision[],
  state: State,
  situation: Situation,
): Step {
  let until: number | undefined;
  for (const decide of decisions) {
    const step = decide(state, situation);
    if (step.action !== "wait") return step;
    if (step.until !== undefined) until = Math.min(step.until, until ?? Infinity);
  }
  return wait(until);
}
