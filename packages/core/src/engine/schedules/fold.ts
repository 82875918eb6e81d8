import type { EntryOf } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import { isOwnedBy } from "../kernel/owners.js";
import type { NewEntry, State } from "./needs.js";

export const keeps = ({ schedules }: State): (number | undefined)[] =>
  schedules.flatMap(({ seq, advanced }) => [seq, advanced?.seq]);

/** Gives a schedule its next occurrence, or removes the schedule if it has none. */
const advance = (
  { schedules }: State,
  { id, nextAt, timeZone, seq, at, type }: EntryOf<NewEntry, "schedule-fired" | "schedule-moved">,
): Partial<State> => ({
  schedules: schedules.flatMap((it) => {
    if (it.id !== id) return [it];
    if (nextAt === undefined) return [];
    const postponed = type === "schedule-fired" ? undefined : it.postponed;
    return [{ ...it, dueAt: nextAt, timeZone, postponed, advanced: { seq, at } }];
  }),
});

export const fold: Folds<State, NewEntry> = {
  scheduled: ({ schedules }, { type: _, ...schedule }) => ({
    schedules: [...schedules.filter(({ id }) => id !== schedule.id), schedule],
  }),
  unscheduled: ({ schedules }, { id }) => ({ schedules: schedules.filter((it) => it.id !== id) }),
  "schedule-fired": advance,
  "schedule-moved": advance,
  erased: ({ schedules }, { person }) => ({
    schedules: schedules.filter((it) => !isOwnedBy(it, person)),
  }),
};
