import type { Tool, ToolResult } from "../../ports/runner.js";
import type { Search } from "../../ports/store.js";
import type { Entry, NewEntry, State } from "../machine.js";
import type { Situation } from "../step.js";

/** The effects that a tool may ask of its conversation. */
export interface ToolScope {
  /** As the call began. */
  state: State;
  situation: Situation;
  /** Decides on the present state, with nothing else deciding, and appends the entries. */
  commit<Decided extends { entries?: NewEntry[] }>(
    decide: (state: State, situation: Situation) => Decided,
  ): Promise<Decided>;
  search(query: Search): Promise<Entry[]>;
}

export interface ToolRow extends Tool {
  /** `input` is unchecked, because the CLI does not hold the model to the schema. */
  run(input: unknown, scope: ToolScope): Promise<ToolResult>;
}

export const toolError = (text: string): ToolResult => ({ text, isError: true });
