import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { deliveryModeSchema } from "../../chat/settings.js";
import { failureSchema } from "../../ports/run-outcome.js";
import type { Folds } from "../feature.js";
import type { State } from "../machine.js";
import { isSpeech } from "../outbox/replies.js";
import { pieceSchema } from "../queue/follow-up.js";
import { markAfter, markBefore, markSchema } from "../queue/marks.js";
import { causeSchema, dequeue, type Request, sendersOf } from "../queue/requests.js";

export const turnKindSchema = z.enum(["user_request", "room_event", "compact"]);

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
      account: z.string(),
      resumed: z.boolean(),
      facts: z.string().optional(),
      /** It may have been given a message that has since been deleted. */
      hasDeleted: z.boolean().optional(),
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

export function openTurn({ turn }: State): Turn {
  if (!turn) throw new Error("A run is under way with no open turn.");
  return turn;
}

const change = ({ turn }: State, fields: (turn: Turn) => Partial<Turn>): Partial<State> => ({
  turn: turn && { ...turn, ...fields(turn) },
});

type Asked = Pick<Turn, "requests" | "senders" | "inboundId" | "replyTo" | "piece" | "upTo">;

/** What a turn is asked, once it has taken these requests too. */
function take(state: State, taken: readonly Request[], last: Request, turn?: Turn): Asked {
  const messages = taken.filter((request) => request.type === "message");
  const asking = messages.findLast(({ addressed }) => addressed);
  const senders = [...(turn?.senders ?? []), ...taken.flatMap(sendersOf)];
  return {
    requests: [...(turn?.requests ?? []), ...taken.map(({ seq }) => seq)],
    senders: [...new Map(senders.map((sender) => [sender.id, sender])).values()],
    inboundId: last.id,
    replyTo: state.queue.direct ? undefined : (asking?.edits ?? asking?.id ?? turn?.replyTo),
    piece: messages.at(-1)?.piece,
    upTo: markAfter(state, last),
  };
}

const waiting = ({ queue }: State, seqs: readonly number[]): Request[] =>
  queue.requests.filter(({ seq }) => seqs.includes(seq));

export const fold: Folds = {
  "turn-started"(state, { seq, at, requests, kind, mode }, before) {
    const taken = waiting(state, requests);
    const [first] = taken;
    const last = taken.at(-1);
    // Its messages were deleted while it was being started.
    if (!first || !last) return { phase: before.phase };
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
    const takenUpTo = kind === "compact" ? turn.newAfter : last.seq;
    return { turn, queue: { ...dequeue(state, requests).queue, takenUpTo } };
  },

  "turn-extended"(state, { requests }) {
    const taken = waiting(state, requests);
    const last = taken.at(-1);
    if (!last) return {};
    const queue = { ...dequeue(state, requests).queue, takenUpTo: last.seq };
    return { queue, ...change(state, (turn) => take(state, taken, last, turn)) };
  },

  "run-started": (state, { at, machine, account, sessionId, facts }, { phase }) =>
    change(state, ({ crashes, interrupted }) => ({
      run: { at, machine, account, resumed: sessionId !== undefined, facts },
      crashes: phase === "running" ? crashes + 1 : crashes,
      interrupted: interrupted || phase === "running",
    })),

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
    const { turn, dueAt, cron } = before.schedules.find((it) => it.id === id) ?? {};
    if (turn !== state.turn?.id || dueAt === undefined || cron !== undefined) return {};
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
    change(state, ({ requests, run, upTo }) => ({
      requests: requests.filter((seq) => !seqs.includes(seq)),
      run: run && { ...run, hasDeleted: run.hasDeleted || seqs.some((seq) => seq <= upTo.said) },
    })),

  erased: (state, { person, endsSessions }) =>
    change(state, ({ requests, senders, run }) => ({
      requests: senders.length > 0 && senders.every(({ id }) => id === person) ? [] : requests,
      senders: senders.map((it) => (it.id === person ? { ...it, name: "" } : it)),
      run: run && { ...run, hasDeleted: run.hasDeleted || endsSessions },
    })),

  "run-ended": (state, { outcome, bound }) =>
    change(state, ({ interrupted, replacing }) => ({
      interrupted: outcome === "stopped" || (interrupted && outcome === "failed"),
      replacing: bound ? undefined : replacing,
    })),

  "session-dropped": (state, { reason }) =>
    change(state, () => ({ droppedSession: reason, replacing: reason })),
  nudged: (state) => change(state, () => ({ nudged: true })),
  "turn-ended": () => ({ turn: undefined }),
};
