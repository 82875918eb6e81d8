import * as z from "zod";
import type { LastInput } from "../../ports/runner.js";
import type { EntryOf, NewEntry, State } from "../machine.js";
import { markSchema } from "../queue/marks.js";
import type { Situation } from "../step.js";
import { resolveCliSessionReuse } from "./reuse.js";

export const bindingSchema = z.object({
  machine: z.string(),
  sessionId: z.string(),
  authProfileId: z.string(),
  /** The group intro that it has had. */
  activation: z.string().optional(),
  /** The version of the facts that it has had. */
  facts: z.string().optional(),
  /** What this CLI session has really been given. */
  seen: markSchema,
  /** Its latest runs, each with what it had seen before and after it answered. */
  runs: z.array(
    z.object({ from: z.number(), until: z.number(), asked: markSchema, answered: markSchema }),
  ),
});
export type Binding = z.infer<typeof bindingSchema>;

const MOST_BINDINGS = 16;
const MOST_RUNS = 6;

export const resetLine = (provider: string, reason: string): string =>
  `cli session reset: provider=${provider} reason=${reason}`;

export function rebind(state: State, { bound, seq, at }: EntryOf<"run-ended">): Binding[] {
  const { turn, session, outbox } = state;
  if (!bound || !turn?.run || turn.run.hasDeleted) return session.bindings;
  const { machine, account, resumed, facts } = turn.run;
  // The session also knows the turn's own sends. Those still in the outbox are counted on arrival.
  const count = turn.upTo.count + outbox.said - turn.saidBefore;
  // If `beforeSend` changed them, it knows only what it meant to say, and is told the rest later.
  const isBehind = turn.screened || turn.overtaken;
  const seen = isBehind ? turn.upTo : { heard: turn.upTo.heard, said: seq, count };
  const answered = isBehind ? seen : { ...seen, count: turn.upTo.count + turn.sends.length };
  const own = session.bindings.find((binding) => binding.machine === machine);
  const run = { from: turn.run.at, until: at, asked: turn.upTo, answered };
  const runs = [...(resumed && own ? own.runs : []), run].slice(-MOST_RUNS);
  const others = session.bindings.filter((binding) => binding !== own);
  const binding = { machine, authProfileId: account, facts, seen, runs, ...bound };
  return [...others, binding].slice(-MOST_BINDINGS);
}

type Resumption = { binding: Binding } | { binding?: undefined; fresh: string };

/** This machine's binding if it can be resumed, and otherwise the reason for a new session. */
export function resumption({ session, turn }: State, { machine, account }: Situation): Resumption {
  if (turn?.replacing) return { fresh: turn.replacing };
  const binding = session.bindings.find((candidate) => candidate.machine === machine);
  const reuse = resolveCliSessionReuse({ binding, authProfileId: account });
  if (binding && reuse.action === "resume") return { binding };
  const invalidated = reuse.action === "fresh" ? reuse.invalidatedReason : undefined;
  const unbound =
    session.bindings.length > 0 ? "other-machine" : session.turns > 0 ? "unbound" : "first-turn";
  return { fresh: invalidated ?? unbound };
}

/** If the session's file holds less than the binding says, the entry that sets the binding back. */
export function rewind(state: State, last: LastInput, situation: Situation): NewEntry[] {
  const { binding } = resumption(state, situation);
  if (!binding?.runs.length) return [];
  const run = binding.runs.findLast(({ from }) => from <= last.at);
  // An input after a run's end is that of a later run, which never got to be bound.
  const isAnswered = run && (last.answered || last.at > run.until);
  if (isAnswered && run === binding.runs.at(-1)) return [];
  const seen = run ? (isAnswered ? run.answered : run.asked) : state.session.from;
  if (seen.said >= binding.seen.said) return [];
  return [{ type: "session-rewound", at: situation.now, machine: binding.machine, seen }];
}
