// People take over a conversation, because the model asked them to or with `/mute`. Until `/unmute`,
// messages start no turn and stay as context. Commands, schedules and the operator's own posts and
// prompts go on.

import type { CommandRow } from "../kernel/command.js";
import type { Folds } from "../kernel/feature.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { ToolRow } from "../kernel/tool.js";
import { answer, handled } from "../queue/answer.js";
import type { Request } from "../queue/state.js";
import { endTurn } from "../turn/end-turn.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";
import { isMuted } from "./state.js";
import { handoverTool } from "./tool.js";

export { entries, log } from "./entries.js";
export { notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const tools: readonly ToolRow<State, Situation>[] = [handoverTool];

export const keeps = ({ handover }: State): (number | undefined)[] => [handover.mutedBy];

export const fold: Folds<State, NewEntry> = {
  "handed-over": ({ handover, turn }) => ({ handover: { ...handover, turn: turn?.id } }),
  muted: ({ handover }, { seq, at }) => ({ handover: { ...handover, mutedBy: seq, mutedAt: at } }),
  unmuted: ({ handover }) => ({ handover: { ...handover, mutedBy: undefined } }),
};

function change(call: Call, type: "muted" | "unmuted"): Step<NewEntry> {
  const { policy, now: at } = call.situation;
  // "/mute 1h" asks for an end that would not come, and "/mute @bob" is for a moderation bot.
  if (call.request.command.argument) return answer(call, policy.notices.muteAlone);
  return answer<NewEntry>(call, policy.notices[type], { type, at });
}

const forStaff: Omit<CommandRow<State, Situation>, "name" | "description"> = {
  delegates: ({ situation }) => situation.policy.handover ?? [],
  pattern: /\S/,
  urgent: true,
};

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    ...forStaff,
    name: "mute",
    description: "Stay quiet in this thread or chat",
    perform: (call) => change(call, "muted"),
  },
  {
    ...forStaff,
    name: "unmute",
    description: "Answer here again, after /mute or a handover",
    perform: (call) => change(call, "unmuted"),
  },
];

/** The waiting messages that came while muted. One that follows a waiting `/unmute` may yet be answered. */
function mutedMessages({ queue }: State): Request[] {
  const unmute = queue.requests.find(
    (it) => it.type === "command" && it.command.name === "unmute" && !it.command.argument,
  );
  return queue.requests.filter((it) => it.type === "message" && it.seq < (unmute?.seq ?? Infinity));
}

export function next(state: State, { now, run, policy }: Situation): Step<NewEntry> {
  if (!isMuted(state)) return wait();
  const messages = mutedMessages(state);
  if (messages.length > 0) return record(handled(messages, "muted", now));

  // An answer that is still being written would talk over whoever has just taken over.
  const { turn, phase } = state;
  const isAnswering = turn?.piece !== undefined && phase !== "answered";
  if (!isAnswering) return wait();
  if (run !== "none") return run === "running" ? { action: "stop-run" } : wait();
  // A preview must not stay behind as half an answer.
  const notice = turn.previewed ? policy.notices.stopped : undefined;
  return record(...endTurn(state, { reason: "muted", notice }, now));
}
