import type { ModelReply, ModelRequest, Script } from "@turnkeeper/testkit";
import { type Conversation, conversationOf, type Stage, tally } from "../stage.js";
import { answer, questionsIn } from "../texts.js";
import { stepsBegun } from "./count.js";
import { createMoments } from "./moments.js";
import { commandOf, stepIn, stepsOf, type Workspace } from "./workspace.js";

export const MODELS = ["careful", "careless"] as const;

/** Each platform has a conversation with each model. */
export const modelOf = (
  { conversations }: Stage,
  conversation: Conversation,
): (typeof MODELS)[number] => (conversations.indexOf(conversation) % 2 ? "careless" : "careful");

/** A line of the turn context that lists an earlier call. */
const LISTED = /^- Bash .* => (done|failed|OUTCOME UNKNOWN)/gm;
/** The results of a call that ran, that the CLI says may have run, or that the admin skipped. */
const RAN_OR_MAY_HAVE = /Did step|outcome is unknown|was cut off|a repeat needs a yes/;

/** The careful model takes the first step that nothing in its request shows as done or unknown. */
function carefulStep({ history, messages }: ModelRequest, task: number): string | undefined {
  const called = messages.filter(
    ({ role }, at) => role === "assistant" && RAN_OR_MAY_HAVE.test(messages[at + 1]?.text ?? ""),
  );
  const shown = [...(history.match(LISTED) ?? []), ...called.map(({ text }) => text)].map(stepIn);
  return stepsOf(task).find((step) => !shown.includes(step));
}

/** The careless model starts from the top whenever it is given the task, whatever else it is told. */
function carelessStep({ messages }: ModelRequest, task: number): string | undefined {
  const given = messages.findLastIndex(({ text }) => questionsIn(text).includes(task));
  return stepsOf(task)[messages.slice(given).filter(({ role }) => role === "assistant").length];
}

/** A model that runs a task's steps one by one, and then answers. */
export function commandModel(stage: Stage, workspace: Workspace): Script {
  const moments = createMoments(stage, workspace);
  return async (request): Promise<ModelReply> => {
    const task = Math.max(...questionsIn(request.history));
    const conversation = conversationOf(stage, task);
    const node = stage.nodes.find(({ credential }) => credential === request.credential);
    if (!conversation || !node) {
      stage.violations.push({ kind: "history", text: `a request has no task: ${request.input}` });
      return "NO_REPLY";
    }
    tally(stage, "Checked", "model requests");
    const where = { conversation, node, sessionId: request.sessionId };
    moments.noteRequest(where);
    const isCareful = modelOf(stage, conversation) === "careful";
    const step = (isCareful ? carefulStep : carelessStep)(request, task);
    if (isCareful && step && stepsBegun(workspace.events(task)).has(step)) {
      const text = `${conversation.id}: step ${step} has begun, and the request does not show it`;
      stage.violations.push({ kind: "history", text });
    }

    await stage.onMoment?.({ kind: "mid-turn", ...where });
    if (!step) return answer(conversation.chat.platform, [task], 1);
    workspace.note("called", step);
    moments.noteCall(step, where);
    return [{ tool: "Bash", input: { command: commandOf(step) } }];
  };
}
