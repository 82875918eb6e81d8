import * as z from "zod";
import { type Sender, senderSchema } from "../../chat/message.js";
import { deliveryModeSchema } from "../../chat/settings.js";
import { failureSchema } from "../../ports/run-outcome.js";
import { markSchema } from "../kernel/mark.js";
import { causeSchema } from "../queue/entries.js";
import { pieceSchema } from "../queue/follow-up.js";
import { type Request, sendersOf } from "../queue/state.js";
import { stretchSchema } from "../session/holdings.js";
import { turnKindSchema } from "./entries.js";

const turnSchema = z.object({
  id: z.number(),
  at: z.number(),
  /** The `seq` of the turn's first request, and when that request was recorded. */
  firstRequest: z.number(),
  askedAt: z.number(),
  kind: turnKindSchema,
  mode: deliveryModeSchema,
  requests: z.array(z.number()),
  senders: z.array(senderSchema),
  /** Set for a scheduled or a background turn, which may stay silent. */
  cause: causeSchema.omit({ by: true }).optional(),
  /** Each message that asks may be meant for somebody else, so the turn may stay silent. */
  implicit: z.boolean().optional(),
  /** The id of the request that the turn answers. The keys of its replies begin with this id. */
  inboundId: z.string(),
  replyTo: z.string().optional(),
  /** The turn's last message, which a further message may continue. */
  piece: pieceSchema.optional(),
  /** The marks just before the turn's first request, and just after its last. */
  from: markSchema,
  upTo: markSchema,
  saidBefore: z.number(),
  /** Messages after this `seq` have had no turn before. */
  newAfter: z.number(),
  /** The messages past `upTo` that joined the running turn, and how many sends came before the last. */
  steered: z.object({ messages: z.array(z.number()), sendsBefore: z.number() }).optional(),
  replies: z.number(),
  sends: z.array(z.string()),
  /** The digests of the files that the turn has sent. */
  files: z.array(z.string()),
  /** A reminder was posted during the turn, and the agent's session knows nothing of it. */
  overtaken: z.boolean().optional(),
  /** The one-time schedules that the turn set, and that fell due while the turn was still open. */
  fired: z.array(z.object({ id: z.string(), dueAt: z.number() })).optional(),
  previewed: z.boolean(),
  nudged: z.boolean(),
  /** The worst that `beforeSend` has done to the turn's replies. */
  screened: z.enum(["changed", "withheld"]).optional(),
  /** The turn's latest run. */
  run: z
    .object({
      seq: z.number(),
      at: z.number(),
      machine: z.string(),
      runner: z.string().optional(),
      account: z.string(),
      resumed: z.boolean(),
      facts: z.string().optional(),
      /** The run's own `seq`, if its session is new or has been summarised. */
      startsAnewAt: z.number().optional(),
      omitted: z.array(stretchSchema).optional(),
      /** The run's session is being erased, and so is not bound when the run ends. */
      hasErased: z.boolean().optional(),
    })
    .optional(),
  /** How many of the turn's runs a crash of the bot or of the agent has cut short. */
  crashes: z.number(),
  /** The turn's last run was cut short, by a crash or a shutdown. */
  interrupted: z.boolean(),
  /** The failure after which the turn gave up resuming its session. */
  droppedSession: failureSchema.optional(),
  /** The same failure, but only until a new session has worked. */
  replacing: failureSchema.optional(),
});
export type Turn = z.infer<typeof turnSchema>;

/** Absent in the phase `idle`. */
export const stateSchema = turnSchema.optional();

/**
 * Whether a turn is still `implicit` after it has taken these requests. It no longer is once any of
 * them mentions the bot.
 */
export function isImplicit(turn: Turn | undefined, taken: readonly Request[]): boolean | undefined {
  const asking = taken.filter((it) => it.type === "message").filter((it) => it.addressed);
  if (asking.length === 0) return turn?.implicit;
  return ((!turn || turn.implicit) && asking.every((it) => it.implicit)) || undefined;
}

/** A turn's senders after it has taken these requests, each with their latest name and roles. */
export function sendersAfter(turn: Turn | undefined, taken: readonly Request[]): Sender[] {
  const senders = [...(turn?.senders ?? []), ...taken.flatMap(sendersOf)];
  return [...new Map(senders.map((sender) => [sender.id, sender])).values()];
}

/** Whether the turn can end with no answer, and with no nudge or notice for the lack of one. */
export const mayStaySilent = ({ cause, implicit }: Turn): boolean =>
  cause !== undefined || implicit === true;

export function openTurn({ turn }: { turn: Turn | undefined }): Turn {
  if (!turn) throw new Error("A run is under way with no open turn.");
  return turn;
}
