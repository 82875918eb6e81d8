import { refusesContent, type Usage } from "../../ports/run-outcome.js";
import type { Folds } from "../kernel/feature.js";
import { rebind } from "./binding.js";
import type { NewEntry, State } from "./needs.js";
import { addPause, saidAt } from "./pauses.js";
import { newSession, type Session } from "./state.js";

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

export const fold: Folds<State, NewEntry> = {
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
