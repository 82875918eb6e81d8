import { isInForce } from "../kernel/owners.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Recording } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { FactSettings } from "./settings.js";
import type { Fact } from "./state.js";

type Known = Pick<State, "facts" | "session">;

type Surroundings = Pick<Situation, "joined"> & { policy: ChatPolicy & FactSettings };

/** After a change of account, the operator may keep all that came before from the model. */
const notWithheld = ({ facts, session }: Known): Fact[] =>
  facts.filter(({ seq }) => seq > (session.withheldUpTo?.heard ?? 0));

/** The facts that are told and listed here. A blocked person's facts return with `/unblock`. */
export const factsOf = (state: Known, { joined, policy }: Surroundings): Fact[] => [
  ...notWithheld(state).filter((fact) => isInForce(fact, policy)),
  ...joined.flatMap(({ conversation, state }) =>
    notWithheld(state).map((it) => ({ ...it, conversation })),
  ),
];

/** A short text that changes whenever the facts do. It is absent while there are none to tell. */
export function factsVersion(state: Known, situation: Surroundings): string | undefined {
  const facts = situation.policy.facts ? factsOf(state, situation) : [];
  const sum = facts.reduce((total, { id }) => total + Number.parseInt(id, 36), 0);
  return facts.length > 0 ? `${facts.length}.${sum}` : undefined;
}

/** Drops a fact in the journal that keeps it, which may be that of a joined chat. */
export function dropFact(
  { id, seq, conversation }: Fact,
  at: number,
): { entries: NewEntry[]; elsewhere: Recording[] } {
  const entry: NewEntry = { type: "fact-dropped", at, id };
  return conversation === undefined
    ? { entries: [entry], elsewhere: [] }
    : { entries: [], elsewhere: [{ conversation, key: `fact:${seq}`, entry }] };
}
