import { CHAT_COMMANDS } from "../chat/commands.js";
import type { Notice } from "../delivery/notices.js";
import { answerRequest, turnNotice } from "../delivery/replies.js";
import type { RequestOf, State } from "../journal/state.js";
import type { Policy } from "../policy.js";
import { endSession } from "../session/expiry.js";
import { formatDuration } from "../time.js";
import { refuseFlood } from "./flood.js";
import { chosenModel } from "./start-run.js";
import { record, type Situation, type Step, wait } from "./step.js";

type CommandRequest = RequestOf<"command">;

const MODEL_NAME = /^[a-z0-9][\w.:/@[\]-]{0,99}$/i;

const isAdmin = (sender: string, { admins }: Policy): boolean =>
  admins.length === 0 || admins.includes(sender);

const stopsAnother = (sender: string, { turn }: State): boolean =>
  turn !== undefined && (turn.senders.length !== 1 || turn.senders[0] !== sender);

const modelOf = (state: State, { policy, defaultModel }: Situation): string =>
  chosenModel(state, policy) ?? defaultModel ?? "default";

/** Answers to commands share the platform's rate limit with real answers, so few may wait. */
const MOST_WAITING_NOTICES = 5;

function status(state: State, situation: Situation): Notice {
  const { startedAt, usage } = state.session;
  const { contextTokens = 0, contextWindow, costUsd = 0 } = usage;
  const share = contextWindow
    ? ` (${Math.round((100 * contextTokens) / contextWindow)}% of ${contextWindow})`
    : "";
  const values = {
    model:
      chosenModel(state, situation.policy) ?? situation.defaultModel ?? usage.model ?? "default",
    age: startedAt === undefined ? "not started" : formatDuration(situation.now - startedAt),
    context: `${contextTokens} tokens${share}`,
    cost: `$${costUsd.toFixed(4)}`,
  };
  return { name: "status", values };
}

/** The answer to a command that changes nothing, and so need not wait its turn. */
function readOnlyAnswer(
  { command, sender }: CommandRequest,
  state: State,
  situation: Situation,
): Notice | undefined {
  if (command.name === "status") return status(state, situation);
  if (command.name === "help") {
    const commands = CHAT_COMMANDS.map(({ name, description }) => `/${name}: ${description}`).join(
      "\n",
    );
    return { name: "help", values: { commands } };
  }
  if (command.name === "model" && command.argument === "") {
    return { name: "model", values: { model: modelOf(state, situation) } };
  }
  const stopsOwnTurn = command.name === "stop" && !stopsAnother(sender, state);
  return stopsOwnTurn || isAdmin(sender, situation.policy) ? undefined : { name: "adminsOnly" };
}

/** `/stop` ends the open turn. One that was sent before its turn began waits for that turn. */
function stop(request: CommandRequest, state: State, situation: Situation): Step | undefined {
  const { turn, queue } = state;
  if (!turn) {
    const turnIsComing = queue.some(({ seq, type }) => seq < request.seq && type === "message");
    return turnIsComing
      ? undefined
      : record(...answerRequest(request, "stop", { name: "nothingToStop" }, situation));
  }
  if (situation.run !== "none")
    return situation.run === "running" ? { action: "stop-run" } : undefined;
  const at = situation.now;
  return record(
    { type: "handled", at, requests: [request.seq], reason: "stop" },
    turnNotice(turn, { name: "stopped" }, situation),
    { type: "turn-ended", at, reason: "stopped" },
  );
}

/** The commands that pass the queue. */
export function nextUrgentCommand(state: State, situation: Situation): Step {
  for (const request of state.queue) {
    if (request.type !== "command") continue;
    const answer = readOnlyAnswer(request, state, situation);
    // Whoever has typed too much may still stop a turn.
    const stopsTurn = request.command.name === "stop" && !answer && state.turn !== undefined;
    const isCrowded =
      answer !== undefined &&
      state.outbox.filter((reply) => reply.turn === undefined).length >= MOST_WAITING_NOTICES;
    if (isCrowded || (!stopsTurn && situation.isFlooding("commands", request.sender))) {
      return refuseFlood(state, [request], situation);
    }
    if (answer) return record(...answerRequest(request, request.command.name, answer, situation));
    const step = request.command.name === "stop" ? stop(request, state, situation) : undefined;
    if (step) return step;
  }
  return wait();
}

export function resetSession(
  request: CommandRequest,
  reason: "new" | "reset",
  state: State,
  situation: Situation,
): Step {
  return record(
    endSession(state, reason, situation),
    ...answerRequest(request, reason, { name: "newSession" }, situation),
  );
}

export function setModel(request: CommandRequest, situation: Situation): Step {
  const { argument } = request.command;
  const { models } = situation.policy;
  const model = argument.toLowerCase() === "default" ? undefined : argument;
  if (model !== undefined && !(models?.includes(model) ?? MODEL_NAME.test(model))) {
    const values = { models: [...(models ?? ["sonnet", "opus", "haiku"]), "default"].join(", ") };
    return record(...answerRequest(request, "model", { name: "badModel", values }, situation));
  }
  const values = { model: model ?? situation.defaultModel ?? "default" };
  return record(
    { type: "model-set", at: situation.now, model },
    ...answerRequest(request, "model", { name: "model", values }, situation),
  );
}
