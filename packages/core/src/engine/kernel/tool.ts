import * as z from "zod";
import type { Address } from "../../chat/address.js";
import type { Tool, ToolResult } from "../../ports/runner.js";
import type { Search } from "../../ports/store.js";
import type { Passage } from "../../search/passages.js";
import type { AnyEntry, Read, StoredEntry } from "./entry.js";
import type { Recording } from "./step.js";
import type { StoredFile } from "./stored-file.js";

export type FileInput =
  { path: string } | { name: string; text: string } | { name: string; data: Uint8Array };

/** The outcome of a call: the result for the model, and the entries that record what changed. */
export interface Decided<E = AnyEntry> {
  result: ToolResult;
  entries?: E[];
  elsewhere?: Recording[];
}

/** A conversation to search. `search` and `read` give entries as they were journalled. */
export interface Searchable<State> {
  state: State;
  search(query: Search): Promise<StoredEntry[]>;
  read: Read;
}

/** What a tool may ask of its conversation. */
export interface ToolScope<State, Situation> {
  /** The state and the situation as the call began. */
  state: State;
  situation: Situation;
  address: Address;
  /** Aborts when the run is stopped. */
  signal: AbortSignal;
  /** Gives this call's idempotency key. After a crash, the rerun's same call gets the same key. */
  key(input: unknown): string;
  /**
   * Calls `decide` on the present state while nothing else decides, and appends the entries that it
   * gives. The decision comes back with the entries as they were appended.
   */
  commit<Decision extends Pick<Decided, "entries" | "elsewhere">>(
    decide: (state: State, situation: Situation) => Decision,
  ): Promise<Decision>;
  /** Stores the bytes of files to send, for as long as `use` takes or a reply refers to them. */
  withFiles<T>(files: readonly FileInput[], use: (stored: StoredFile[]) => Promise<T>): Promise<T>;
  /** The passages of the chat's `knowledge` folder that match, best first. */
  searchKnowledge(query: string): Promise<Passage[]>;
  /** What `recall` may search: this conversation first, and then any that are joined to it. */
  conversations(): Promise<readonly Searchable<State>[]>;
}

export interface ToolRow<State, Situation> extends Tool {
  /** The name of the setting that turns the tool on and off. Without one it is always offered. */
  setting?: string;
  /** `input` is unchecked, because a runner does not hold the model to the schema. */
  run: (input: unknown, scope: ToolScope<State, Situation>) => Promise<ToolResult>;
}

/** The tools that are offered to the model under the given settings. */
export const toolsOn = <Row extends { setting?: string }>(
  tools: readonly Row[],
  policy: object,
): Row[] => tools.filter(({ setting }) => setting === undefined || Reflect.get(policy, setting));

export const refusal = (text: string): Decided<never> => ({ result: toolError(text) });

export const toolError = (text: string): ToolResult => ({ text, isError: true });
export const invalidInput = (error: z.ZodError): ToolResult =>
  toolError(`The input is not valid:\n${z.prettifyError(error)}`);

/**
 * An optional text. Models send null or an empty string for a field that they mean to leave out.
 */
export const given = z
  .string()
  .trim()
  .nullish()
  .transform((text) => text || undefined);
