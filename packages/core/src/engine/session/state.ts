import * as z from "zod";
import { refusesContent, type Usage, usageSchema } from "../../ports/run-outcome.js";
import type { Folds } from "../feature.js";
import type { State } from "../machine.js";
import { type Mark, markSchema } from "../queue/marks.js";
import { bindingSchema, rebind } from "./binding.js";
import { addPause, pauseSchema, saidAt } from "./pauses.js";

export const endReasonSchema = z.enum(["new", "reset", "idle", "daily"]);

export const stateSchema = z.object({
  from: markSchema,
  startedAt: z.number().optional(),
  activeAt: z.number().optional(),
  /** The longest silences before messages that have had no turn. One of them may end the session. */
  pauses: z.array(pauseSchema),
  turns: z.number(),
  /** The files of messages up to this `seq` have reached a CLI session, or were refused by it. */
  filesUpTo: z.number(),
  /** `beforeSend` withheld a reply of the last turn. */
  replyWithheld: z.boolean().optional(),
  usage: usageSchema,
  /** One for each machine that has run a turn of it. */
  bindings: z.array(bindingSchema),
  /** Stretches of messages that the model could not take, and so is not given again. */
  excluded: z.array(z.object({ after: z.number(), upTo: z.number() })),
  /** After such a turn: the `seq` from which to exclude everything, if the next turn fails too. */
  excludeNextAfter: z.number().optional(),
  /** The account of the last run. It outlasts the session, as does the next field. */
  account: z.string().optional(),
  /** Nothing before this mark reaches the model. */
  withheldUpTo: markSchema.optional(),
});
export type Session = z.infer<typeof stateSchema>;

const newSession = (from: Mark): Session => ({
  from,
  pauses: [],
  turns: 0,
  filesUpTo: from.heard,
  usage: {},
  bindings: [],
  excluded: [],
});

export const initial = (seq: number): Session => newSession({ heard: seq, said: seq, count: 0 });

const MOST_EXCLUDED = 200;
const UNTOLD = { activation: undefined, facts: undefined };

const change = ({ session }: State, fields: Partial<Session>): Partial<State> => ({
  session: { ...session, ...fields },
});

const pausesAfter = ({ pauses }: Session, seq: number): Session["pauses"] =>
  pauses.filter((pause) => pause.seq > seq);

function addUsage(before: Usage, run: Usage = {}): Usage {
  return {
    model: run.model ?? before.model,
    contextTokens: run.contextTokens ?? before.contextTokens,
    contextWindow: run.contextWindow ?? before.contextWindow,
    costUsd: (before.costUsd ?? 0) + (run.costUsd ?? 0),
  };
}

/** If the next turn fails too, the cause was in the talk around the requests, so that goes as well. */
function exclude({ session, turn }: State): Partial<Session> {
  if (!turn) return {};
  const stretch = { after: session.excludeNextAfter ?? turn.from.heard, upTo: turn.upTo.heard };
  return {
    excluded: [...session.excluded, stretch].slice(-MOST_EXCLUDED),
    excludeNextAfter: session.excludeNextAfter ?? turn.newAfter,
  };
}

export const fold: Folds = {
  message(state, entry, { queue }) {
    const { startedAt, activeAt = startedAt, pauses } = state.session;
    const to = saidAt(entry);
    const pause = { seq: entry.seq, messagesBefore: queue.messages, from: activeAt ?? to, to };
    return change(state, {
      startedAt: startedAt ?? (entry.wants === "context" ? to : undefined),
      activeAt: Math.max(pause.from, to),
      pauses: addPause(pauses, pause),
    });
  },

  "turn-started": (state, { at, requests }) =>
    change(state, {
      startedAt: state.session.startedAt ?? at,
      pauses: pausesAfter(state.session, Math.max(...requests)),
    }),

  "turn-extended": (state, { requests }) =>
    change(state, { pauses: pausesAfter(state.session, Math.max(...requests)) }),

  "run-started": (state, { account, withheld }) =>
    change(state, { account, ...(withheld && { withheldUpTo: state.turn?.from }) }),

  "run-ended"(state, entry, before) {
    const hadFiles = entry.bound || (entry.failure && refusesContent(entry.failure));
    return change(state, {
      usage: addUsage(state.session.usage, entry.usage),
      bindings: rebind(before, entry),
      ...(hadFiles && before.turn && { filesUpTo: before.turn.upTo.heard }),
    });
  },

  "session-dropped": (state, { machine, reason }) =>
    change(state, {
      bindings: state.session.bindings.filter(
        (it) => it.machine !== machine || reason !== "session-missing",
      ),
    }),

  "session-rewound": (state, { machine, seen }) =>
    change(state, {
      filesUpTo: Math.min(state.session.filesUpTo, seen.heard),
      bindings: state.session.bindings.map((it) =>
        it.machine === machine ? { ...it, seen, ...UNTOLD } : it,
      ),
    }),

  "session-compacted": (state, { machine }) =>
    change(state, {
      bindings: state.session.bindings.map((it) =>
        it.machine === machine ? { ...it, ...UNTOLD } : it,
      ),
    }),

  // A CLI session cannot be made to forget, so one that may have the text is never resumed.
  // That includes what a run was given that is still under way, or that failed before it was bound.
  deleted: (state, { seqs }) =>
    change(state, {
      bindings: state.session.bindings.filter(({ seen }) =>
        seqs.every((seq) => seq > Math.max(seen.said, state.queue.takenUpTo)),
      ),
    }),

  erased: (state, { endsSessions }) => (endsSessions ? change(state, { bindings: [] }) : {}),

  trimmed: (_, { seq, messages, said, account, withheldUpTo }) => ({
    session: {
      ...newSession({ heard: seq, said: seq, count: messages + said }),
      account,
      withheldUpTo,
    },
  }),

  "turn-ended"(state, { at, shunned }, before) {
    // Whoever wrote while the turn ran was not silent before that.
    const pauses = state.session.pauses.map((it) =>
      it.to >= (before.turn?.at ?? at) ? { ...it, from: it.to } : it,
    );
    return change(state, {
      activeAt: at,
      pauses,
      turns: state.session.turns + 1,
      replyWithheld: before.turn?.screened === "withheld" || undefined,
      ...(shunned ? exclude(before) : { excludeNextAfter: undefined }),
    });
  },

  said: (state, { reply, at }) =>
    change(state, {
      startedAt: state.session.startedAt ?? at,
      activeAt: at,
      bindings: state.session.bindings.map(({ seen, ...binding }) => ({
        ...binding,
        seen: reply <= seen.said ? { ...seen, count: seen.count + 1 } : seen,
      })),
    }),

  "session-ended"({ queue, outbox, session }, { at, upTo }) {
    const { account, withheldUpTo, activeAt } = session;
    // Messages recorded behind the boundary have opened the next session already.
    const pauses = pausesAfter(session, upTo.heard + 1);
    const opened = queue.messages + outbox.said > upTo.count && { startedAt: at, activeAt, pauses };
    return { session: { ...newSession(upTo), ...opened, account, withheldUpTo } };
  },
};
