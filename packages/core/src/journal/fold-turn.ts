import type { Usage } from "../ports/runner.js";
import type { EntryOf } from "./entries.js";
import { markAfter, markBefore } from "./marks.js";
import type { Binding, Session, State, Turn } from "./state.js";
import type { Transitions } from "./transition.js";

const MOST_BINDINGS = 16;
const MOST_SHUNNED = 200;

export function changeTurn(state: State, change: (turn: Turn) => Partial<Turn>): Partial<State> {
  return state.turn ? { turn: { ...state.turn, ...change(state.turn) } } : {};
}

function addUsage(before: Usage, run: Usage = {}): Usage {
  return {
    model: run.model ?? before.model,
    contextTokens: run.contextTokens ?? before.contextTokens,
    contextWindow: run.contextWindow ?? before.contextWindow,
    costUsd: (before.costUsd ?? 0) + (run.costUsd ?? 0),
  };
}

function rebind(state: State, { bound, seq }: EntryOf<"run-ended">): Binding[] {
  const { turn, session } = state;
  if (!bound || !turn?.run) return session.bindings;
  const { machine, account } = turn.run;
  // The session also knows the turn's own sends. Those still in the outbox are counted on arrival.
  const count = turn.upTo.count + state.said - turn.saidBefore;
  const seen = { heard: turn.upTo.heard, said: seq, count };
  const others = session.bindings.filter((binding) => binding.machine !== machine);
  return [...others, { ...bound, machine, authProfileId: account, seen }].slice(-MOST_BINDINGS);
}

/** If the next turn fails too, the cause was in the talk around the requests, so that goes as well. */
function shun(session: Session, turn: Turn): Partial<Session> {
  const stretch = { after: session.shunnedStreakAfter ?? turn.from.heard, upTo: turn.upTo.heard };
  return {
    shunned: [...session.shunned, stretch].slice(-MOST_SHUNNED),
    shunnedStreakAfter: session.shunnedStreakAfter ?? turn.newAfter,
  };
}

export const turnTransitions: Transitions<
  | "turn-started"
  | "run-started"
  | "finalized"
  | "approval-asked"
  | "pressed"
  | "approval-settled"
  | "run-ended"
  | "session-dropped"
  | "nudged"
  | "turn-ended"
> = {
  "turn-started"(state, { seq, at, requests, kind, mode }) {
    const taken = state.queue.filter((request) => requests.includes(request.seq));
    const last = taken.at(-1);
    if (!last) return {};
    const asking = taken.findLast((request) => request.type === "message" && request.addressed);
    const turn: Turn = {
      id: seq,
      kind,
      mode,
      requests,
      senders: [
        ...new Set(taken.flatMap((request) => ("sender" in request ? [request.sender] : []))),
      ],
      inboundId: last.id,
      replyTo: state.direct ? undefined : asking?.id,
      from: markBefore(state, taken[0]),
      upTo: markAfter(state, last),
      saidBefore: state.said,
      newAfter: state.takenUpTo,
      replies: 0,
      sends: [],
      final: false,
      previewed: false,
      nudged: false,
      crashes: 0,
      interrupted: false,
      approvals: [],
    };
    return {
      turn,
      queue: state.queue.filter((request) => !taken.includes(request)),
      takenUpTo: kind === "compact" ? state.takenUpTo : last.seq,
      session: { ...state.session, startedAt: state.session.startedAt ?? at },
    };
  },

  "run-started": (state, { machine, account, sessionId, withheld }) => ({
    ...changeTurn(state, ({ run, crashes, interrupted }) => ({
      run: { machine, account, resumed: sessionId !== undefined },
      crashes: run ? crashes + 1 : crashes,
      interrupted: interrupted || run !== undefined,
    })),
    account,
    withheldUpTo: withheld ? state.turn?.from : state.withheldUpTo,
  }),

  finalized: (state) => changeTurn(state, () => ({ final: true })),

  "approval-asked": (state, { approval: id, expiresAt }) =>
    changeTurn(state, ({ approvals }) => ({ approvals: [...approvals, { id, expiresAt }] })),
  pressed: (state, { approval, allow }) =>
    changeTurn(state, ({ approvals }) => ({
      approvals: approvals.map((open) => (open.id === approval ? { ...open, allow } : open)),
    })),
  "approval-settled": (state, { approval }) =>
    changeTurn(state, ({ approvals }) => ({
      approvals: approvals.filter(({ id }) => id !== approval),
    })),

  "run-ended": (state, entry) => ({
    ...changeTurn(state, ({ interrupted }) => ({
      run: undefined,
      interrupted: entry.outcome === "stopped" || (interrupted && entry.outcome === "failed"),
    })),
    session: {
      ...state.session,
      usage: addUsage(state.session.usage, entry.usage),
      bindings: rebind(state, entry),
    },
  }),

  "session-dropped": (state, { machine, reason }) => ({
    ...changeTurn(state, () => ({ droppedSession: reason })),
    session: {
      ...state.session,
      bindings: state.session.bindings.filter((binding) => binding.machine !== machine),
    },
  }),

  nudged: (state) => changeTurn(state, () => ({ nudged: true })),

  "turn-ended": ({ turn, session }, { at, shunned }) => ({
    turn: undefined,
    session: {
      ...session,
      activeAt: at,
      turns: session.turns + 1,
      ...(shunned && turn ? shun(session, turn) : { shunnedStreakAfter: undefined }),
    },
  }),
};
