import * as z from "zod";
import type { Report } from "../ports/report.js";
import { commands as everyday } from "./commands/index.js";
import type { CommandInfo, CommandRow } from "./kernel/command.js";
import { eraser } from "./kernel/entry.js";
import type { Feature } from "./kernel/feature.js";
import type { LogLine, Logs } from "./kernel/log.js";
import { firstStep, type Step, wait } from "./kernel/step.js";
import type { ToolRow } from "./kernel/tool.js";
import { FEATURES, type Features, type NewEntry, type State } from "./machine.js";
import type { Situation } from "./situation.js";

// This is where the compiler checks that the whole state and situation give each feature what it needs.
const features: Feature<State, Situation, NewEntry>[] = Object.values(FEATURES);

/** Joins one kind of row, such as commands or tools, from all features into one list. */
const collect = <Row>(
  rowsOf: (feature: (typeof features)[number]) => readonly Row[] | undefined,
): Row[] => features.flatMap((feature) => rowsOf(feature) ?? []);

/** The steps with an effect that only one feature asks for, such as `send` and `erase`. */
type Effect = Exclude<
  ReturnType<Extract<Features[keyof Features], { next: unknown }>["next"]>,
  Step<unknown>
>;
export type EngineStep = Step<NewEntry> | Effect;

const decisions = collect(({ next }) => next && [next]);

/** The step to take now. A step for which `isHeldBack` is true gives way to the features after it. */
export function nextStep(
  state: State,
  situation: Situation,
  isHeldBack: (step: { action: string }) => boolean = () => false,
): EngineStep {
  const allowed = decisions.map((decide) => () => {
    const step = decide(state, situation);
    return isHeldBack(step) ? wait() : step;
  });
  return firstStep(allowed, state, situation) as EngineStep;
}

const ENTRY_TYPES = collect(({ entries }) => entries);
const schemas = ENTRY_TYPES.map(({ schema }) => schema) as [z.ZodObject, ...z.ZodObject[]];
export const entrySchema = z.discriminatedUnion("type", schemas);

/** Applies the erasure rule that an entry's own feature has declared. */
export const eraseEntry = eraser(ENTRY_TYPES);

const menuRank = (row: CommandRow<State, Situation>): number =>
  everyday.some(({ name }) => name === row.name) ? 0 : row.grantsRights ? 2 : 1;

/** The commands in the order of a menu: the everyday ones first, and the admins' last. */
export const COMMANDS: readonly CommandRow<State, Situation>[] = collect(
  ({ commands }) => commands,
).sort((a, b) => menuRank(a) - menuRank(b));

export type EngineTool = ToolRow<State, Situation>;
export const TOOLS: readonly EngineTool[] = collect(({ tools }) => tools);

export const turnNotes = (state: State, situation: Situation): string[] =>
  collect(({ notes }) => notes?.(state, situation));

export const keptEntries = (state: State): Set<number | undefined> =>
  new Set(collect(({ keeps }) => keeps?.(state)));

/** The chat commands, for a channel to put in its platform's menu. */
export const CHAT_COMMANDS: readonly CommandInfo[] = COMMANDS.filter(
  ({ unlisted }) => !unlisted,
).map(({ name, description, argument }) => ({ name, description, ...(argument && { argument }) }));

const LOGS: Logs<NewEntry> = Object.assign({}, ...collect(({ log }) => [log]));

/** What the log says of an entry that has been written, if anything. */
export function describeEntry(
  entry: NewEntry,
  conversation: string,
  provider: string,
): Report | undefined {
  const log = LOGS[entry.type] as
    | ((entry: NewEntry, provider: string) => LogLine | false)
    | undefined;
  const logged = log?.(entry, provider);
  return logged ? { event: entry.type, conversation, ...logged } : undefined;
}
