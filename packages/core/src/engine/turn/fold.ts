import type { Folds } from "../kernel/feature.js";
import { isSpeech } from "../outbox/entries.js";
import { markAfter, markBefore } from "../queue/marks.js";
import { dequeue } from "../queue/requests.js";
import type { Request } from "../queue/state.js";
import type { NewEntry, State } from "./needs.js";
import { isImplicit, sendersAfter, type Turn } from "./state.js";

const change = ({ turn }: State, fields: (turn: Turn) => Partial<Turn>): Partial<State> => ({
  turn: turn && { ...turn, ...fields(turn) },
});

type Asked = Pick<
  Turn,
  "requests" | "senders" | "inboundId" | "replyTo" | "piece" | "upTo" | "implicit"
>;

/** What a turn is asked, once it has taken these requests too. */
function take(state: State, taken: readonly Request[], last: Request, turn?: Turn): Asked {
  const messages = taken.filter((request) => request.type === "message");
  const asking = messages.findLast(({ addressed }) => addressed);
  return {
    requests: [...(turn?.requests ?? []), ...taken.map(({ seq }) => seq)],
    senders: sendersAfter(turn, taken),
    implicit: isImplicit(turn, taken),
    inboundId: last.id,
    replyTo: state.queue.direct ? undefined : (asking?.edits ?? asking?.id ?? turn?.replyTo),
    piece: messages.at(-1)?.piece,
    upTo: markAfter(state, last),
  };
}

const waiting = ({ queue }: State, seqs: readonly number[]): Request[] =>
  queue.requests.filter(({ seq }) => seqs.includes(seq));

export const fold: Folds<State, NewEntry> = {
  "turn-started"(state, { seq, at, requests, kind, mode }, before) {
    const taken = waiting(state, requests);
    const [first] = taken;
    const last = taken.at(-1);
    // The turn's messages were deleted, or a terminal took the session, while the turn was being started.
    if (!first || !last || state.desk) return { phase: before.phase };
    const { schedule, background } = (first.type === "prompt" && first.cause) || {};
    const turn: Turn = {
      id: seq,
      at,
      firstRequest: first.seq,
      askedAt: first.at,
      kind,
      mode,
      from: markBefore(before, first),
      saidBefore: state.outbox.said,
      newAfter: state.queue.takenUpTo,
      replies: 0,
      sends: [],
      files: [],
      previewed: false,
      nudged: false,
      crashes: 0,
      interrupted: false,
      ...take(before, taken, last),
      ...((schedule || background) && { cause: { schedule, background } }),
    };
    // A message that steered an earlier turn may have overtaken these requests.
    const takenUpTo = kind === "compact" ? turn.newAfter : Math.max(turn.newAfter, last.seq);
    return { turn, queue: { ...dequeue(state, requests).queue, takenUpTo } };
  },

  "turn-extended"(state, { requests }) {
    const taken = waiting(state, requests);
    const last = taken.at(-1);
    if (!last) return {};
    const takenUpTo = Math.max(state.queue.takenUpTo, last.seq);
    const queue = { ...dequeue(state, requests).queue, takenUpTo };
    return { queue, ...change(state, (turn) => take(state, taken, last, turn)) };
  },

  "run-started"(state, { seq, at, machine, runner, account, sessionId, facts }, { phase }) {
    const resumed = sessionId !== undefined;
    const binding = state.session.bindings.find((it) => it.machine === machine);
    const startsAnewAt = !resumed || binding?.isSummarised ? seq : undefined;
    return change(state, ({ crashes, interrupted }) => ({
      run: { seq, at, machine, runner, account, resumed, facts, startsAnewAt },
      crashes: phase === "running" ? crashes + 1 : crashes,
      interrupted: interrupted || phase === "running",
    }));
  },

  // Only a compaction that the run had to wait for writes this before the run has its input.
  "compaction-ended": (state, { seq, outcome }) =>
    outcome === "completed"
      ? change(state, ({ run }) => ({ run: run && { ...run, startsAnewAt: seq } }))
      : {},

  // A session may turn out to have lost all that followed its summary, and then starts anew too.
  "session-rewound": (state, { seq, machine }) =>
    state.session.bindings.some((it) => it.machine === machine && it.isSummarised)
      ? change(state, ({ run }) => ({ run: run && { ...run, startsAnewAt: seq } }))
      : {},

  "talk-omitted": (state, { omitted }) =>
    change(state, ({ run }) => ({ run: run && { ...run, omitted } })),

  // A turn that gets work done is not what crashes the bot, so a long task may meet many crashes.
  "call-ended": (state, { outcome }) =>
    outcome === "done" ? change(state, () => ({ crashes: 0 })) : {},

  reply: (state, reply) =>
    reply.turn === undefined
      ? change(state, ({ overtaken }) => ({ overtaken: overtaken || isSpeech(reply) }))
      : change(state, ({ replies, sends, files, previewed }) => ({
          files: reply.file && "digest" in reply.file ? [...files, reply.file.digest] : files,
          replies: replies + 1,
          sends: isSpeech(reply) ? [...sends, reply.text] : sends,
          previewed: previewed || reply.source === "preview",
        })),

  "schedule-fired"(state, { id }, before) {
    const { turn, dueAt, cron, every } = before.schedules.find((it) => it.id === id) ?? {};
    if (turn !== state.turn?.id || dueAt === undefined || cron || every) return {};
    return change(state, ({ fired = [] }) => ({ fired: [...fired, { id, dueAt }] }));
  },

  // The session now knows a fact that its version lacks. "more" matches no version, so the next
  // run tells it the facts again, also if this one has been dropped by then.
  "fact-kept": (state) => change(state, ({ run }) => ({ run: run && { ...run, facts: "more" } })),

  screened: (state, { turn, verdict }) =>
    turn === undefined
      ? {}
      : change(state, ({ screened }) => ({
          screened: screened === "withheld" ? screened : verdict,
        })),

  deleted: (state, { seqs }) =>
    change(state, ({ requests }) => ({
      requests: requests.filter((seq) => !seqs.includes(seq)),
    })),

  erased: (state, { person, endsSessions }) =>
    change(state, ({ requests, senders, run }) => ({
      requests: senders.length > 0 && senders.every(({ id }) => id === person) ? [] : requests,
      senders: senders.map((it) => (it.id === person ? { ...it, name: "" } : it)),
      run: run && { ...run, hasErased: run.hasErased || endsSessions },
    })),

  "run-ended": (state, { outcome, failure, bound }) =>
    change(state, ({ crashes, interrupted, replacing }) => ({
      crashes: failure === "crashed" ? crashes + 1 : crashes,
      interrupted:
        outcome === "stopped" || failure === "crashed" || (interrupted && outcome === "failed"),
      replacing: bound ? undefined : replacing,
    })),

  "session-dropped": (state, { reason }) =>
    change(state, () => ({ droppedSession: reason, replacing: reason })),
  nudged: (state) => change(state, () => ({ nudged: true })),
  "turn-ended": () => ({ turn: undefined }),
};
