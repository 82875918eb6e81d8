import * as z from "zod";
import { stretchSchema } from "../session/holdings.js";

export const stateSchema = z.object({
  /** The `seq` of the last imported line. No session has been told such lines. */
  importedUpTo: z.number(),
  /** The messages of ended sessions that the model could not take. They never come unasked. */
  excluded: z.array(stretchSchema),
  /** When the oldest line was said that a search has shown to a session which may still be resumed. */
  oldestShownAt: z.number().optional(),
});

export type Recall = z.infer<typeof stateSchema>;

export const initial = (): Recall => ({ importedUpTo: 0, excluded: [] });
