// Keeps the journal's schedules right when the settings, the time zone or the clock have changed.

import { countsDays } from "../../interval.js";
import { fromWallClock, wallClock, wasClockAhead } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import type { ScheduleEntry } from "./entries.js";
import type { NewEntry, Policy, State } from "./needs.js";
import { nextOccurrence, ownZone, repeats, zoneOf } from "./recurrence.js";
import type { Schedule } from "./state.js";
import { timingIn } from "./timing.js";

type Clock = Moment<Pick<Policy, "timeZone">>;

/** The entries that make the journal's schedules agree with the chat's `schedule` setting. */
export function followSettings(state: State, { now: at, policy }: Moment<Policy>): NewEntry[] {
  const unwanted = new Set(state.schedules.filter(({ inSettings }) => inSettings));
  const added = policy.schedule.flatMap(({ post, prompt, ...when }, index): NewEntry[] => {
    const wanted = {
      kind: post ? "post" : "prompt",
      text: post ?? prompt ?? "",
      everySetting: when.every && `${when.every} from ${when.at ?? "now"}`,
    } as const;
    const known = [...unwanted].find(
      (it) =>
        it.cron?.trim() === when.cron?.trim() &&
        it.everySetting === wanted.everySetting &&
        it.kind === wanted.kind &&
        it.text === wanted.text &&
        ownZone(it) === when.timeZone,
    );
    if (known && unwanted.delete(known)) return [];
    const timing = timingIn(when.timeZone ?? policy.timeZone, when, at);
    if (typeof timing === "string") return [];
    const id = `c${state.seq}-${index}`;
    return [{ type: "scheduled", at, id, ...wanted, ...timing, by: [], inSettings: true }];
  });
  return [...[...unwanted].map(({ id }): NewEntry => ({ type: "unscheduled", at, id })), ...added];
}

/** The entry that makes a schedule go on after `time`. No occurrence up to then is posted. */
export function skipUpTo(
  schedule: Schedule,
  time: number,
  { now: at, policy }: Clock,
): ScheduleEntry {
  const { id } = schedule;
  const timeZone = zoneOf(schedule, policy.timeZone);
  const nextAt = nextOccurrence(schedule, time, timeZone);
  return nextAt === undefined
    ? { type: "unscheduled", at, id }
    : { type: "schedule-moved", at, id, nextAt, timeZone };
}

/** The entries that move each recurring schedule whose next occurrence has become wrong. */
export function followClock({ schedules }: Pick<State, "schedules">, clock: Clock): NewEntry[] {
  const { now, policy } = clock;
  return schedules.flatMap((schedule) => {
    const { every, dueAt, timeZone, at, advanced } = schedule;
    if (!repeats(schedule)) return [];
    if (wasClockAhead(advanced?.at ?? at, now)) return [skipUpTo(schedule, now, clock)];
    if (timeZone === zoneOf(schedule, policy.timeZone) || (every && !countsDays(every))) return [];
    const owedAt = timeZone ? fromWallClock(wallClock(dueAt, timeZone), policy.timeZone) : dueAt;
    // The next occurrence of an interval may be weeks from the last, so a trip neither skips nor repeats one.
    if (every) return [skipUpTo(schedule, owedAt - 1, clock)];
    // A missed 08:00 is still owed. It comes late, unless 08:00 is still ahead in the new zone.
    return [skipUpTo(schedule, dueAt > now ? now : Math.min(now, owedAt - 1), clock)];
  });
}
