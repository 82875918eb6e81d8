// Chat commands. Each is a row, and any feature can add its own.

import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { answer, type CommandCall, type CommandRow } from "../command.js";
import { entry, type Folds, type Formats, type Logs, line } from "../feature.js";
import { refuseFlood } from "../flood/index.js";
import type { State } from "../machine.js";
import { blockage, giveUp } from "../outbox/outcome.js";
import { commandSchema, enqueue, nextRequest } from "../queue/requests.js";
import { isAdmin, mayTalk } from "../rights.js";
import { record, type Situation, type Step, wait } from "../step.js";

export { commands } from "./rows.js";

export const entries = [
  entry("command", { id: z.string(), sender: senderSchema, command: commandSchema }),
  entry("model-set", { model: z.string().optional() }),
];

/** A reader of format 1 knows no others. */
const FIRST_COMMANDS = ["new", "reset", "stop", "status", "model", "compact", "help"];

export const formats: Formats = {
  command: ({ sender, command }) =>
    sender.roles || !FIRST_COMMANDS.includes(command.name) ? 2 : 1,
};

export const log: Logs = {
  command: ({ command: { name }, sender }) =>
    line("info", `command: /${name}`, { command: name, sender: sender.id }),
};

export const stateSchema = z.object({ model: z.string().optional(), seq: z.number().optional() });
export const initial = (): State["commands"] => ({});
export const keeps = ({ commands }: State): (number | undefined)[] => [commands.seq];

export const notices = {
  newSession: "Started a new session.",
  stopped: "Stopped.",
  nothingToStop: "There is nothing to stop.",
  model: "Model: `{model}`",
  badModel: "That is not a model that I can use. Try {models}.",
  adminsOnly: "Only an admin can do that.",
  status: "Model: `{model}`\nSession age: {age}\nContext: {context}\nCost: {cost}",
  help: "{commands}",
};

export const fold: Folds = {
  command(state, entry) {
    const { type, id, sender, command } = entry;
    return enqueue(state, entry, { type, id, sender, command });
  },
  "model-set": (_, { model, seq }) => ({ commands: { model, seq } }),
};

/** Answers to commands share the platform's rate limit with real answers, so few may wait. */
const MOST_WAITING_NOTICES = 5;

/** With no admins, whoever may talk to the bot may also do what grants no rights. */
function isAllowed(row: CommandRow, call: CommandCall): boolean {
  const { sender } = call.request;
  const { policy } = call.situation;
  if (isAdmin(sender, policy)) return true;
  if (row.grantsRights || !mayTalk(sender, policy)) return false;
  return policy.admins.length === 0 || row.allows?.(call) === true;
}

function take(call: CommandCall): Step | undefined {
  const { request, state, situation } = call;
  const row = situation.commands.find(({ name }) => name === request.command.name);
  const shown =
    row?.show?.(call) ??
    (row && isAllowed(row, call) ? undefined : { name: "adminsOnly" as const });

  const waiting = state.outbox.replies.filter(({ turn }) => turn === undefined);
  // Urgent commands such as `/stop` pass the flood limit while a turn is open.
  const isExempt = !shown && row?.urgent && state.turn;
  const isFlood =
    (shown && waiting.length >= MOST_WAITING_NOTICES) ||
    (!isExempt && situation.flood.isOver("commands", request.sender.id, situation));
  if (isFlood) return refuseFlood(state, [request], situation);

  if (shown) return answer(call, shown);
  const isDue = row?.urgent || request === nextRequest(state, situation);
  // A `/stop` that ends a turn gives up its stuck reply first, since it is then gone from the queue.
  if (row?.unblocks && blockage(state) === "stuck" && (state.turn || !row.urgent))
    return record(...giveUp(state, `/${row.name}`, situation));
  return isDue ? row?.perform?.(call) : undefined;
}

export function next(state: State, situation: Situation): Step {
  for (const request of state.queue.requests) {
    const step = request.type === "command" && take({ request, state, situation });
    if (step) return step;
  }
  return wait();
}
