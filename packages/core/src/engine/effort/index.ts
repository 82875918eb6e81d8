// How hard the model thinks in this conversation. An agent forgets the level with its process, so
// the journal keeps it, and every run is told.

import * as z from "zod";
import { confirmSetting } from "../commands/confirm.js";
import type { CommandSettings } from "../commands/settings.js";
import { type CommandCall, type CommandRow, namedId } from "../kernel/command.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import type { Moment } from "../kernel/environment.js";
import type { Folds } from "../kernel/feature.js";
import { fill, type NoticesOf } from "../kernel/settings.js";
import { answer } from "../queue/answer.js";
import type { Turn } from "../turn/state.js";
import type { ChosenEffort } from "./state.js";

export { initial, stateSchema } from "./state.js";

export const entries = [entry("effort-set", { level: z.string().optional() }, NO_WORDS)];
type EffortEntry = EntriesOf<typeof entries>;

export const notices = {
  effort: "Effort: `{effort}`",
  badEffort: "That is not a level that I know. Try {levels}.",
  noEffort: "The agent of this chat has no levels of effort.",
};

interface State {
  effort: ChosenEffort;
  turn: Turn | undefined;
}

interface Situation extends Moment<CommandSettings & NoticesOf<typeof notices>> {
  /** The levels that the runner has. */
  efforts: readonly string[];
}

type Call = CommandCall<State, Situation>;

export const keeps = ({ effort }: State): (number | undefined)[] => [effort.seq];

export const fold: Folds<State, EffortEntry> = {
  "effort-set": (_, { level, seq }) => ({ effort: { level, seq } }),
};

const effortNotice = ({ situation }: Call, effort = "default"): string =>
  fill(situation.policy.notices.effort, { effort });

function show(call: Call): string | undefined {
  const { efforts, policy } = call.situation;
  if (efforts.length === 0) return policy.notices.noEffort;
  if (namedId(call) === "") return effortNotice(call, call.state.effort.level);
  const levels = [...efforts, "default"];
  if (levels.includes(namedId(call))) return undefined;
  return fill(policy.notices.badEffort, { levels: levels.join(", ") });
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "effort",
    description: "Show how hard the model thinks, or change it",
    argument: "level",
    show,
    perform(call) {
      const level = call.situation.efforts.find((it) => it === namedId(call));
      const set = { type: "effort-set", at: call.situation.now, level } as const;
      return answer<EffortEntry>(call, confirmSetting(call, effortNotice(call, level)), set);
    },
    appliesHere: ({ situation }) => situation.efforts.length > 0,
    passesTurn: true,
  },
];
