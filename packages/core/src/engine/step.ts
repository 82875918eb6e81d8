import type { Address } from "../chat/address.js";
import type { Delivery, Part } from "../ports/channel.js";
import type { AccessBook } from "./access/book.js";
import type { CommandRow } from "./command.js";
import type { Job } from "./erasure/index.js";
import type { FloodCounter } from "./flood/counter.js";
import type { Ended } from "./hooks/index.js";
import type { Ledger } from "./ledger.js";
import type { NewEntry, State } from "./machine.js";
import type { OutFile } from "./outbox/entries.js";
import type { Policy } from "./policy.js";
import type { Activity } from "./progress/wording.js";

export interface Moment {
  now: number;
  policy: Policy;
}

/** Why a run is being ended: its answer is not wanted, or its worker must go. */
export type Stopping = "stopping" | "leaving";

/** All that a decision needs besides the journal. */
export interface Situation extends Moment {
  address: Address;
  machine: string;
  /** Names this process, and tells when it began to serve the bot. */
  instance: string;
  upSince: number;
  account: string;
  defaultModel: string | undefined;
  hooks: readonly string[];
  commands: readonly CommandRow[];
  idempotent: boolean;
  /** Absent: the channel takes no files. */
  maxFileBytes: number | undefined;
  canRemove: boolean;
  /** Gives nothing if the channel fails at it. With `sent`: what is left of a reply of 0.1.0. */
  render(markdown: string, sent?: number): Part[] | undefined;
  flood: Pick<FloodCounter, "isOver">;
  /** These three are the bot's, over all of its conversations on this machine. */
  openQuestions(sender: string): number;
  lastSentAt: number | undefined;
  /** Absent while no message can arrive. */
  hearingSince: number | undefined;
  /** These three are from other journals, and are read before waiting work is decided on. */
  access: AccessBook;
  ledger: Ledger;
  /** The same person's other direct chats. */
  joined: readonly { conversation: string; state: State }[];
  /** The entries up to this `seq` were there when this worker began. */
  inheritedUpTo: number;
  /** What this worker has under way. After a crash that is nothing, whatever the journal says. */
  run: "none" | "running" | Stopping;
  /** The run is known to have called no tool. */
  runIsIdle: boolean;
  sending: boolean;
  hooksStartedAt: ReadonlyMap<string, number>;
  /** The other effects that are under way. */
  busy: ReadonlySet<Step["action"]>;
  /** The process is shutting down: finish what is under way, and start no run. */
  draining: boolean;
  /** Unfinished text that the preview does not show yet, and when it may change again. */
  draft?: { text: string; notBefore: number } | undefined;
  /** What the run is doing, once it has used a tool. */
  activity?: Activity | undefined;
}

export type Outbound = Omit<Delivery, "place" | "file"> & { file?: OutFile | undefined };

/** An entry for another journal. It is recorded first, and its key makes a repeat harmless. */
export interface Recording {
  conversation: string;
  key: string;
  entry: NewEntry;
}

/** A step's `entries` are appended before its effect is performed. */
export type Step =
  | { action: "record" | "run"; entries: NewEntry[]; elsewhere?: Recording[] }
  | { action: "send"; entries: NewEntry[]; delivery: Outbound }
  | { action: "edit"; post: "preview" | "status"; delivery: Outbound }
  | { action: "remove-status"; id: string }
  | { action: "drop-files"; ids: string[] }
  | { action: "await-background"; end: boolean }
  | { action: "erase"; job: Job }
  | { action: "hook"; session: Ended; hook: string }
  | { action: "stop-run"; why?: Stopping }
  | Wait;

/** `housekeeping`: nobody waits for what is due then. */
type Wait = { action: "wait"; until?: number | undefined; housekeeping?: boolean };

export type Decision = (state: State, situation: Situation) => Step;

export const record = (...entries: NewEntry[]): Step => ({ action: "record", entries });
export const wait = (until?: number): Step => ({ action: "wait", until });

/** The first step that is not a wait, or else the shortest wait. */
export function firstStep(
  decisions: readonly Decision[],
  state: State,
  situation: Situation,
): Step {
  let soonest: Wait = { action: "wait" };
  for (const decide of decisions) {
    const step = decide(state, situation);
    if (step.action !== "wait") return step;
    if ((step.until ?? Infinity) < (soonest.until ?? Infinity)) soonest = step;
  }
  return soonest;
}
