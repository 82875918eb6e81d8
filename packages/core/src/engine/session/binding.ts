import type { LastInput } from "../../ports/runner.js";
import type { EntryOf } from "../kernel/entry.js";
import type { SessionEntry } from "./entries.js";
import { holdingsAfter } from "./holdings.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { resolveCliSessionReuse } from "./reuse.js";
import { type Binding, originOf } from "./state.js";

const MOST_BINDINGS = 16;
const MOST_RUNS = 6;

export function rebind(
  state: State,
  { bound, outcome, failure, seq, at }: EntryOf<NewEntry, "run-ended">,
): Binding[] {
  const { turn, session, outbox } = state;
  if (!bound || !turn?.run || turn.run.hasErased) return session.bindings;
  const { machine, runner, account, resumed, facts } = turn.run;
  // The session also knows the turn's own sends. Those still in the outbox are counted on arrival.
  const count = turn.upTo.count + outbox.said - turn.saidBefore;
  // If `beforeSend` changed the sends, the session knows only what it meant to say, and is told the rest later.
  const isBehind = turn.screened || turn.overtaken;
  const seen = isBehind ? turn.upTo : { heard: turn.upTo.heard, said: seq, count };
  const answered = isBehind ? seen : { ...seen, count: turn.upTo.count + turn.sends.length };
  const own = session.bindings.find((binding) => binding.machine === machine);
  // A run that was cut short may have ended before a steering message reached it.
  const wasCutShort = outcome === "stopped" || failure === "crashed";
  const steered = wasCutShort ? undefined : turn.steered?.messages;
  const retold = (resumed && turn.run.startsAnewAt !== undefined) || undefined;
  const run = { from: turn.run.at, until: at, asked: turn.upTo, answered, steered, retold };
  const runs = [...(resumed && own ? own.runs : []), run].slice(-MOST_RUNS);
  const others = session.bindings.filter((binding) => binding !== own);
  const holdings = holdingsAfter(own?.holdings, turn.run);
  // A compaction in the middle of this run has summarised the run's input too.
  const isSummarised = turn.run.startsAnewAt === undefined && own?.isSummarised;
  const told = { facts, seen, runs, holdings, ...(isSummarised && { isSummarised }) };
  const binding = { machine, runner, authProfileId: account, ...told, ...bound };
  return [...others, binding].slice(-MOST_BINDINGS);
}

/** Whether the session's latest run was another runner's, as it is after a change of agent. */
export function hasChangedRunner({ bindings }: State["session"], runner?: string): boolean {
  const latest = bindings.at(-1)?.runner;
  return latest !== undefined && latest !== runner;
}

type Resumption = { binding: Binding } | { binding?: undefined; fresh: string };

/** This machine's binding if it can be resumed, and otherwise the reason for a new session. */
export function resumption(
  { session, turn }: Pick<State, "session" | "turn">,
  { machine, runner, account }: Pick<Situation, "machine" | "runner" | "account">,
): Resumption {
  if (turn?.replacing) return { fresh: turn.replacing };
  const binding = session.bindings.find((candidate) => candidate.machine === machine);
  if (binding?.runner !== undefined && binding.runner !== runner) return { fresh: "other-runner" };
  const reuse = resolveCliSessionReuse({ binding, authProfileId: account });
  if (binding && reuse.action === "resume") return { binding };
  const invalidated = reuse.action === "fresh" ? reuse.invalidatedReason : undefined;
  const unbound =
    session.bindings.length > 0 ? "other-machine" : session.turns > 0 ? "unbound" : "first-turn";
  return { fresh: invalidated ?? unbound };
}

/** If the session's file holds less than the binding says, the entry that sets the binding back. */
export function rewind(state: State, last: LastInput, situation: Situation): SessionEntry[] {
  const { binding } = resumption(state, situation);
  if (!binding?.runs.length) return [];
  const run = binding.runs.findLast(({ from }) => from <= last.at);
  // An input after a run's end is that of a later run, which never got to be bound.
  const isAnswered = run && (last.answered || last.at > run.until);
  const lost = binding.runs.filter((it) => it.from > last.at || (it === run && !isAnswered));
  if (!lost[0]) return [];
  const seen = run ? (isAnswered ? run.answered : run.asked) : originOf(state.session).from;
  // The runs of one turn can have the same marks, so the marks alone do not show a new loss.
  if (seen.said >= binding.seen.said && lost.every(({ isLost }) => isLost)) return [];
  const { machine } = binding;
  return [{ type: "session-rewound", at: situation.now, machine, seen, lostFrom: lost[0].from }];
}

/** A session that may have lost what it was told is told again. "unknown" matches no facts' version. */
const untold = (binding: Binding): Binding => ({
  ...binding,
  activation: undefined,
  facts: binding.facts && "unknown",
});

export const rewound = (
  bindings: readonly Binding[],
  { machine, seen, lostFrom = Infinity }: EntryOf<NewEntry, "session-rewound">,
): Binding[] =>
  bindings.map((binding) => {
    if (binding.machine !== machine) return binding;
    const hasLostRetelling = binding.runs.some((run) => run.retold && run.asked.heard > seen.heard);
    const runs = binding.runs.map((run) =>
      run.from >= lostFrom ? { ...run, steered: undefined, isLost: true } : run,
    );
    return {
      ...untold(binding),
      seen,
      isSummarised: binding.isSummarised || hasLostRetelling,
      runs,
    };
  });

/** The bindings once the agent on `machine` has summarised its session, or may have. */
export const summarised = (bindings: readonly Binding[], machine: string | undefined): Binding[] =>
  bindings.map((it) => (it.machine === machine ? { ...untold(it), isSummarised: true } : it));
