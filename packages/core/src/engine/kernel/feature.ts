import type * as z from "zod";
import type { CommandRow } from "./command.js";
import type { AnyEntry, EntryOf, EntryType } from "./entry.js";
import type { Logs } from "./log.js";
import type { ToolRow } from "./tool.js";

/**
 * What a feature's `index.ts` exports. A feature types its functions with the part of the state and
 * of the situation that it needs, and `machine.ts` checks that the whole provides those parts.
 */
export interface Feature<State, Situation, E extends AnyEntry> {
  entries?: readonly EntryType[];
  log?: Logs<E>;
  /** The feature's top-level options, as a zod shape with defaults. */
  settings?: z.ZodRawShape;
  /** The feature's keys of the `limits` option. */
  limits?: z.ZodRawShape;
  /** What Turnkeeper itself says in a chat. The operator can reword each; `{name}` is filled in. */
  notices?: Readonly<Record<string, string>>;
  stateSchema?: z.ZodType;
  /** The feature's state in a journal that begins after `seq`. */
  initial?: (seq: number) => unknown;
  fold?: Folds<State, E>;
  /** Decides the feature's next step, which is a wait if it has nothing to do. */
  next?: (state: State, situation: Situation) => { action: string };
  commands?: readonly CommandRow<State, Situation>[];
  tools?: readonly ToolRow<State, Situation>[];
  /** The feature's paragraphs of turn context, for the run that has just been journalled. */
  notes?: (state: State, situation: Situation) => string[];
  /** The `seq` of each entry that the feature's state depends on. Retention keeps those entries. */
  keeps?: (state: State) => (number | undefined)[];
}

/**
 * For each type of entry, a function that gives the parts of the state that the entry changes.
 * `before` is the state ahead of the entry, and `state` has the changes of earlier features too.
 */
export type Folds<State, E extends AnyEntry> = {
  [Type in E["type"]]?: (state: State, entry: EntryOf<E, Type>, before: State) => Partial<State>;
};
