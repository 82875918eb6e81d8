import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { deliveryModeSchema } from "../../chat/settings.js";
import { failureSchema } from "../../ports/run-outcome.js";
import type { Folds } from "../feature.js";
import type { State } from "../machine.js";
import { markAfter, markBefore, markSchema } from "../queue/marks.js";
import { dequeue } from "../queue/requests.js";

export const turnKindSchema = z.enum(["user_request", "room_event", "compact"]);

const turnSchema = z.object({
  id: z.number(),
  kind: turnKindSchema,
  mode: deliveryModeSchema,
  requests: z.array(z.number()),
  senders: z.array(senderSchema),
  /** The id of what it answers, from which its replies' keys are derived. */
  inboundId: z.string(),
  replyTo: z.string().optional(),
  /** Just before its first request, and just after its last. */
  from: markSchema,
  upTo: markSchema,
  saidBefore: z.number(),
  /** Messages after this `seq` have had no turn before. */
  newAfter: z.number(),
  replies: z.number(),
  sends: z.array(z.string()),
  previewed: z.boolean(),
  nudged: z.boolean(),
  /** Its latest run. */
  run: z.object({ machine: z.string(), account: z.string(), resumed: z.boolean() }).optional(),
  /** Runs that a crash of ours cut short. */
  crashes: z.number(),
  /** Its last run was cut short, by a crash or a shutdown. */
  interrupted: z.boolean(),
  droppedSession: failureSchema.optional(),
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

export const fold: Folds = {
  "turn-started"(state, { seq, requests, kind, mode }, before) {
    const taken = state.queue.requests.filter((request) => requests.includes(request.seq));
    const last = taken.at(-1);
    if (!last) return { phase: before.phase };
    const asking = taken.findLast((request) => request.type === "message" && request.addressed);
    const senders = taken.flatMap((request) => ("sender" in request ? [request.sender] : []));
    const turn: Turn = {
      id: seq,
      kind,
      mode,
      requests,
      senders: [...new Map(senders.map((sender) => [sender.id, sender])).values()],
      inboundId: last.id,
      replyTo: state.queue.direct ? undefined : asking?.id,
      from: markBefore(before, taken[0]),
      upTo: markAfter(before, last),
      saidBefore: state.outbox.said,
      newAfter: state.queue.takenUpTo,
      replies: 0,
      sends: [],
      previewed: false,
      nudged: false,
      crashes: 0,
      interrupted: false,
    };
    const takenUpTo = kind === "compact" ? turn.newAfter : last.seq;
    return { turn, queue: { ...dequeue(state, requests).queue, takenUpTo } };
  },

  "run-started": (state, { machine, account, sessionId }, { phase }) =>
    change(state, ({ crashes, interrupted }) => ({
      run: { machine, account, resumed: sessionId !== undefined },
      crashes: phase === "running" ? crashes + 1 : crashes,
      interrupted: interrupted || phase === "running",
    })),

  reply: (state, { turn, source, text }) =>
    turn === undefined
      ? {}
      : change(state, ({ replies, sends, previewed }) => ({
          replies: replies + 1,
          sends: source === "tool" ? [...sends, text] : sends,
          previewed: previewed || source === "preview",
        })),

  "run-ended": (state, { outcome }) =>
    change(state, ({ interrupted }) => ({
      interrupted: outcome === "stopped" || (interrupted && outcome === "failed"),
    })),

  "session-dropped": (state, { reason }) => change(state, () => ({ droppedSession: reason })),
  nudged: (state) => change(state, () => ({ nudged: true })),
  "turn-ended": () => ({ turn: undefined }),
};
