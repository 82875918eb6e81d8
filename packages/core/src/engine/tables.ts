import type { Report } from "../ports/report.js";
import type { CommandRow } from "./command.js";
import { commands as everyday } from "./commands/index.js";
import type { Formats, Log, Logs } from "./feature.js";
import { collect, type NewEntry, type NoticeName, type State } from "./machine.js";
import type { Situation } from "./step.js";
import type { ToolRow } from "./tool.js";

const menuRank = (row: CommandRow): number =>
  everyday.includes(row) ? 0 : row.grantsRights ? 2 : 1;

/** In the order of a menu: the everyday ones first, and the admins' last. */
export const COMMANDS: readonly CommandRow[] = collect(({ commands }) => commands).sort(
  (a, b) => menuRank(a) - menuRank(b),
);
export const TOOLS: readonly ToolRow[] = collect(({ tools }) => tools);

export const NOTICES = Object.fromEntries(
  collect(({ notices }) => Object.entries(notices ?? {})),
) as Record<NoticeName, string>;

export const turnNotes = (state: State, situation: Situation): string[] =>
  collect(({ notes }) => notes?.(state, situation));

export const keptEntries = (state: State): Set<number | undefined> =>
  new Set(collect(({ keeps }) => keeps?.(state)));

export interface CommandInfo {
  name: string;
  description: string;
  /** The name of its one optional argument. */
  argument?: string;
}

/** The chat commands, for a channel to put in its platform's menu. */
export const CHAT_COMMANDS: readonly CommandInfo[] = COMMANDS.map(
  ({ name, description, argument }) => ({ name, description, ...(argument && { argument }) }),
);

const REDOABLE = new Set(collect(({ redoable }) => redoable));
const FORMATS: Formats = Object.assign({}, ...collect(({ formats }) => [formats]));
const LOGS: Logs = Object.assign({}, ...collect(({ log }) => [log]));

/**
 * Whether a store may put off making this entry durable. The chat sees nothing of it before a
 * `sending` entry, and making that durable covers all before it.
 */
export const isRedoable = ({ type }: NewEntry): boolean => REDOABLE.has(type);

export function formatOf(entry: NewEntry): number {
  const format = FORMATS[entry.type] as number | ((entry: NewEntry) => number) | undefined;
  return typeof format === "function" ? format(entry) : (format ?? 1);
}

export function describeEntry(
  entry: NewEntry,
  conversation: string,
  provider: string,
): Report | undefined {
  const logged = (LOGS[entry.type] as Log<NewEntry["type"]> | undefined)?.(entry, provider);
  return logged ? { event: entry.type, conversation, ...logged } : undefined;
}
