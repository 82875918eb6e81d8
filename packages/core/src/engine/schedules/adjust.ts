// Keeps the journal's schedules right when the settings, the time zone or the clock have changed.

import { nextCron } from "../../cron.js";
import { fromWallClock, wallClock, wasClockAhead } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import type { ScheduleEntry } from "./entries.js";
import type { NewEntry, Policy, State } from "./needs.js";
import type { Schedule } from "./state.js";

type Clock = Moment<Pick<Policy, "timeZone">>;

/** The entries that make the journal's schedules agree with the chat's `schedule` setting. */
export function followSettings(state: State, { now: at, policy }: Moment<Policy>): NewEntry[] {
  const { timeZone } = policy;
  const unwanted = new Set(state.schedules.filter(({ inSettings }) => inSettings));
  const added = policy.schedule.flatMap(({ cron, post, prompt }, index): NewEntry[] => {
    const wanted = { kind: post ? "post" : "prompt", text: post ?? prompt ?? "", cron } as const;
    const known = [...unwanted].find(
      (it) => it.cron === cron && it.kind === wanted.kind && it.text === wanted.text,
    );
    if (known && unwanted.delete(known)) return [];
    const dueAt = nextCron(cron, at, timeZone);
    if (dueAt === undefined) return [];
    const id = `c${state.seq}-${index}`;
    return [{ type: "scheduled", at, id, ...wanted, dueAt, timeZone, by: [], inSettings: true }];
  });
  return [...[...unwanted].map(({ id }): NewEntry => ({ type: "unscheduled", at, id })), ...added];
}

/** The entry that makes a schedule go on after `time`. No occurrence up to then is posted. */
export function skipUpTo(
  { id, cron }: Schedule,
  time: number,
  { now: at, policy }: Clock,
): ScheduleEntry {
  const { timeZone } = policy;
  const nextAt = cron === undefined ? undefined : nextCron(cron, time, timeZone);
  return nextAt === undefined
    ? { type: "unscheduled", at, id }
    : { type: "schedule-moved", at, id, nextAt, timeZone };
}

/** The entries that move each recurring schedule whose next occurrence has become wrong. */
export function followClock({ schedules }: Pick<State, "schedules">, clock: Clock): NewEntry[] {
  const { now, policy } = clock;
  return schedules.flatMap((schedule) => {
    const { cron, dueAt, timeZone, at, advanced } = schedule;
    if (cron === undefined) return [];
    if (wasClockAhead(advanced?.at ?? at, now)) return [skipUpTo(schedule, now, clock)];
    if (timeZone === policy.timeZone) return [];
    if (dueAt > now) return [skipUpTo(schedule, now, clock)];
    // A missed 08:00 is still owed. It comes late, unless 08:00 is still ahead in the new zone.
    const owedAt = timeZone ? fromWallClock(wallClock(dueAt, timeZone), policy.timeZone) : dueAt;
    return [skipUpTo(schedule, Math.min(now, owedAt - 1), clock)];
  });
}
