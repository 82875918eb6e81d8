import type { Usage } from "../../ports/run-outcome.js";
import { formatDuration } from "../../time.js";
import { describeWork } from "../background/index.js";
import { describeProject } from "../changes/worktree.js";
import type { CommandRow } from "../kernel/command.js";
import { fill } from "../kernel/settings.js";
import type { Step } from "../kernel/step.js";
import { answer } from "../queue/answer.js";
import { hasChangedRunner } from "../session/binding.js";
import { endSession } from "../session/expiry.js";
import { startTurn } from "../turn/next.js";
import { chosenModel } from "../turn/setup.js";
import { confirmSetting } from "./confirm.js";
import { help } from "./help.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";
import { stop } from "./stop.js";

const reset = (call: Call, reason: "new" | "reset"): Step<NewEntry> =>
  answer(
    call,
    call.situation.policy.notices.newSession,
    endSession(call.state, reason, call.situation),
  );

const isInOwnDirectChat = ({ request, situation }: Call): boolean =>
  situation.address.chat === request.sender.id;

const modelOf = ({ state, situation }: Call): string | undefined =>
  chosenModel(state, situation.policy) ?? situation.policy.model ?? situation.defaultModel;

function cacheSavings({ inputTokens = 0, cachedTokens = 0, savedUsd = 0 }: Usage): string {
  if (cachedTokens === 0) return "nothing saved yet";
  const share = Math.round((100 * cachedTokens) / Math.max(inputTokens, cachedTokens));
  const saved = savedUsd > 0 ? `, which saved about $${savedUsd.toFixed(4)}` : "";
  return `${cachedTokens} tokens read (${share}% of the input)${saved}`;
}

function status(call: Call): string {
  const { startedAt, usage } = call.state.session;
  const { contextTokens = 0, contextWindow, costUsd = 0 } = usage;
  const share = contextWindow
    ? ` (${Math.round((100 * contextTokens) / contextWindow)}% of ${contextWindow})`
    : "";
  const isStale = hasChangedRunner(call.state.session, call.situation.runner);
  const values = {
    model: modelOf(call) ?? (isStale ? undefined : usage.model) ?? "default",
    age: startedAt === undefined ? "not started" : formatDuration(call.situation.now - startedAt),
    context: `${contextTokens} tokens${share}`,
    cost: `$${costUsd.toFixed(4)}`,
    cache: cacheSavings(usage),
  };
  const { policy } = call.situation;
  return [
    fill(policy.notices.status, values),
    ...describeProject(call.state, call.situation),
    ...describeWork(call.state, policy),
  ].join("\n");
}

/** The name is passed to the runner, so it must not look like a flag or hold a space. */
const MODEL_NAME = /^[a-z0-9][\w.:/@[\]-]{0,99}$/i;

const modelNotice = ({ situation }: Call, model = "default"): string =>
  fill(situation.policy.notices.model, { model });

function setModel(call: Call): Step<NewEntry> {
  const { argument } = call.request.command;
  const { now: at, policy, defaultModel, suggestedModels } = call.situation;
  const model = argument.toLowerCase() === "default" ? undefined : argument;
  if (model === undefined || (policy.models?.includes(model) ?? MODEL_NAME.test(model)))
    return answer(
      call,
      confirmSetting(call, modelNotice(call, model ?? policy.model ?? defaultModel)),
      {
        type: "model-set",
        agent: policy.agent,
        at,
        model,
      },
    );
  const models = [...(policy.models ?? suggestedModels), "default"].join(", ");
  return answer(call, fill(policy.notices.badModel, { models }));
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "new",
    description: "Save this session to memory and start a new one",
    perform: (call) => reset(call, "new"),
    allows: isInOwnDirectChat,
    unblocks: true,
  },
  {
    name: "reset",
    description: "The same as /new",
    perform: (call) => reset(call, "reset"),
    allows: isInOwnDirectChat,
    unblocks: true,
  },
  {
    name: "stop",
    description: "Stop the answer and the work in progress",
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
    show: (call) => (call.request.command.argument ? undefined : modelNotice(call, modelOf(call))),
    perform: setModel,
    passesTurn: true,
  },
  {
    name: "compact",
    description: "Summarise the session to free up context",
    perform: ({ state, request, situation }) => startTurn(state, [request], "compact", situation),
  },
  { name: "help", description: "List the commands", show: help },
  {
    name: "start",
    description: "Say hello",
    // A link to the bot can add one word, which Telegram sends after the command.
    argument: "payload",
    show: ({ situation }) => situation.policy.notices.welcome,
    unlisted: true,
  },
];
