import * as z from "zod";
import { type Usage, usageSchema } from "../../ports/run-outcome.js";
import type { Folds } from "../feature.js";
import type { State } from "../machine.js";
import { type Mark, markSchema } from "../queue/marks.js";
import { bindingSchema, rebind } from "./binding.js";

export const endReasonSchema = z.enum(["new", "reset", "idle", "daily"]);

export const stateSchema = z.object({
  from: markSchema,
  startedAt: z.number().optional(),
  activeAt: z.number().optional(),
  turns: z.number(),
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
  turns: 0,
  usage: {},
  bindings: [],
  excluded: [],
});

export const initial = (seq: number): Session => newSession({ heard: seq, said: seq, count: 0 });

const MOST_EXCLUDED = 200;

const change = ({ session }: State, fields: Partial<Session>): Partial<State> => ({
  session: { ...session, ...fields },
});

const active = ({ startedAt }: Session, at: number): Partial<Session> => ({
  startedAt: startedAt ?? at,
  activeAt: at,
});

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
  message: (state, { wants, at }) =>
    wants === "context" ? change(state, active(state.session, at)) : {},

  "turn-started": (state, { at }) => change(state, { startedAt: state.session.startedAt ?? at }),

  "run-started": (state, { account, withheld }) =>
    change(state, { account, ...(withheld && { withheldUpTo: state.turn?.from }) }),

  "run-ended": (state, entry, before) =>
    change(state, {
      usage: addUsage(state.session.usage, entry.usage),
      bindings: rebind(before, entry),
    }),

  "session-dropped": (state, { machine }) =>
    change(state, { bindings: state.session.bindings.filter((it) => it.machine !== machine) }),

  "turn-ended": (state, { at, shunned }, before) =>
    change(state, {
      activeAt: at,
      turns: state.session.turns + 1,
      ...(shunned ? exclude(before) : { excludeNextAfter: undefined }),
    }),

  said: (state, { reply, at }) =>
    change(state, {
      ...active(state.session, at),
      bindings: state.session.bindings.map(({ seen, ...binding }) => ({
        ...binding,
        seen: reply <= seen.said ? { ...seen, count: seen.count + 1 } : seen,
      })),
    }),

  "session-ended"({ queue, outbox, session: { account, withheldUpTo } }, { at, upTo }) {
    // Messages recorded behind the boundary have opened the next session already.
    const opened = queue.messages + outbox.said > upTo.count && { startedAt: at, activeAt: at };
    return { session: { ...newSession(upTo), ...opened, account, withheldUpTo } };
  },
};
