import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { storedFileSchema } from "../kernel/stored-file.js";

export const scheduleShape = {
  id: z.string(),
  kind: z.enum(["post", "prompt"]),
  text: z.string(),
  files: z.array(storedFileSchema).optional(),
  /** Its next occurrence. Without a `cron` that is the only one. */
  dueAt: z.number(),
  cron: z.string().optional(),
  /** Whose turn set it, and which. Nobody's: the application did, or the chat's settings. */
  by: z.array(senderSchema),
  turn: z.number().optional(),
  inSettings: z.boolean().optional(),
};

export const entries = [
  entry("scheduled", scheduleShape, (entry, { person }) =>
    entry.by.some(({ id }) => id === person)
      ? { ...entry, by: entry.by.map(nameless), text: "" }
      : entry,
  ),
  entry("unscheduled", { id: z.string() }, NO_WORDS),
  /** It is appended together with the post or the prompt, so an occurrence happens once. */
  entry("schedule-fired", { id: z.string(), nextAt: z.number().optional() }, NO_WORDS),
  /** It only wakes the conversation, which then reads its settings. */
  entry("settings-changed", {}, NO_WORDS),
];
export type ScheduleEntry = EntriesOf<typeof entries>;

export const log: Logs<ScheduleEntry> = {
  scheduled: ({ id, dueAt }) => line("info", `schedule ${id} was set`, { id, dueAt }),
  unscheduled: ({ id }) => line("info", `schedule ${id} was cancelled`, { id }),
  "schedule-fired": ({ id }) => line("info", `schedule ${id} fell due`, { id }),
};
