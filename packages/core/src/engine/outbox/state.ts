import * as z from "zod";
import { isTemporary, renderingShape, replyShape } from "./entries.js";

const outgoingSchema = z.object({
  ...replyShape,
  seq: z.number(),
  at: z.number(),
  rendering: z.object(renderingShape).optional(),
  /** The `seq` of each `rendering` entry. */
  renderings: z.array(z.number()).optional(),
  /** The index of the part to send next, and the earlier parts that the chat has or probably has. */
  part: z.number(),
  arrived: z.array(z.number()),
  /** The platform's id of the latest part that was sent. */
  lastId: z.string().optional(),
  /** The reply's thread no longer exists, so the reply goes to the thread's chat. */
  threadGone: z.boolean().optional(),
  /** The reply is a question, and the file with the rest of that question did not arrive. */
  lacksFile: z.boolean().optional(),
  /** The attempts at sending the next part. */
  attempts: z.object({
    count: z.number(),
    inFlight: z.boolean(),
    firstAt: z.number().optional(),
    /** When the next attempt is due, and when that was decided. */
    notBefore: z.number().optional(),
    deferredAt: z.number().optional(),
    /** An attempt got no answer from the platform, and has used the part's one resend. */
    mayDouble: z.boolean().optional(),
    crashes: z.number().optional(),
    failures: z.number().optional(),
    /** `confirmed`: the chat took a short notice but not this part, so one more failure drops it. */
    failing: z.enum(["suspected", "confirmed"]).optional(),
  }),
});
export type Outgoing = z.infer<typeof outgoingSchema>;

export const UNTRIED: Outgoing["attempts"] = { count: 0, inFlight: false };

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
    .object({ turn: z.number(), id: z.string(), at: z.number(), isOrphan: z.boolean().optional() })
    .optional(),
  /** The latest parts that were not delivered or may be doubled, and how many there have been. */
  troubles: z.array(troubleSchema),
  troubleCount: z.number(),
});
export type Outbox = z.infer<typeof stateSchema>;

export const initial = (): Outbox => ({ replies: [], said: 0, troubles: [], troubleCount: 0 });

/** The id of the preview that this reply's next part is to replace, if any. */
export function previewReplacedBy({ preview }: Outbox, reply: Outgoing): string | undefined {
  // An edit notifies nobody.
  if (reply.ping) return undefined;
  const replaces =
    reply.part === 0 && reply.source !== "approval" && !isTemporary(reply) && !reply.file;
  return replaces && (preview?.isOrphan || preview?.turn === reply.turn) ? preview?.id : undefined;
}
