import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { entry, type Folds } from "../feature.js";
import type { NewEntry, State } from "../machine.js";
import type { Recording, Situation } from "../step.js";

const factShape = { id: z.string(), text: z.string(), by: z.array(senderSchema) };

export const entries = [entry("fact-kept", factShape), entry("fact-dropped", { id: z.string() })];

const factSchema = z.object({ ...factShape, seq: z.number(), at: z.number() });

export const stateSchema = z.array(factSchema);
export const initial = (): State["facts"] => [];
export const keeps = ({ facts }: State): number[] => facts.map(({ seq }) => seq);

export const fold: Folds = {
  "fact-kept": ({ facts }, { type: _, ...fact }) => ({ facts: [...facts, fact] }),
  "fact-dropped": ({ facts }, { id }) => ({ facts: facts.filter((it) => it.id !== id) }),
  erased: ({ facts }, { person }) => ({
    facts: facts.filter(({ by }) => by.every(({ id }) => id !== person)),
  }),
};

/** `conversation`: it is from another of the same person's direct chats. */
export type Fact = z.infer<typeof factSchema> & { conversation?: string };

const shown = ({ facts, session }: State): Fact[] =>
  facts.filter(({ seq }) => seq > (session.withheldUpTo?.heard ?? 0));

export const factsOf = (state: State, { joined }: Situation): Fact[] => [
  ...shown(state),
  ...joined.flatMap(({ conversation, state }) =>
    shown(state).map((it) => ({ ...it, conversation })),
  ),
];

/** Changes whenever the facts do. Nothing while there are none to tell. */
export function factsVersion(state: State, situation: Situation): string | undefined {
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
