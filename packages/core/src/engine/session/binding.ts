import * as z from "zod";
import type { EntryOf, State } from "../machine.js";
import { markSchema } from "../queue/marks.js";
import type { Situation } from "../step.js";
import { resolveCliSessionReuse } from "./reuse.js";

export const bindingSchema = z.object({
  machine: z.string(),
  sessionId: z.string(),
  authProfileId: z.string(),
  /** The group intro that it has had. */
  activation: z.string().optional(),
  /** What this CLI session has really been given. */
  seen: markSchema,
});
export type Binding = z.infer<typeof bindingSchema>;

const MOST_BINDINGS = 16;

export const resetLine = (provider: string, reason: string): string =>
  `cli session reset: provider=${provider} reason=${reason}`;

export function rebind(state: State, { bound, seq }: EntryOf<"run-ended">): Binding[] {
  const { turn, session, outbox } = state;
  if (!bound || !turn?.run) return session.bindings;
  const { machine, account } = turn.run;
  // The session also knows the turn's own sends. Those still in the outbox are counted on arrival.
  const count = turn.upTo.count + outbox.said - turn.saidBefore;
  const seen = { heard: turn.upTo.heard, said: seq, count };
  const others = session.bindings.filter((binding) => binding.machine !== machine);
  return [...others, { ...bound, machine, authProfileId: account, seen }].slice(-MOST_BINDINGS);
}

type Resumption = { binding: Binding } | { binding?: undefined; fresh: string };

/** This machine's binding if it can be resumed, and otherwise the reason for a new session. */
export function resumption({ session, turn }: State, { machine, account }: Situation): Resumption {
  const binding = session.bindings.find((candidate) => candidate.machine === machine);
  const reuse = resolveCliSessionReuse({ binding, authProfileId: account });
  if (binding && reuse.action === "resume") return { binding };
  const invalidated = reuse.action === "fresh" ? reuse.invalidatedReason : undefined;
  const unbound =
    session.bindings.length > 0 ? "other-machine" : session.turns > 0 ? "unbound" : "first-turn";
  return { fresh: invalidated ?? turn?.droppedSession ?? unbound };
}
