import type { Counted } from "../chat/flood.js";
import type { Moment } from "../delivery/replies.js";
import type { NewEntry } from "../journal/entries.js";
import type { Ended } from "../journal/state.js";
import type { Delivery, Part } from "../ports/channel.js";

/** A run that `/stop` is ending, or one that is cut short because its holder must go. */
export type Stopping = "stopping" | "leaving";

/** All that a decision needs besides the journal. */
export interface Situation extends Moment {
  machine: string;
  account: string;
  defaultModel: string | undefined;
  hooks: readonly string[];
  idempotent: boolean;
  render(markdown: string): Part[];
  isFlooding(what: Counted, sender: string): boolean;
  /** What this holder has under way. After a crash that is nothing, whatever the journal says. */
  run: "none" | "running" | Stopping;
  sending: boolean;
  hookStartedAt: number | undefined;
  /** The process is shutting down: finish what is under way, and start no run. */
  draining: boolean;
  /** Unfinished text that the preview does not show yet, and when it may change again. */
  draft?: { text: string; notBefore: number } | undefined;
}

export type Outbound = Omit<Delivery, "place">;

/** A step's `entries` are appended before its effect is performed. */
export type Step =
  | { action: "record"; entries: NewEntry[] }
  | { action: "run"; entries: NewEntry[] }
  | { action: "send"; entries: NewEntry[]; delivery: Outbound }
  | { action: "edit-preview"; entries: NewEntry[]; delivery: Outbound }
  | { action: "hook"; session: Ended; hook: string }
  | { action: "stop-run" }
  | { action: "wait"; until?: number | undefined };

export const record = (...entries: NewEntry[]): Step => ({ action: "record", entries });
export const wait = (until?: number): Step => ({ action: "wait", until });
