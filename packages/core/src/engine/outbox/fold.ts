import type { EntryOf } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import type { NewEntry, State } from "./needs.js";
import { type Outbox, type Outgoing, previewReplacedBy, type Trouble, UNTRIED } from "./state.js";

const MOST_TROUBLES = 20;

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
  { reply: seq, id, outcome, at }: EntryOf<NewEntry, "part-ended">,
): Outbox["preview"] {
  const reply = outbox.replies.find((outgoing) => outgoing.seq === seq);
  if (reply?.source === "preview" && reply.turn !== undefined && id !== undefined) {
    return { turn: reply.turn, id, at };
  }
  const isReplaced = reply && previewReplacedBy(outbox, reply) !== undefined;
  if (!isReplaced || !outbox.preview) return outbox.preview;
  return outcome === "expired" ? { ...outbox.preview, isOrphan: true } : undefined;
}

/** Lets go of a preview that no reply will replace, as when a rerun has sent only a file. */
function releasePreview(outbox: Outbox, openTurn: number | undefined): Outbox {
  const { preview, replies } = outbox;
  if (!preview || preview.isOrphan || preview.turn === openTurn) return outbox;
  const isAwaited = replies.some(({ turn }) => turn === preview.turn);
  return isAwaited ? outbox : { ...outbox, preview: undefined };
}

export const fold: Folds<State, NewEntry> = {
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

  "send-deferred"({ outbox }, entry) {
    const { reply, at, until, reason, mayDouble, crashed, dropsPreview, restarts } = entry;
    const usesResend = mayDouble && !crashed && !entry.serverError;
    const deferred = ({ attempts, key }: Outgoing): Partial<Outgoing> => ({
      // A channel that knows a part by its key would take the new first part for the old one.
      ...(restarts && { part: 0, arrived: [], lastId: undefined, key: `${key}+` }),
      ...(entry.threadGone && { threadGone: true, replyTo: undefined }),
      attempts: {
        ...attempts,
        inFlight: false,
        notBefore: until,
        deferredAt: at,
        ...(restarts && { count: 0, firstAt: undefined }),
        ...(crashed && { crashes: (attempts.crashes ?? 0) + 1 }),
        ...(usesResend && { mayDouble }),
      },
    });
    return changeReply(outbox, reply, deferred, {
      preview: dropsPreview ? undefined : outbox.preview,
      ...(mayDouble && addTrouble(outbox, { reply, at, kind: "possible-duplicate", reason })),
    });
  },

  "part-ended"({ outbox }, entry) {
    const { reply, at, part, outcome, reason = "" } = entry;
    const ended = ({ arrived, lastId }: Outgoing): Partial<Outgoing> => ({
      lastId: entry.id ?? lastId,
      part: part + 1,
      arrived: outcome === "sent" || outcome === "unconfirmed" ? [...arrived, part] : arrived,
      attempts: UNTRIED,
    });
    return changeReply(outbox, reply, ended, {
      preview: previewAfter(outbox, entry),
      ...(outcome !== "sent" && addTrouble(outbox, { reply, at, kind: outcome, reason })),
    });
  },

  "reply-ended"({ outbox, turn }, { reply }) {
    const ended = outbox.replies.find(({ seq }) => seq === reply);
    const { probes = 0, arrived = [] } = ended ?? {};
    const replies = outbox.replies.filter(({ seq }) => seq !== reply);
    const rest = releasePreview({ ...outbox, replies }, turn?.id);
    // Nobody should be able to allow a call without having seen the file that holds all of it.
    if (ended?.source === "approval" && ended.file && arrived.length === 0)
      return changeReply(rest, rest.replies[0]?.seq ?? 0, () => ({ lacksFile: true }));
    // A probe that arrived shows that the chat works, so the probed reply itself is at fault.
    return changeReply(rest, arrived.length > 0 ? probes : 0, ({ attempts }) => ({
      attempts: { ...attempts, failing: "confirmed", notBefore: undefined },
    }));
  },

  "turn-ended": ({ outbox }) => ({ outbox: releasePreview(outbox, undefined) }),
  said: ({ outbox }) => ({ outbox: { ...outbox, said: outbox.said + 1 } }),
  trimmed: ({ outbox }, { said }) => ({ outbox: { ...outbox, said } }),
};
