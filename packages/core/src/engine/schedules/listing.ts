// Which schedules people and the model are shown, and in what words.

import { escapeTags } from "../../prompt/markup.js";
import { clip } from "../../text/quote.js";
import { describeTime } from "../../time.js";
import { isInForce } from "../kernel/owners.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Situation, State } from "./needs.js";
import type { NewSchedule, Schedule } from "./state.js";

const SHOWN_CHARS = 200;

/** The schedules that will come, soonest first. Only these are listed, and count towards the limit. */
export const schedulesOf = (
  { schedules }: Pick<State, "schedules">,
  policy: ChatPolicy,
): Schedule[] => schedules.filter((it) => isInForce(it, policy)).sort((a, b) => a.dueAt - b.dueAt);

/** `quote` marks what a person wrote, so that their text cannot pass for the rest of the line. */
export function describeSchedule(
  { id, kind, text, dueAt, cron }: NewSchedule,
  timeZone: string,
  quote: (text: string) => string,
): string {
  const repeats = cron === undefined ? "" : `, then by ${quote(cron)}`;
  return `${id}: due ${describeTime(dueAt, timeZone)}${repeats}: ${kind} ${quote(clip(text, SHOWN_CHARS))}`;
}

export const describeForModel = (schedule: NewSchedule, { policy }: Situation): string =>
  describeSchedule(schedule, policy.timeZone, (text) => escapeTags(JSON.stringify(text)));

export const describeFired = (
  { id, dueAt }: Pick<Schedule, "id" | "dueAt">,
  { policy }: Situation,
): string => `${id}: it came on ${describeTime(dueAt, policy.timeZone)}. Do not set it again.`;
