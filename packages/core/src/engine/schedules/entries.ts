import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { eraseOwned, ownersSchema } from "../kernel/owners.js";
import { storedFileSchema } from "../kernel/stored-file.js";
import { intervalSchema } from "./recurrence.js";

export const scheduleShape = {
  id: z.string(),
  kind: z.enum(["post", "prompt"]),
  text: z.string(),
  files: z.array(storedFileSchema).optional(),
  /** The next occurrence. A schedule without `cron` or `every` has no other. */
  dueAt: z.number(),
  cron: z.string().optional(),
  every: intervalSchema.optional(),
  /** The zone in which `dueAt` was worked out. Formats 1 and 2 did not record it. */
  timeZone: z.string().optional(),
  /** The schedule named its zone, and so does not follow the chat's. */
  hasOwnZone: z.boolean().optional(),
  by: ownersSchema,
  /** The turn in which the model set the schedule. */
  turn: z.number().optional(),
  /** The schedule comes from the chat's settings, and only a change of those removes it. */
  inSettings: z.boolean().optional(),
  /** The `every` and `at` of those settings, by which the schedule is recognised after a restart. */
  everySetting: z.string().optional(),
  /**
   * The prompt for `dueAt` could not run, and comes again at `until`. `wasCutOff`: a spending cap has
   * stopped a run of this occurrence.
   */
  postponed: z.object({ until: z.number(), wasCutOff: z.boolean().optional() }).optional(),
};

export const entries = [
  /** Sets a schedule, or puts one back whose prompt was postponed. */
  entry("scheduled", scheduleShape, eraseOwned),
  entry("unscheduled", { id: z.string() }, NO_WORDS),
  /** This entry is appended together with the post or the prompt, so an occurrence happens once. */
  entry(
    "schedule-fired",
    { id: z.string(), nextAt: z.number().optional(), timeZone: z.string().optional() },
    NO_WORDS,
  ),
  /** A recurring schedule has another next occurrence, and nothing was posted. */
  entry("schedule-moved", { id: z.string(), nextAt: z.number(), timeZone: z.string() }, NO_WORDS),
  /** This entry only wakes the conversation, which then checks its schedules. */
  entry("settings-changed", {}, NO_WORDS),
];
export type ScheduleEntry = EntriesOf<typeof entries>;

export const log: Logs<ScheduleEntry> = {
  scheduled: ({ id, dueAt, postponed }) =>
    line("info", `schedule ${id} was ${postponed ? "postponed" : "set"}`, { id, dueAt }),
  unscheduled: ({ id }) => line("info", `schedule ${id} was cancelled`, { id }),
  "schedule-fired": ({ id }) => line("info", `schedule ${id} fell due`, { id }),
  "schedule-moved": ({ id, nextAt }) => line("info", `schedule ${id} was moved`, { id, nextAt }),
};
