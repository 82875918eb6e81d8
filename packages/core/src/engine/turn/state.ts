import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { deliveryModeSchema } from "../../chat/settings.js";
import { failureSchema } from "../../ports/run-outcome.js";
import { markSchema } from "../kernel/mark.js";
import { causeSchema } from "../queue/entries.js";
import { pieceSchema } from "../queue/follow-up.js";
import { turnKindSchema } from "./entries.js";

const turnSchema = z.object({
  id: z.number(),
  at: z.number(),
  /** Its first request's `seq`, and when that was recorded. */
  firstRequest: z.number(),
  askedAt: z.number(),
  kind: turnKindSchema,
  mode: deliveryModeSchema,
  requests: z.array(z.number()),
  senders: z.array(senderSchema),
  /** Set for a scheduled or a background turn, which may stay silent. */
  cause: causeSchema.omit({ by: true }).optional(),
  /** The id of what it answers, from which its replies' keys are derived. */
  inboundId: z.string(),
  replyTo: z.string().optional(),
  /** Its last message, which another may continue. */
  piece: pieceSchema.optional(),
  /** Just before its first request, and just after its last. */
  from: markSchema,
  upTo: markSchema,
  saidBefore: z.number(),
  /** Messages after this `seq` have had no turn before. */
  newAfter: z.number(),
  replies: z.number(),
  sends: z.array(z.string()),
  /** The digests of the files among them. */
  files: z.array(z.string()),
  /** A reminder was posted meanwhile, of which its session knows nothing. */
  overtaken: z.boolean().optional(),
  /** The schedules that it set for one time, and whose time has come while it was still open. */
  fired: z.array(z.object({ id: z.string(), dueAt: z.number() })).optional(),
  previewed: z.boolean(),
  nudged: z.boolean(),
  /** The worst that `beforeSend` has done to its replies. */
  screened: z.enum(["changed", "withheld"]).optional(),
  /** Its latest run. */
  run: z
    .object({
      at: z.number(),
      machine: z.string(),
      runner: z.string().optional(),
      account: z.string(),
      resumed: z.boolean(),
      facts: z.string().optional(),
      /** The run's session is being erased, and so is not bound when the run ends. */
      hasErased: z.boolean().optional(),
    })
    .optional(),
  /** Runs that a crash of ours cut short. */
  crashes: z.number(),
  /** Its last run was cut short, by a crash or a shutdown. */
  interrupted: z.boolean(),
  /** Why it gave up resuming, and the same until a new session has worked. */
  droppedSession: failureSchema.optional(),
  replacing: failureSchema.optional(),
});
export type Turn = z.infer<typeof turnSchema>;

/** Absent in the phase `idle`. */
export const stateSchema = turnSchema.optional();

export function openTurn({ turn }: { turn: Turn | undefined }): Turn {
  if (!turn) throw new Error("A run is under way with no open turn.");
  return turn;
}
