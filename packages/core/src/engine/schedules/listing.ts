// Which schedules people and the model are shown, and in what words.

import { escapeTags } from "../../prompt/markup.js";
import { clip, codeSpan } from "../../text/quote.js";
import { describeTime } from "../../time.js";
import { isInForce } from "../kernel/owners.js";
import type { ChatPolicy } from "../kernel/settings.js";
import { describeRecurrence } from "./in-words.js";
import type { Situation, State } from "./needs.js";
import { ownZone } from "./recurrence.js";
import type { NewSchedule, Schedule } from "./state.js";

const SHOWN_CHARS = 200;

/** The schedules that will come, soonest first. Only these are listed, and count towards the limit. */
export const schedulesOf = (
  { schedules }: Pick<State, "schedules">,
  policy: ChatPolicy,
): Schedule[] => schedules.filter((it) => isInForce(it, policy)).sort((a, b) => a.dueAt - b.dueAt);

/** `quote` marks what a person wrote, so that their text cannot pass for the rest of the line. */
function describe(
  schedule: NewSchedule,
  chatZone: string,
  recurrence: string | undefined,
  quote: (text: string) => string,
): string {
  const { id, kind, text, dueAt } = schedule;
  const zone = ownZone(schedule);
  const repeats = recurrence ? `, then ${recurrence}${zone ? ` in ${zone}` : ""}` : "";
  return `${id}: due ${describeTime(dueAt, zone ?? chatZone)}${repeats}: ${kind} ${quote(clip(text, SHOWN_CHARS))}`;
}

export const describeForPeople = (schedule: NewSchedule, { policy }: Situation): string =>
  describe(schedule, policy.timeZone, describeRecurrence(schedule), codeSpan);

/** The model gets a cron pattern as it is, so that it can change one field of it. */
export function describeForModel(schedule: NewSchedule, { policy }: Situation): string {
  const quote = (text: string): string => escapeTags(JSON.stringify(text));
  const recurrence = schedule.cron ? `by ${quote(schedule.cron)}` : describeRecurrence(schedule);
  return describe(schedule, policy.timeZone, recurrence, quote);
}

export const describeFired = (
  { id, dueAt }: Pick<Schedule, "id" | "dueAt">,
  { policy }: Situation,
): string => `${id}: it came on ${describeTime(dueAt, policy.timeZone)}. Do not set it again.`;
