import * as z from "zod";
import { scheduleShape } from "./entries.js";

const scheduleSchema = z.object({
  ...scheduleShape,
  seq: z.number(),
  firedSeq: z.number().optional(),
});
export type Schedule = z.infer<typeof scheduleSchema>;

export const stateSchema = z.array(scheduleSchema);
export const initial = (): Schedule[] => [];
