// Takes chat commands off the queue. Each command is a `CommandRow`, and any feature can add rows.

import { pointToDesk } from "../desk/index.js";
import { refuseFlood } from "../flood/index.js";
import type { AnyEntry } from "../kernel/entry.js";
import type { Folds } from "../kernel/feature.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { blockage, giveUp } from "../outbox/outcome.js";
import { pointCommand } from "../questions/pointer.js";
import { answer } from "../queue/answer.js";
import { enqueue, nextRequest } from "../queue/requests.js";
import type { RequestOf } from "../queue/state.js";
import { isAllowed } from "./help.js";
import type { NewEntry, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { commands } from "./rows.js";
export { notices, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const keeps = ({ commands }: State): (number | undefined)[] => [commands.seq];

export const fold: Folds<State, NewEntry> = {
  command(state, entry) {
    const { type, id, sender, command } = entry;
    return enqueue(state, entry, { type, id, sender, command });
  },
  "model-set": (_, { model, agent, seq }) => ({ commands: { model, agent, seq } }),
};

/** Answers to commands share the platform's rate limit with real answers, so few may wait. */
const MOST_WAITING_NOTICES = 5;

/** The step that answers or performs a command, or nothing while the command has to wait. */
function take(
  request: RequestOf<"command">,
  state: State,
  situation: Situation,
): Step<AnyEntry> | undefined {
  const call = { request, state, situation };
  const row = situation.commands.find(({ name }) => name === request.command.name);
  const shown =
    row?.show?.(call) ??
    (row && isAllowed(row, call) ? undefined : situation.policy.notices.adminsOnly);

  const waiting = state.outbox.replies.filter(({ turn }) => turn === undefined);
  // Urgent commands such as `/stop` pass the flood limit while a turn is open.
  const isExempt = !shown && row?.urgent && state.turn;
  const isFlood =
    (shown && waiting.length >= MOST_WAITING_NOTICES) ||
    (!isExempt && situation.flood.isOver("commands", request.sender.id, situation));
  if (isFlood) return refuseFlood(state, [request], situation);

  if (shown) return answer(call, shown);
  const isDue =
    row?.urgent ||
    (row?.passesTurn && (state.turn || state.desk)) ||
    request === nextRequest(state, situation);
  // The stuck reply is given up first, because the command leaves the queue when it is performed.
  // With no turn open, `/stop` does this by itself.
  if (row?.unblocks && blockage(state) === "stuck" && (state.turn || !row.urgent))
    return record(...giveUp(state, `/${row.name}`, situation));
  if (isDue) return row?.perform?.(call);
  const { name } = request.command;
  const notice = fill(situation.policy.notices.commandWaits, { command: name });
  const pointer = [
    ...pointCommand(state, name, notice, situation.now),
    ...pointToDesk(state, name, situation),
  ];
  return pointer.length > 0 ? record<AnyEntry>(...pointer) : undefined;
}

export function next(state: State, situation: Situation): Step<AnyEntry> {
  for (const request of state.queue.requests) {
    const step = request.type === "command" && take(request, state, situation);
    if (step) return step;
  }
  return wait();
}
