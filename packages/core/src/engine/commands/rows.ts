import { formatDuration } from "../../time.js";
import { answer, type CommandCall, type CommandRow } from "../command.js";
import type { Notice } from "../notices.js";
import { blockage, giveUp } from "../outbox/outcome.js";
import { handled } from "../queue/requests.js";
import { endSession } from "../session/expiry.js";
import { record, type Step } from "../step.js";
import { endTurn } from "../turn/end-turn.js";
import { startTurn } from "../turn/next.js";
import { chosenModel } from "../turn/setup.js";

const reset = (call: CommandCall, reason: "new" | "reset"): Step =>
  answer(call, { name: "newSession" }, endSession(call.state, reason, call.situation));

const inOwnChat = ({ request, situation }: CommandCall): boolean =>
  situation.address.chat === request.sender.id;

/** Ends the open turn. A `/stop` that was sent before its turn began waits for that turn. */
function stop(call: CommandCall): Step | undefined {
  const { request, state, situation } = call;
  const outbox = blockage(state);
  if (!state.turn) {
    if (outbox === "stuck")
      return answer(call, { name: "stopped" }, ...giveUp(state, "/stop", situation));
    if (outbox === "failing") return undefined;
    const isEarly = state.queue.requests.some(
      (it) => it.seq < request.seq && it.type === "message",
    );
    return isEarly ? undefined : answer(call, { name: "nothingToStop" });
  }
  if (situation.run !== "none")
    return situation.run === "running" ? { action: "stop-run" } : undefined;
  return record(
    handled([request], { command: "stop" }, situation.now),
    ...endTurn(state, { reason: "stopped", notice: { name: "stopped" } }, situation),
  );
}

const modelOf = ({ state, situation }: CommandCall): string | undefined =>
  chosenModel(state, situation.policy) ?? situation.policy.model ?? situation.defaultModel;

function status(call: CommandCall): Notice {
  const { startedAt, usage } = call.state.session;
  const { contextTokens = 0, contextWindow, costUsd = 0 } = usage;
  const share = contextWindow
    ? ` (${Math.round((100 * contextTokens) / contextWindow)}% of ${contextWindow})`
    : "";
  const values = {
    model: modelOf(call) ?? usage.model ?? "default",
    age: startedAt === undefined ? "not started" : formatDuration(call.situation.now - startedAt),
    context: `${contextTokens} tokens${share}`,
    cost: `$${costUsd.toFixed(4)}`,
  };
  return { name: "status", values };
}

const MODEL_NAME = /^[a-z0-9][\w.:/@[\]-]{0,99}$/i;

const modelNotice = (model = "default"): Notice => ({ name: "model", values: { model } });

function setModel(call: CommandCall): Step {
  const { argument } = call.request.command;
  const { now: at, policy, defaultModel } = call.situation;
  const model = argument.toLowerCase() === "default" ? undefined : argument;
  if (model === undefined || (policy.models?.includes(model) ?? MODEL_NAME.test(model)))
    return answer(call, modelNotice(model ?? policy.model ?? defaultModel), {
      type: "model-set",
      at,
      model,
    });
  const models = [...(policy.models ?? ["sonnet", "opus", "haiku"]), "default"].join(", ");
  return answer(call, { name: "badModel", values: { models } });
}

function help({ situation }: CommandCall): Notice {
  const lines = situation.commands.map(({ name, description }) => `/${name}: ${description}`);
  return { name: "help", values: { commands: lines.join("\n") } };
}

export const commands: readonly CommandRow[] = [
  {
    name: "new",
    description: "Save this session to memory and start a new one",
    perform: (call) => reset(call, "new"),
    allows: inOwnChat,
    unblocks: true,
  },
  {
    name: "reset",
    description: "The same as /new",
    perform: (call) => reset(call, "reset"),
    allows: inOwnChat,
    unblocks: true,
  },
  {
    name: "stop",
    description: "Stop the answer in progress",
    perform: stop,
    allows: ({ state: { turn }, request }) =>
      !turn || (turn.senders.length === 1 && turn.senders[0]?.id === request.sender.id),
    urgent: true,
    unblocks: true,
  },
  {
    name: "status",
    description: "Show the model, session age, context use and cost",
    show: status,
  },
  {
    name: "model",
    description: "Show the model, or change it",
    argument: "name",
    show: (call) => (call.request.command.argument ? undefined : modelNotice(modelOf(call))),
    perform: setModel,
  },
  {
    name: "compact",
    description: "Summarise the session to free up context",
    perform: ({ state, request, situation }) => startTurn(state, [request], "compact", situation),
  },
  { name: "help", description: "List the commands", show: help },
];
