import * as z from "zod";
import { callSchema } from "./entries.js";

const openCallSchema = callSchema.extend({
  /** The `seq` of its `call-started` entry. */
  seq: z.number(),
  digest: z.string(),
  /** When it started, or when it was allowed. */
  since: z.number(),
  /** A call that is `held` waits for its `approval`. Only a `started` or `allowed` call can run. */
  status: z.enum(["started", "held", "allowed", "denied"]),
  approval: z.string().optional(),
});
export type OpenCall = z.infer<typeof openCallSchema>;

const pastCallSchema = z.object({ digest: z.string(), seq: z.number() });

/** The texts of calls stay in the journal, so a call adds only a digest and a number to the state. */
export const stateSchema = z.object({
  open: z.array(openCallSchema),
  /** The turn's calls that are done or have failed, each with the `seq` of its `call-ended`. */
  finished: z.array(pastCallSchema),
  /** The turn's calls whose outcome is unknown, each with the `seq` of its `call-started`. */
  unknown: z.array(pastCallSchema),
  /** The id of a failed turn. Its calls stay in `finished` and `unknown` for whoever asks again. */
  carriedFrom: z.number().optional(),
  /** The `seq` at which the latest run started. */
  runFrom: z.number(),
  /** The texts of the turn's calls up to this `seq` are being erased, and are no longer used. */
  erasedUpTo: z.number(),
});
export type Calls = z.infer<typeof stateSchema>;

export const initial = (): Calls => ({
  open: [],
  finished: [],
  unknown: [],
  runFrom: 0,
  erasedUpTo: 0,
});

export const openCall = (
  { calls }: { calls: Calls },
  id: string | undefined,
): OpenCall | undefined => calls.open.find((call) => call.id === id);

/** Whether a past call belongs to a turn that has ended. */
export const isCarried = (
  { turn }: { turn: { id: number } | undefined },
  { seq }: { seq: number },
): boolean => !turn || seq < turn.id;
