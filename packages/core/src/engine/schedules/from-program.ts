// What the operator's program starts with `post`, `prompt` or `sendTo`.

import { schedulesOf } from "./listing.js";
import type { NewEntry, Policy, State } from "./needs.js";
import type { Timing } from "./recurrence.js";
import type { Schedule } from "./state.js";

/** Whether the chat can take this schedule. One that the chat has already needs no more room. */
export function hasRoomFor(id: string, state: Pick<State, "schedules">, policy: Policy): boolean {
  const schedules = schedulesOf(state, policy);
  return schedules.length < policy.limits.schedules || schedules.some((it) => it.id === id);
}

/** The entry for a request of the program: a schedule if it has a timing, or else one for the queue. */
export function programEntry(
  {
    kind,
    ...content
  }: Pick<Schedule, "id" | "kind" | "text" | "files"> & { data?: string | undefined },
  timing: Timing | undefined,
  at: number,
): NewEntry {
  return timing
    ? { type: "scheduled", at, kind, ...content, ...timing, by: [] }
    : { type: kind, at, ...content };
}
