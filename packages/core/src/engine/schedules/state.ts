import * as z from "zod";
import { scheduleShape } from "./entries.js";

export const scheduleSchema = z.object({
  ...scheduleShape,
  seq: z.number(),
  /** When the schedule was set. */
  at: z.number(),
  /** The latest entry that changed `dueAt`. */
  advanced: z.object({ seq: z.number(), at: z.number() }).optional(),
});
export type Schedule = z.infer<typeof scheduleSchema>;

/** A schedule that may not have been journalled yet. */
export type NewSchedule = Omit<Schedule, "seq" | "at">;

export const stateSchema = z.array(scheduleSchema);
export const initial = (): Schedule[] => [];
