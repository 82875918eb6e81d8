// A fact or a schedule outlasts the message that asked for it, and its owner's roles can change
// meanwhile. The worker looks the roles up, and journals those that have changed.

import * as z from "zod";
import type { Sender } from "../../chat/message.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { Fact } from "../facts/state.js";
import { type EntriesOf, entry } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import type { Schedule } from "../schedules/state.js";

export const entries = [
  entry("roles-changed", { person: z.string(), roles: z.array(z.string()) }, (it, { person }) =>
    it.person === person ? { ...it, roles: [] } : it,
  ),
];

/** Each person's latest `roles-changed` entry. */
export const stateSchema = z.array(z.object({ person: z.string(), seq: z.number() }));
export const initial = (): State["roles"] => [];

interface State {
  roles: z.infer<typeof stateSchema>;
  facts: Fact[];
  schedules: Schedule[];
}

export const keeps = ({ roles }: State): number[] => roles.map(({ seq }) => seq);

export const fold: Folds<State, EntriesOf<typeof entries> | ErasureEntry> = {
  "roles-changed"(state, { person, roles, seq }) {
    const update = <Item extends { by: Sender[] }>(item: Item): Item => ({
      ...item,
      by: item.by.map((owner) => (owner.id === person ? { ...owner, roles } : owner)),
    });
    return {
      roles: [...state.roles.filter((it) => it.person !== person), { person, seq }],
      facts: state.facts.map(update),
      schedules: state.schedules.map(update),
    };
  },
  erased: ({ roles }, { person }) => ({ roles: roles.filter((it) => it.person !== person) }),
};

const ownersOf = ({ facts, schedules }: State): Sender[] =>
  [...facts, ...schedules].flatMap(({ by }) => by);

/** The people whose roles are to be looked up: the owners of what is due, or else all owners. */
export function ownersToLookUp(state: State, which: "due" | "all", now: number): string[] {
  const due = state.schedules.filter(({ dueAt }) => dueAt <= now).flatMap(({ by }) => by);
  return [...new Set((which === "all" ? ownersOf(state) : due).map(({ id }) => id))];
}

/** Whether any fact or schedule has this person with other roles than `roles`. */
export const haveRolesChanged = (state: State, person: string, roles: readonly string[]): boolean =>
  ownersOf(state).some(
    ({ id, roles: known = [] }) =>
      id === person && (known.length !== roles.length || known.some((it) => !roles.includes(it))),
  );
