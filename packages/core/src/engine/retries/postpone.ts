// A scheduled prompt that cannot run now goes back among the schedules. There it holds nobody up, it
// can be listed and cancelled, and it stands for all the occurrences that a repeating schedule misses.

import type { ScheduleEntry } from "../schedules/entries.js";
import { repeats } from "../schedules/recurrence.js";
import type { Schedule } from "../schedules/state.js";
import { openTurn } from "../turn/state.js";
import type { State } from "./needs.js";

type Postponement = NonNullable<Schedule["postponed"]>;

/** The entry that puts a fired schedule back, unless the schedule has been cancelled since. */
export function postponePrompt(
  { retries, schedules }: State,
  id: string | undefined,
  postponement: Postponement,
  at: number,
): ScheduleEntry[] {
  const fired = retries.fired.find((it) => it.id === id);
  const current = fired && repeats(fired) ? schedules.find((it) => it.id === id) : fired;
  if (!fired || !current) return [];
  const { seq: _seq, advanced: _advanced, ...schedule } = current;
  const postponed = { ...fired.postponed, ...postponement };
  return [{ ...schedule, type: "scheduled", at, dueAt: fired.dueAt, postponed }];
}

/**
 * Puts the open turn's schedule back, if the turn has said and done nothing that would then happen
 * twice. A prompt that a cap cuts off twice may cost more than the cap, and would use up every day's.
 */
export function postponeTurn(
  state: State,
  postponement: Postponement,
  at: number,
): ScheduleEntry[] {
  const { cause, sends, requests } = openTurn(state);
  const { fired, hasActed } = state.retries;
  const { postponed } = fired.find(({ id }) => id === cause?.schedule) ?? {};
  if (hasActed || sends.length > 0 || requests.length === 0) return [];
  if (postponement.wasCutOff && postponed?.wasCutOff) return [];
  return postponePrompt(state, cause?.schedule, postponement, at);
}
