// What an export is made of. These types are public, as is the JSON of `turnkeeper export`.

import type { CallOutcome } from "../../ports/run-outcome.js";

/** The name is absent once the person has been erased. An imported line has no id. */
export interface ExportedPerson {
  id?: string | undefined;
  name?: string | undefined;
}

export interface ExportedApproval {
  /** Absent while the question is open. */
  allowed?: boolean | undefined;
  /** Who decided. Absent if nobody did. */
  by?: ExportedPerson | undefined;
  /** How the question ended, such as `pressed` or `timeout`. */
  reason?: string | undefined;
}

export interface ExportedCall {
  type: "call";
  tool: string;
  subagent: boolean;
  /** Empty if a program or the chat's settings began the turn. */
  askedBy: ExportedPerson[];
  /** Empty if the call needed no approval. */
  approvals: ExportedApproval[];
  /** JSON, as far as the journal keeps it. Absent once it has been erased. */
  input?: string | undefined;
  /** `open`: the journal has no end of the call yet. */
  outcome: CallOutcome | "open";
  result?: string | undefined;
  durationMs?: number | undefined;
}

export type ExportedContent =
  | { type: "message"; from: ExportedPerson; text: string; edited?: true; imported?: true }
  /** The words of a voice note, or a chat command. */
  | { type: "transcript" | "command"; from: ExportedPerson; text: string }
  /** What a schedule, a program or finished background work gave to the model. */
  | { type: "prompt"; text: string; data?: string }
  /** The text from outside that came with a post. */
  | { type: "data"; text: string }
  /** The bot's words, as far as the chat received them. */
  | { type: "reply"; text: string; imported?: true }
  | ExportedCall
  /** The cost is absent if the runner reported none. */
  | { type: "turn-ended"; reason: string; costUsd?: number | undefined }
  | { type: "session-ended"; reason: string };

/** `seq` is the item's entry in the journal, and `at` is in epoch milliseconds. */
export type ExportItem = { seq: number; at: number } & ExportedContent;
