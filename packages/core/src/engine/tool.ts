import * as z from "zod";
import type { Address } from "../chat/address.js";
import type { Tool, ToolResult } from "../ports/runner.js";
import type { Searchable } from "../search/find.js";
import type { NewEntry, State } from "./machine.js";
import type { StoredFile } from "./outbox/entries.js";
import type { BotPolicy } from "./policy.js";
import type { Recording, Situation } from "./step.js";

export type FileInput = { path: string } | { name: string; text: string };

/** What a call comes to. */
export interface Decided {
  result: ToolResult;
  entries?: NewEntry[];
  elsewhere?: Recording[];
}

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
  commit<Decision extends Pick<Decided, "entries" | "elsewhere">>(
    decide: (state: State, situation: Situation) => Decision,
  ): Promise<Decision>;
  /** Stores the bytes of files to send, for as long as `use` takes or a reply has them. */
  withFiles<T>(files: readonly FileInput[], use: (stored: StoredFile[]) => Promise<T>): Promise<T>;
  /** What `recall` may search: this conversation, and then any that are joined to it. */
  conversations(): Promise<readonly Searchable[]>;
}

export interface ToolRow extends Tool {
  /** Absent: always. One that is off is not offered to the model. */
  isOn?(policy: BotPolicy): boolean;
  /** `input` is unchecked, because the CLI does not hold the model to the schema. */
  run(input: unknown, scope: ToolScope): Promise<ToolResult>;
}

export const toolError = (text: string): ToolResult => ({ text, isError: true });
export const invalidInput = (error: z.ZodError): ToolResult =>
  toolError(`The input is not valid:\n${z.prettifyError(error)}`);

export const refusal = (text: string): Decided => ({ result: toolError(text) });

/** An optional text. Models fill fields that they do not mean with null or with nothing. */
export const given = z
  .string()
  .trim()
  .nullish()
  .transform((text) => text || undefined);
