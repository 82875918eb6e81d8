// The time zone that a chat chooses with `/timezone`, which takes the place of that in its settings.

import { codeSpan } from "../../text/quote.js";
import { describeTime } from "../../time.js";
import { findZone, nearestZones } from "../../zone-names.js";
import type { CommandRow } from "../kernel/command.js";
import type { Folds } from "../kernel/feature.js";
import { type ChatPolicy, fill } from "../kernel/settings.js";
import type { Step } from "../kernel/step.js";
import { answer } from "../queue/answer.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";

export { entries } from "./entries.js";
export { notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const keeps = ({ timeZone }: State): (number | undefined)[] => [timeZone.seq];

export const fold: Folds<State, NewEntry> = {
  "time-zone-set": (_, { timeZone: name, seq }) => ({ timeZone: { name, seq } }),
};

/** A chat's settings, with the zone that the chat has chosen. */
export const withChosenZone = <Policy extends Pick<ChatPolicy, "timeZone">>(
  policy: Policy,
  { timeZone: { name } }: State,
): Policy => (name === undefined ? policy : { ...policy, timeZone: name });

const timeIn = (zone: string, { now, policy }: Situation): string =>
  fill(policy.notices.timeZone, { time: describeTime(now, zone) });

function show({ request: { command }, situation }: Call): string | undefined {
  const { argument } = command;
  if (!argument) return timeIn(situation.policy.timeZone, situation);
  if (argument.toLowerCase() === "default" || findZone(argument)) return undefined;
  const zones = nearestZones(argument).map((zone) => codeSpan(zone));
  return fill(situation.policy.notices.badTimeZone, { zones: zones.join(", ") });
}

function choose(call: Call): Step<NewEntry> {
  const { now: at, policy } = call.situation;
  const name = findZone(call.request.command.argument);
  const time = timeIn(name ?? policy.configuredTimeZone, call.situation);
  return answer(call, `${policy.notices.timeZoneSet}\n\n${time}`, {
    type: "time-zone-set",
    at,
    timeZone: name,
  });
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "timezone",
    description: "Show this chat's time zone, or change it",
    argument: "zone",
    pattern: /^\S+(\s+\S+){0,2}$/,
    show,
    allows: ({ request, situation }) => situation.address.chat === request.sender.id,
    perform: choose,
  },
];
