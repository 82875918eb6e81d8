import * as z from "zod";
import { scheduleSchema } from "../schedules/state.js";
import { deferralShape } from "./entries.js";

const outageSchema = z.object({
  /** The latest failure, and the `seq` and the time of its `turn-deferred` entry. */
  ...deferralShape,
  seq: z.number(),
  at: z.number(),
  /** When the outage began, and how many runs have failed in it. */
  since: z.number(),
  failures: z.number(),
  /** The turn has left this wait, though its next run may fail too. */
  isResumed: z.boolean(),
  /** How many runs have started since the latest failure. */
  runs: z.number(),
  /** Another model has been chosen since the latest failure. */
  hasNewModel: z.boolean().optional(),
  /** Who has had a notice, and whether a notice has named the time of the reset. */
  told: z.object({ people: z.array(z.string()), hasTime: z.boolean() }).optional(),
});
export type Outage = z.infer<typeof outageSchema>;

export const stateSchema = z.object({
  /** Present from a turn's first passing failure until the model answers again, or the turn ends. */
  outage: outageSchema.optional(),
  /** Each schedule whose prompt is in the queue or has the turn, as the schedule was when it fired. */
  fired: z.array(scheduleSchema),
  /** The open turn has called a tool with an effect, so its prompt must not be given a second time. */
  hasActed: z.boolean(),
});
export type Retries = z.infer<typeof stateSchema>;

export const initial = (): Retries => ({ fired: [], hasActed: false });

/** Whether the open turn is waiting for the model. */
export const isWaiting = ({ retries: { outage } }: { retries: Retries }): boolean =>
  outage !== undefined && !outage.isResumed;

/**
 * Whether the run that has just been journalled may leave out the turn's messages and calls. The
 * first retry restates them, as a run after a crash does. If every retry did, hours of copies would
 * fill the session.
 */
export const canRetryWithoutRestating = ({ retries: { outage } }: { retries: Retries }): boolean =>
  outage !== undefined && outage.failures > 1 && outage.isKept && outage.runs === 1;
