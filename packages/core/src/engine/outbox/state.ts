import * as z from "zod";
import { isTemporary, renderingShape, replyShape } from "./entries.js";

const outgoingSchema = z.object({
  ...replyShape,
  seq: z.number(),
  at: z.number(),
  rendering: z.object(renderingShape).optional(),
  /** The `seq` of each `rendering` entry. */
  renderings: z.array(z.number()).optional(),
  /** The part to send next, and those before it that the chat has, or probably has. */
  part: z.number(),
  arrived: z.array(z.number()),
  /** The platform's id of the latest part that was sent. */
  lastId: z.string().optional(),
  /** The reply's thread no longer exists, so the reply goes to the thread's chat. */
  threadGone: z.boolean().optional(),
  /** The attempts at sending the next part. */
  attempts: z.object({
    count: z.number(),
    inFlight: z.boolean(),
    firstAt: z.number().optional(),
    notBefore: z.number().optional(),
    /** An attempt got no answer from the platform, and has used the part's one resend. */
    mayDouble: z.boolean().optional(),
    crashes: z.number().optional(),
    failures: z.number().optional(),
    /** `confirmed`: a notice got through where this part did not, so one more failure ends it. */
    failing: z.enum(["suspected", "confirmed"]).optional(),
  }),
});
export type Outgoing = z.infer<typeof outgoingSchema>;

const troubleSchema = z.object({
  reply: z.number(),
  at: z.number(),
  kind: z.enum(["refused", "expired", "unconfirmed", "possible-duplicate"]),
  reason: z.string(),
});
export type Trouble = z.infer<typeof troubleSchema>;

export const stateSchema = z.object({
  replies: z.array(outgoingSchema),
  /** How many `said` entries there are. */
  said: z.number(),
  /**
   * A posted preview, which the next reply of its turn replaces. If that reply was given up, the
   * preview is an orphan, and a reply of any turn replaces it.
   */
  preview: z
    .object({ turn: z.number(), id: z.string(), isOrphan: z.boolean().optional() })
    .optional(),
  /** The latest troubles, and how many there have been. */
  troubles: z.array(troubleSchema),
  troubleCount: z.number(),
});
export type Outbox = z.infer<typeof stateSchema>;

export const initial = (): Outbox => ({ replies: [], said: 0, troubles: [], troubleCount: 0 });

/** The preview that this reply's next part takes the place of. */
export function previewReplacedBy({ preview }: Outbox, reply: Outgoing): string | undefined {
  const replaces =
    reply.part === 0 && reply.source !== "approval" && !isTemporary(reply) && !reply.file;
  return replaces && (preview?.isOrphan || preview?.turn === reply.turn) ? preview?.id : undefined;
}
