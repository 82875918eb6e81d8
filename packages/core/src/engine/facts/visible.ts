import type { Moment } from "../kernel/environment.js";
import type { Recording } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { FactSettings } from "./settings.js";
import type { Fact } from "./state.js";

type Known = Pick<State, "facts" | "session">;

const shown = ({ facts, session }: Known): Fact[] =>
  facts.filter(({ seq }) => seq > (session.withheldUpTo?.heard ?? 0));

export const factsOf = (state: Known, { joined }: Pick<Situation, "joined">): Fact[] => [
  ...shown(state),
  ...joined.flatMap(({ conversation, state }) =>
    shown(state).map((it) => ({ ...it, conversation })),
  ),
];

/** Changes whenever the facts do. Nothing while there are none to tell. */
export function factsVersion(
  state: Known,
  situation: Moment<FactSettings> & Pick<Situation, "joined">,
): string | undefined {
  const facts = situation.policy.facts ? factsOf(state, situation) : [];
  const sum = facts.reduce((total, { id }) => total + Number.parseInt(id, 36), 0);
  return facts.length > 0 ? `${facts.length}.${sum}` : undefined;
}

export function dropFact(
  { id, seq, conversation }: Fact,
  at: number,
): { entries: NewEntry[]; elsewhere: Recording[] } {
  const entry: NewEntry = { type: "fact-dropped", at, id };
  return conversation === undefined
    ? { entries: [entry], elsewhere: [] }
    : { entries: [], elsewhere: [{ conversation, key: `fact:${seq}`, entry }] };
}
