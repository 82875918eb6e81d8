import type { Address } from "../../chat/address.js";
import type { Tool, ToolResult } from "../../ports/runner.js";
import type { Range } from "../../ports/store.js";
import type { Searchable } from "../../search/find.js";
import type { Entry, NewEntry, State } from "../machine.js";
import type { Situation } from "../step.js";

/** The effects that a tool may ask of its conversation. */
export interface ToolScope {
  /** As the call began. */
  state: State;
  situation: Situation;
  address: Address;
  /** Aborts when the run is stopped. */
  signal: AbortSignal;
  /** Names this call. A run that is done again after a crash gives the same call the same name. */
  key(input: unknown): string;
  /** Decides on the present state, with nothing else deciding. Gives the entries as appended. */
  commit<Decided extends { entries?: NewEntry[] }>(
    decide: (state: State, situation: Situation) => Decided,
  ): Promise<Decided>;
  /** What `recall` may search: this conversation, and then any that are joined to it. */
  conversations(): Promise<readonly Searchable[]>;
  /** What it gives is as the chat shows it now, after edits and deletions. */
  read(range: Range): Promise<Entry[]>;
}

export interface ToolRow extends Tool {
  /** `input` is unchecked, because the CLI does not hold the model to the schema. */
  run(input: unknown, scope: ToolScope): Promise<ToolResult>;
}

export const toolError = (text: string): ToolResult => ({ text, isError: true });
