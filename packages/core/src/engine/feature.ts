import * as z from "zod";
import type { Report } from "../ports/report.js";
import type { CommandRow } from "./command.js";
import type { Entry, EntryOf, State } from "./machine.js";
import type { Decision, Situation } from "./step.js";
import type { ToolRow } from "./tool.js";

/** What a feature's `index.ts` exports. */
export interface Feature {
  entries?: readonly z.ZodObject[];
  /** Those whose loss, together with their worker, costs only a run that is done again. */
  redoable?: readonly string[];
  formats?: Formats;
  log?: Logs;
  stateSchema?: z.ZodType;
  /** Its state in a journal that begins after `seq`. */
  initial?(seq: number): unknown;
  fold?: Folds;
  next?: Decision;
  /** What Turnkeeper itself says in a chat. The operator can reword each; `{name}` is filled in. */
  notices?: Readonly<Record<string, string>>;
  commands?: readonly CommandRow[];
  tools?: readonly ToolRow[];
  /** Its paragraphs of turn context for the run that has just been journalled. */
  notes?(state: State, situation: Situation): string[];
  /** The entries that its state rests on, which retention must leave. */
  keeps?(state: State): (number | undefined)[];
}

/** Gives the states that an entry changes. Other features may have changed `state` since `before`. */
export type Fold<Type extends Entry["type"]> = (
  state: State,
  entry: EntryOf<Type>,
  before: State,
) => Partial<State>;

export type Folds = { [Type in Entry["type"]]?: Fold<Type> };

/** The oldest journal format that holds an entry whole, where that may be later than 1. */
export type Formats = {
  [Type in Entry["type"]]?: number | ((entry: Omit<EntryOf<Type>, "seq">) => number);
};

type LogLine = Pick<Report, "level" | "message" | "detail">;

/** What the log says of an entry, which is never anything that was said. `provider` is the runner's. */
export type Log<Type extends Entry["type"]> = (
  entry: Omit<EntryOf<Type>, "seq">,
  provider: string,
) => LogLine | false;
export type Logs = { [Type in Entry["type"]]?: Log<Type> };

export function line(level: Report["level"], message: string, detail = {}): LogLine {
  return { level, message, detail };
}

export const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), at: z.number(), ...shape });
