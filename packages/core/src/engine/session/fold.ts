import { addTotals, refusesContent, type Usage } from "../../ports/run-outcome.js";
import type { Folds } from "../kernel/feature.js";
import { isShownIn } from "../revisions/shown.js";
import { hasChangedRunner, rebind, rewound, summarised } from "./binding.js";
import type { NewEntry, State } from "./needs.js";
import { addPause, saidAt } from "./pauses.js";
import { newSession, originOf, type Session } from "./state.js";

const MOST_EXCLUDED = 200;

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
    ...addTotals(before, run),
  };
}

/**
 * Keeps the requests of a turn that the model could not take from later turns. If the next turn
 * fails too, the cause was in the talk around those requests, and that talk is excluded as well.
 */
function exclude({ session, turn }: State): Partial<Session> {
  if (!turn) return {};
  const stretch = { after: session.excludeNextAfter ?? turn.from.heard, upTo: turn.upTo.heard };
  const steered = (turn.steered?.messages ?? []).map((seq) => ({ after: seq - 1, upTo: seq }));
  return {
    excluded: [...session.excluded, stretch, ...steered].slice(-MOST_EXCLUDED),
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
    const { usage } = state.session;
    const isNewRunner = hasChangedRunner(before.session, before.turn?.run?.runner);
    return change(state, {
      usage: addUsage(isNewRunner ? { ...usage, model: undefined } : usage, entry.usage),
      bindings: rebind(before, entry),
      ...(hadFiles && before.turn && { filesUpTo: before.turn.upTo.heard }),
    });
  },

  "session-resumed": (state, { at, from, skipped, startedAt, bindings, excluded, usage = {} }) =>
    change(state, {
      resumed: { from, skipped, startedAt },
      startedAt: at,
      activeAt: at,
      bindings,
      excluded,
      usage,
    }),

  "session-dropped": (state, { machine, reason }) =>
    change(state, {
      bindings: state.session.bindings.filter(
        (it) => it.machine !== machine || reason !== "session-missing",
      ),
    }),

  "session-rewound": (state, entry) =>
    change(state, {
      filesUpTo: Math.min(state.session.filesUpTo, entry.seen.heard),
      bindings: rewound(state.session.bindings, entry),
    }),

  "session-compacted": (state, { machine }) =>
    change(state, { bindings: summarised(state.session.bindings, machine) }),

  "compaction-ended": (state, { usage }) =>
    change(state, { usage: addUsage(state.session.usage, usage) }),

  // An agent's session cannot be made to forget, so one that may have the text is erased whole.
  // That includes what a run was given that is still under way, or that failed before it was bound.
  deleted(state, { seq, shown, files }) {
    const { startedAt = 0, answeredUpTo, toErase } = state.session;
    const { from } = originOf(state.session);
    const upTo = { heard: state.queue.takenUpTo, said: state.turn ? seq : answeredUpTo };
    if (!isShownIn(shown, { from, upTo })) return {};
    return change(state, {
      toErase: { from: toErase?.from ?? startedAt, files: [...(toErase?.files ?? []), ...files] },
    });
  },

  erased(state, { endsSessions, from = 0, files = [] }) {
    if (!endsSessions) return {};
    const { toErase } = state.session;
    const isCovered =
      toErase && from <= toErase.from && toErase.files.every((id) => files.includes(id));
    return change(state, { bindings: [], toErase: isCovered ? undefined : toErase });
  },

  "erasure-ended": (state, { endedSessions }) =>
    endedSessions && state.session.toErase
      ? change(state, { bindings: [], toErase: undefined })
      : {},

  trimmed: (_, { seq, messages, said, account, withheldUpTo }) => ({
    session: {
      ...newSession({ heard: seq, said: seq, count: messages + said }),
      account,
      withheldUpTo,
    },
  }),

  "turn-ended"(state, { seq, at, shunned }, before) {
    // Whoever wrote while the turn ran was not silent before that.
    const pauses = state.session.pauses.map((it) =>
      it.to >= (before.turn?.at ?? at) ? { ...it, from: it.to } : it,
    );
    return change(state, {
      activeAt: at,
      pauses,
      turns: state.session.turns + 1,
      answeredUpTo: seq,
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
    const { account, withheldUpTo, toErase, activeAt } = session;
    // Messages recorded behind the boundary have opened the next session already.
    const pauses = pausesAfter(session, upTo.heard + 1);
    const opened = queue.messages + outbox.said > upTo.count && { startedAt: at, activeAt, pauses };
    return { session: { ...newSession(upTo), ...opened, account, withheldUpTo, toErase } };
  },
};
