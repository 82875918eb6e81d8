import type { Folds } from "../kernel/feature.js";
import type { NewEntry, State } from "./needs.js";

export const keeps = ({ schedules }: State): (number | undefined)[] =>
  schedules.flatMap(({ seq, firedSeq }) => [seq, firedSeq]);

export const fold: Folds<State, NewEntry> = {
  scheduled: ({ schedules }, { type: _, at: __, ...schedule }) => ({
    schedules: [...schedules, schedule],
  }),
  unscheduled: ({ schedules }, { id }) => ({ schedules: schedules.filter((it) => it.id !== id) }),
  "schedule-fired": ({ schedules }, { id, nextAt, seq }) => ({
    schedules: schedules.flatMap((it) => {
      if (it.id !== id) return [it];
      return nextAt === undefined ? [] : [{ ...it, dueAt: nextAt, firedSeq: seq }];
    }),
  }),
  erased: ({ schedules }, { person }) => ({
    schedules: schedules.filter(({ by }) => by.every(({ id }) => id !== person)),
  }),
};
