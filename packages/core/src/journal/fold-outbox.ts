import type { EntryOf } from "./entries.js";
import { changeTurn } from "./fold-turn.js";
import type { Outgoing, State, Trouble } from "./state.js";
import type { Transitions } from "./transition.js";

const MOST_TROUBLES = 20;
const UNTRIED: Outgoing["attempts"] = { count: 0, inFlight: false };

/** The preview that this reply's next part takes the place of. */
export function previewReplacedBy(state: State, reply: Outgoing): string | undefined {
  const replaces = reply.part === 0 && reply.source !== "approval" && reply.source !== "preview";
  return replaces && state.preview?.turn === reply.turn ? state.preview?.id : undefined;
}

function changeReply(
  state: State,
  seq: number,
  change: (reply: Outgoing) => Partial<Outgoing>,
): Outgoing[] {
  return state.outbox.map((reply) => (reply.seq === seq ? { ...reply, ...change(reply) } : reply));
}

function addTrouble(state: State, trouble: Trouble): Partial<State> {
  return {
    troubles: [...state.troubles, trouble].slice(-MOST_TROUBLES),
    troubleCount: state.troubleCount + 1,
  };
}

function previewAfter(state: State, { reply: seq, id }: EntryOf<"part-ended">): State["preview"] {
  const reply = state.outbox.find((outgoing) => outgoing.seq === seq);
  if (reply?.source === "preview" && reply.turn !== undefined && id !== undefined) {
    return { turn: reply.turn, id };
  }
  return reply && previewReplacedBy(state, reply) !== undefined ? undefined : state.preview;
}

export const outboxTransitions: Transitions<
  "reply" | "sending" | "send-deferred" | "part-ended" | "reply-ended" | "said"
> = {
  reply(state, { type: _, ...reply }) {
    const outbox = [...state.outbox, { ...reply, part: 0, arrived: [], attempts: UNTRIED }];
    if (reply.turn === undefined) return { outbox };
    return {
      outbox,
      ...changeTurn(state, ({ replies, sends, previewed }) => ({
        replies: replies + 1,
        sends: reply.source === "tool" ? [...sends, reply.text] : sends,
        previewed: previewed || reply.source === "preview",
      })),
    };
  },

  sending: (state, { reply, at }) => ({
    outbox: changeReply(state, reply, ({ attempts }) => ({
      attempts: {
        ...attempts,
        count: attempts.count + 1,
        inFlight: true,
        firstAt: attempts.firstAt ?? at,
      },
    })),
  }),

  "send-deferred": (state, { reply, at, until, reason, mayDouble, crashed, dropsPreview }) => ({
    outbox: changeReply(state, reply, ({ attempts }) => ({
      attempts: {
        ...attempts,
        inFlight: false,
        notBefore: until,
        ...(crashed ? { crashes: (attempts.crashes ?? 0) + 1 } : mayDouble && { mayDouble }),
      },
    })),
    preview: dropsPreview ? undefined : state.preview,
    ...(mayDouble && addTrouble(state, { reply, at, kind: "possible-duplicate", reason })),
  }),

  "part-ended"(state, entry) {
    const { reply, at, part, outcome, reason = "" } = entry;
    const hasArrived = outcome === "sent" || outcome === "unconfirmed";
    return {
      outbox: changeReply(state, reply, ({ arrived }) => ({
        part: part + 1,
        arrived: hasArrived ? [...arrived, part] : arrived,
        attempts: UNTRIED,
      })),
      preview: previewAfter(state, entry),
      ...(outcome !== "sent" && addTrouble(state, { reply, at, kind: outcome, reason })),
    };
  },

  "reply-ended": (state, { reply }) => ({
    outbox: state.outbox.filter(({ seq }) => seq !== reply),
  }),

  said: ({ said, session }, { reply, at }) => ({
    said: said + 1,
    session: {
      ...session,
      startedAt: session.startedAt ?? at,
      activeAt: at,
      bindings: session.bindings.map(({ seen, ...binding }) => ({
        ...binding,
        seen: reply <= seen.said ? { ...seen, count: seen.count + 1 } : seen,
      })),
    },
  }),
};
