// What an operator is shown of a conversation. The state counts its failed turns, and the other files
// read names and questions out of the journal.

import * as z from "zod";
import type { Folds } from "../kernel/feature.js";
import type { TurnEntry } from "../turn/entries.js";
import { isFailure } from "./endings.js";

export const stateSchema = z.object({
  failedTurns: z.number(),
  lastFailure: z.object({ at: z.number(), reason: z.string() }).optional(),
});
export type Activity = z.infer<typeof stateSchema>;

export const initial = (): Activity => ({ failedTurns: 0 });

export const fold: Folds<{ activity: Activity }, TurnEntry> = {
  "turn-ended": ({ activity }, { at, reason }) =>
    isFailure(reason)
      ? { activity: { failedTurns: activity.failedTurns + 1, lastFailure: { at, reason } } }
      : {},
};
