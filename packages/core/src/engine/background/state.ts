import * as z from "zod";
import { workShape } from "./entries.js";

export const stateSchema = z
  .object({
    ...workShape,
    /** When the run began that started the oldest of the tasks. */
    since: z.number(),
    /** One of several tasks has ended, and only the end of its turn can tell which are left. */
    hasTurn: z.boolean().optional(),
    isStopped: z.boolean().optional(),
  })
  .optional();

export type BackgroundWork = NonNullable<z.infer<typeof stateSchema>>;
