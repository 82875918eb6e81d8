// Posts and prompts that fall due later. An idle one is only the time at which the store wakes us.

import { nextCron } from "../../cron.js";
import { codeSpan } from "../../text/quote.js";
import { describeTime, MINUTE } from "../../time.js";
import { type CommandRow, namedId } from "../kernel/command.js";
import type { Moment } from "../kernel/environment.js";
import { mayChange, mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { ToolRow } from "../kernel/tool.js";
import { postReplies } from "../outbox/replies.js";
import { answer } from "../queue/answer.js";
import type { Call, NewEntry, Policy, Situation, State } from "./needs.js";
import type { Schedule } from "./state.js";
import { describeSchedule } from "./timing.js";
import { describeFired, describeForModel, scheduleTool } from "./tool.js";

export { entries, log } from "./entries.js";
export { fold, keeps } from "./fold.js";
export { limits, notices, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const tools: readonly ToolRow<State, Situation>[] = [scheduleTool];

const named = (call: Call): Schedule | undefined =>
  call.state.schedules.find(({ id }) => id === namedId(call));

function show(call: Call): string | undefined {
  const { request, state, situation } = call;
  const { notices } = situation.policy;
  if (request.command.argument) {
    const schedule = named(call);
    if (!schedule) return notices.unknownId;
    return schedule.inSettings ? notices.inConfig : undefined;
  }
  if (state.schedules.length === 0) return notices.noSchedules;
  const lines = state.schedules
    .toSorted((a, b) => a.dueAt - b.dueAt)
    .map((it) => `- ${describeSchedule(it, situation.policy.timeZone, codeSpan)}`);
  return fill(notices.schedules, { schedules: lines.join("\n") });
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "schedules",
    description: "List the reminders and recurring tasks, or cancel one",
    argument: "id",
    pattern: /^((cancel|delete|remove)\s+)?\S+$/i,
    show,
    allows: (call) =>
      mayChange([call.request.sender], named(call)?.by ?? [], call.state, call.situation.policy),
    perform: (call): Step<NewEntry> =>
      answer(call, call.situation.policy.notices.cancelled, {
        type: "unscheduled",
        at: call.situation.now,
        id: namedId(call),
      }),
    urgent: true,
  },
];

/** The entries that make the journal's schedules agree with the chat's settings. */
export function followSettings(state: State, { now: at, policy }: Moment<Policy>): NewEntry[] {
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
    const late = isLate ? `\n\n${fill(policy.notices.late, { time })}` : "";
    return postReplies(key, { text: `${text}${late}`, files }, at);
  }
  if (state.queue.requests.some((it) => it.type === "prompt" && it.cause?.schedule === id))
    return [];
  const late = isLate ? `\n\n(This comes late: it was due on ${time}. Say so if you answer.)` : "";
  return [{ type: "prompt", at, id: key, text: `${text}${late}`, cause: { by, schedule: id } }];
}

export function next(state: State, situation: Situation): Step<NewEntry> {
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
