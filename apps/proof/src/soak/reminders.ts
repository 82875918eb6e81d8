// Schedules that the model sets in passing. A reminder can arrive at any moment, so reminders are
// counted apart from answers.

import type { Evidence, Violation } from "./count.js";
import type { Conversation } from "./stage.js";

const REMINDER = /^Reminder (\d+) is due\./;
export const reminder = (number: number): string => `Reminder ${number} is due.`;
export const isReminder = (text: string): boolean => REMINDER.test(text);

/** The `schedule` tool's input for a message. A rerun gives the same time, unless it has passed. */
export function reminderCall(
  { reminders, people }: Conversation,
  number: number,
  inMs: number,
): { at: string; post: string; for: string | undefined } {
  const known = reminders.get(number) ?? { isConfirmed: false };
  known.at ??= new Date(Date.now() + inMs).toISOString();
  reminders.set(number, known);
  return { at: known.at, post: reminder(number), for: people[number % people.length]?.id };
}

/** Each confirmed reminder must be shown once, unless the journal records that its send was in doubt. */
export function countReminders(
  reminders: Conversation["reminders"],
  { platform, posts, parts }: Evidence,
): { shown: number; late: number; violations: Violation[] } {
  const violations: Violation[] = [];
  const count = { shown: 0, late: 0, violations };
  for (const [number, { isConfirmed }] of reminders) {
    const isThisReminder = ({ text }: { text: string }): boolean =>
      text.startsWith(reminder(number));
    const copies = posts.filter(isThisReminder);
    const [part, again] = parts.filter(isThisReminder);
    const most = 1 + (platform === "telegram" ? (part?.resends ?? 0) : 0);
    if (again || copies.length > most)
      violations.push({ kind: "duplicate", text: `reminder ${number}` });
    if (isConfirmed && copies.length === 0 && !part?.unconfirmed)
      violations.push({ kind: "lost", text: `reminder ${number}` });
    if (copies[0]) count.shown++;
    if (copies[0] && copies[0].text !== reminder(number)) count.late++;
  }
  return count;
}
