import * as z from "zod";
import type { Folds } from "../feature.js";
import type { EntryOf, State } from "../machine.js";
import { renderingShape, replyShape } from "./entries.js";
import { isTemporary } from "./replies.js";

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
  /** At that part. */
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
  /** A posted preview, which the next reply of its turn replaces, or any if that was given up. */
  preview: z
    .object({ turn: z.number(), id: z.string(), isOrphan: z.boolean().optional() })
    .optional(),
  /** The latest troubles, and how many there have been. */
  troubles: z.array(troubleSchema),
  troubleCount: z.number(),
});
type Outbox = z.infer<typeof stateSchema>;

export const initial = (): Outbox => ({ replies: [], said: 0, troubles: [], troubleCount: 0 });

const MOST_TROUBLES = 20;
const UNTRIED: Outgoing["attempts"] = { count: 0, inFlight: false };

/** The preview that this reply's next part takes the place of. */
export function previewReplacedBy({ preview }: Outbox, reply: Outgoing): string | undefined {
  const replaces =
    reply.part === 0 && reply.source !== "approval" && !isTemporary(reply) && !reply.file;
  return replaces && (preview?.isOrphan || preview?.turn === reply.turn) ? preview?.id : undefined;
}

function changeReply(
  outbox: Outbox,
  seq: number,
  change: (reply: Outgoing) => Partial<Outgoing>,
  rest: Partial<Outbox> = {},
): Partial<State> {
  const replies = outbox.replies.map((it) => (it.seq === seq ? { ...it, ...change(it) } : it));
  return { outbox: { ...outbox, ...rest, replies } };
}

const addTrouble = ({ troubles, troubleCount }: Outbox, trouble: Trouble): Partial<Outbox> => ({
  troubles: [...troubles, trouble].slice(-MOST_TROUBLES),
  troubleCount: troubleCount + 1,
});

function previewAfter(
  outbox: Outbox,
  { reply: seq, id, outcome }: EntryOf<"part-ended">,
): Outbox["preview"] {
  const reply = outbox.replies.find((outgoing) => outgoing.seq === seq);
  if (reply?.source === "preview" && reply.turn !== undefined && id !== undefined) {
    return { turn: reply.turn, id };
  }
  const isReplaced = reply && previewReplacedBy(outbox, reply) !== undefined;
  if (!isReplaced || !outbox.preview) return outbox.preview;
  return outcome === "expired" ? { ...outbox.preview, isOrphan: true } : undefined;
}

export const fold: Folds = {
  reply({ outbox }, { type: _, ...reply }) {
    const added = { ...reply, part: 0, arrived: [], attempts: UNTRIED };
    const replies =
      reply.probes === undefined ? [...outbox.replies, added] : [added, ...outbox.replies];
    return { outbox: { ...outbox, replies } };
  },

  rendering: ({ outbox }, { reply, seq }) =>
    changeReply(outbox, reply, ({ renderings = [] }) => ({ renderings: [...renderings, seq] })),

  rendered: ({ outbox }, { reply, parts, plain, cutAfter, asFile }) =>
    changeReply(outbox, reply, () => ({ rendering: { parts, plain, cutAfter, asFile } })),

  "send-failing": ({ outbox }, { reply }) =>
    changeReply(outbox, reply, ({ attempts }) => ({
      attempts: { ...attempts, failing: "suspected" },
    })),

  "send-failed": ({ outbox }, { reply }) =>
    changeReply(outbox, reply, ({ attempts }) => ({
      attempts: { ...attempts, failures: (attempts.failures ?? 0) + 1 },
    })),

  sending: ({ outbox }, { reply, at }) =>
    changeReply(outbox, reply, ({ attempts }) => ({
      attempts: { firstAt: at, ...attempts, count: attempts.count + 1, inFlight: true },
    })),

  "send-deferred"({ outbox }, { reply, at, until, reason, mayDouble, crashed, dropsPreview }) {
    const deferred = ({ attempts }: Outgoing): Partial<Outgoing> => ({
      attempts: {
        ...attempts,
        inFlight: false,
        notBefore: until,
        ...(crashed ? { crashes: (attempts.crashes ?? 0) + 1 } : mayDouble && { mayDouble }),
      },
    });
    return changeReply(outbox, reply, deferred, {
      preview: dropsPreview ? undefined : outbox.preview,
      ...(mayDouble && addTrouble(outbox, { reply, at, kind: "possible-duplicate", reason })),
    });
  },

  "part-ended"({ outbox }, entry) {
    const { reply, at, part, outcome, reason = "" } = entry;
    const ended = ({ arrived }: Outgoing): Partial<Outgoing> => ({
      part: part + 1,
      arrived: outcome === "sent" || outcome === "unconfirmed" ? [...arrived, part] : arrived,
      attempts: UNTRIED,
    });
    return changeReply(outbox, reply, ended, {
      preview: previewAfter(outbox, entry),
      ...(outcome !== "sent" && addTrouble(outbox, { reply, at, kind: outcome, reason })),
    });
  },

  "reply-ended"({ outbox }, { reply }) {
    const ended = outbox.replies.find(({ seq }) => seq === reply);
    const { probes = 0, arrived = [] } = ended ?? {};
    const rest = { ...outbox, replies: outbox.replies.filter(({ seq }) => seq !== reply) };
    // Nobody should be able to allow a call whose file they never got.
    if (ended?.source === "approval" && ended.file && arrived.length === 0)
      return changeReply(rest, rest.replies[0]?.seq ?? 0, () => ({ buttons: undefined }));
    return changeReply(rest, arrived.length > 0 ? probes : 0, ({ attempts }) => ({
      attempts: { ...attempts, failing: "confirmed", notBefore: undefined },
    }));
  },

  said: ({ outbox }) => ({ outbox: { ...outbox, said: outbox.said + 1 } }),
  trimmed: ({ outbox }, { said }) => ({ outbox: { ...outbox, said } }),
};
