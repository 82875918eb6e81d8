import { type CommandRow, namedId } from "../kernel/command.js";
import { mayChange } from "../kernel/owners.js";
import { fill } from "../kernel/settings.js";
import type { Step } from "../kernel/step.js";
import { answer } from "../queue/answer.js";
import { describeForPeople, schedulesOf } from "./listing.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";
import type { Schedule } from "./state.js";

const namedSchedule = (call: Call): Schedule | undefined =>
  call.state.schedules.find(({ id }) => id === namedId(call));

function show(call: Call): string | undefined {
  const { request, state, situation } = call;
  const { notices } = situation.policy;
  if (request.command.argument) {
    const schedule = namedSchedule(call);
    if (!schedule) return notices.unknownId;
    return schedule.inSettings ? notices.inConfig : undefined;
  }
  const lines = schedulesOf(state, situation.policy).map(
    (it) => `- ${describeForPeople(it, situation)}`,
  );
  if (lines.length === 0) return notices.noSchedules;
  return fill(notices.schedules, { schedules: lines.join("\n") });
}

function mayCancel(call: Call): boolean {
  const owners = namedSchedule(call)?.by ?? [];
  return mayChange([call.request.sender], owners, call.state, call.situation.policy);
}

function cancel(call: Call): Step<NewEntry> {
  const { now: at, policy } = call.situation;
  return answer(call, policy.notices.cancelled, { type: "unscheduled", at, id: namedId(call) });
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "schedules",
    description: "List the reminders and recurring tasks, or cancel one",
    argument: "id",
    pattern: /^((cancel|delete|remove)\s+)?\S+$/i,
    show,
    allows: mayCancel,
    perform: cancel,
    urgent: true,
  },
];
