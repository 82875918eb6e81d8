// Posts and prompts that fall due later. An idle one is only the time at which the store wakes us.

import { nextCron } from "../../cron.js";
import { codeSpan } from "../../text/quote.js";
import { describeTime, MINUTE } from "../../time.js";
import { answer, type CommandCall, type CommandRow, namedId } from "../command.js";
import { type Formats, type Logs, line } from "../feature.js";
import type { NewEntry, State } from "../machine.js";
import { type Notice, wordNotice } from "../notices.js";
import { postReplies } from "../outbox/replies.js";
import { mayChange, mayTalk } from "../rights.js";
import { type Moment, record, type Situation, type Step, wait } from "../step.js";
import type { ToolRow } from "../tool.js";
import type { Schedule } from "./state.js";
import { describeSchedule } from "./timing.js";
import { describeFired, describeForModel, scheduleTool } from "./tool.js";

export { entries, fold, initial, keeps, stateSchema } from "./state.js";

export const formats: Formats = {
  scheduled: 2,
  unscheduled: 2,
  "schedule-fired": 2,
  "settings-changed": 2,
};

export const log: Logs = {
  scheduled: ({ id, dueAt }) => line("info", `schedule ${id} was set`, { id, dueAt }),
  unscheduled: ({ id }) => line("info", `schedule ${id} was cancelled`, { id }),
  "schedule-fired": ({ id }) => line("info", `schedule ${id} fell due`, { id }),
};

export const notices = {
  late: "This comes late: it was due on {time}.",
  schedules: "{schedules}\n\nTo cancel one, send `/schedules cancel ID`.",
  noSchedules: "Nothing is scheduled here.",
  cancelled: "Cancelled.",
  unknownId: "Nothing here has that id.",
};

export const tools: readonly ToolRow[] = [scheduleTool];

const named = (call: CommandCall): Schedule | undefined =>
  call.state.schedules.find(({ id }) => id === namedId(call));

function show(call: CommandCall): Notice | undefined {
  const { request, state, situation } = call;
  if (request.command.argument) {
    const schedule = named(call);
    if (!schedule) return { name: "unknownId" };
    return schedule.inSettings ? { name: "inConfig" } : undefined;
  }
  if (state.schedules.length === 0) return { name: "noSchedules" };
  const lines = state.schedules
    .toSorted((a, b) => a.dueAt - b.dueAt)
    .map((it) => `- ${describeSchedule(it, situation.policy.timeZone, codeSpan)}`);
  return { name: "schedules", values: { schedules: lines.join("\n") } };
}

export const commands: readonly CommandRow[] = [
  {
    name: "schedules",
    description: "List the reminders and recurring tasks, or cancel one",
    argument: "id",
    pattern: /^((cancel|delete|remove)\s+)?\S+$/i,
    show,
    allows: (call) =>
      mayChange([call.request.sender], named(call)?.by ?? [], call.state, call.situation.policy),
    perform: (call) =>
      answer(
        call,
        { name: "cancelled" },
        { type: "unscheduled", at: call.situation.now, id: namedId(call) },
      ),
    urgent: true,
  },
];

/** The entries that make the journal's schedules agree with the chat's settings. */
export function followSettings(state: State, { now: at, policy }: Moment): NewEntry[] {
  const stale = new Set(state.schedules.filter(({ inSettings }) => inSettings));
  const added = policy.schedule.flatMap(({ cron, post, prompt }, index): NewEntry[] => {
    const wanted = { kind: post ? "post" : "prompt", text: post ?? prompt ?? "", cron } as const;
    const known = [...stale].find(
      (it) => it.cron === cron && it.kind === wanted.kind && it.text === wanted.text,
    );
    if (known && stale.delete(known)) return [];
    const dueAt = nextCron(cron, at, policy.timeZone);
    const id = `c${state.seq}-${index}`;
    return dueAt ? [{ type: "scheduled", at, id, ...wanted, dueAt, by: [], inSettings: true }] : [];
  });
  return [...[...stale].map(({ id }): NewEntry => ({ type: "unscheduled", at, id })), ...added];
}

function occurrence(schedule: Schedule, state: State, situation: Situation): NewEntry[] {
  const { id, kind, text, files, dueAt, by } = schedule;
  const { now: at, upSince, policy } = situation;
  const time = describeTime(dueAt, policy.timeZone);
  const isLate = dueAt < upSince || at - dueAt > MINUTE;
  const key = `${id}@${dueAt}`;
  if (kind === "post") {
    // While the platform is away, occurrences must not pile up behind the one that waits.
    const isWaiting = state.outbox.replies.some((it) => it.key.startsWith(`${id}@`));
    if (isWaiting || !by.every((it) => mayTalk(it, policy))) return [];
    const late = isLate ? `\n\n${wordNotice({ name: "late", values: { time } }, policy)}` : "";
    return postReplies(key, { text: `${text}${late}`, files }, at);
  }
  if (state.queue.requests.some((it) => it.type === "prompt" && it.cause?.schedule === id))
    return [];
  const late = isLate ? `\n\n(This comes late: it was due on ${time}. Say so if you answer.)` : "";
  return [{ type: "prompt", at, id: key, text: `${text}${late}`, cause: { by, schedule: id } }];
}

export function next(state: State, situation: Situation): Step {
  const { now: at, policy, draining } = situation;
  const changes = followSettings(state, situation);
  if (changes.length > 0) return record(...changes);
  if (state.schedules.length === 0) return wait();
  const first = state.schedules.reduce((a, b) => (b.dueAt < a.dueAt ? b : a));
  if (first.dueAt > at || draining) return wait(first.dueAt);
  // Counting on from now makes one occurrence of all that were missed.
  const nextAt = first.cron === undefined ? undefined : nextCron(first.cron, at, policy.timeZone);
  return record(
    { type: "schedule-fired", at, id: first.id, nextAt },
    ...occurrence(first, state, situation),
  );
}

/** A model that is run again may word the same reminder otherwise, and so set it twice. */
export function notes({ turn, schedules }: State, situation: Situation): string[] {
  const waiting = schedules
    .filter((it) => it.turn === turn?.id)
    .map((it) => describeForModel(it, situation));
  const set = [...waiting, ...(turn?.fired ?? []).map((it) => describeFired(it, situation))];
  return set.length > 0 ? [`You have scheduled this in this turn already:\n${set.join("\n")}`] : [];
}
