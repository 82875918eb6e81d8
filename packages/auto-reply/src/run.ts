import type { RunEnd, RunEvent, ToolResult } from "@turnkeeper/core";
import {
  askApproval,
  describeError,
  openTurn,
  planRun,
  runnerSetup,
  type ToolScope,
  toolError,
} from "@turnkeeper/core/internal";
import { gatherInput } from "./input.js";
import type { Conversation } from "./scope.js";

export interface RunControls {
  signal: AbortSignal;
  /** Each open approval's way to answer the runner. */
  approvals: Map<string, (allow: boolean) => void>;
  onDraft(text: string): void;
}

export interface RunResult {
  end: RunEnd;
  /** The model's last text after its last send. */
  lastText: string | undefined;
}

const TYPING_EVERY = 4000;

/** Never awaited, and never a fault: an answer must not wait for a courtesy. */
function showTyping({ scope, address }: Conversation): () => void {
  const show = (): void => void scope.channel.typing(address).catch(() => {});
  // After the runner has its input, so that the two overlap.
  const first = setImmediate(show);
  const later = setInterval(show, TYPING_EVERY);
  return () => {
    clearImmediate(first);
    clearInterval(later);
  };
}

const committer =
  ({ journal, situation }: Conversation): ToolScope["commit"] =>
  (decide) =>
    journal.exclusive(async () => {
      const decided = decide(journal.state, situation());
      if (decided.entries?.length) await journal.append(decided.entries);
      return decided;
    });

async function callTool(
  conversation: Conversation,
  { name, input }: Extract<RunEvent, { type: "tool" }>,
): Promise<ToolResult> {
  const { scope, id, journal } = conversation;
  const tool = scope.tools.find((row) => row.name === name);
  if (!tool) return toolError(`There is no tool named ${name}.`);
  try {
    return await tool.run(input, {
      state: journal.state,
      situation: conversation.situation(),
      commit: committer(conversation),
      search: (query) => scope.store.search(id, query),
    });
  } catch (error) {
    const message = `${name} failed: ${describeError(error)}`;
    scope.report({ level: "error", event: `${name}-failed`, message, conversation: id });
    return toolError("The tool failed.");
  }
}

async function followRun(conversation: Conversation, controls: RunControls): Promise<RunResult> {
  const { scope, id, journal } = conversation;
  const { signal } = controls;
  const situation = conversation.situation();
  const plan = planRun(journal.state, situation);
  const setup = runnerSetup(situation.policy, scope.tools, journal.state);
  const isCompact = openTurn(journal.state).kind === "compact";
  const input = isCompact ? "compact" : await gatherInput(conversation, plan, signal);
  if (signal.aborted) return { end: { type: "end", outcome: "stopped" }, lastText: undefined };

  let lastText: string | undefined;
  const request = { ...setup, conversation: id, sessionId: plan.sessionId, signal };
  for await (const event of scope.runner.run({ ...request, input })) {
    if (event.type === "end") return { end: event, lastText };
    if (signal.aborted) {
      if (event.type === "tool")
        event.respond({ ...toolError("The turn was stopped."), endsRun: true });
      if (event.type === "permission") event.respond(false);
    } else if (event.type === "draft") controls.onDraft(event.text);
    else if (event.type === "text") lastText = event.text.trim() === "" ? lastText : event.text;
    else if (event.type === "permission") {
      await committer(conversation)((state, moment) => {
        const asked = askApproval(state, event, moment);
        controls.approvals.set(asked.approval, event.respond);
        return asked;
      });
    } else if (event.type === "tool") {
      if (event.name === "message") lastText = undefined;
      event.respond(await callTool(conversation, event));
    }
  }
  throw new Error("The runner's events stopped without an `end`.");
}

/** Performs the run that was just journalled. What its end means is for the caller to record. */
export async function performRun(
  conversation: Conversation,
  controls: RunControls,
): Promise<RunResult> {
  const { scope, id, journal } = conversation;
  const stopTyping =
    journal.state.turn?.kind === "room_event" ? undefined : showTyping(conversation);
  const result = await followRun(conversation, controls).finally(stopTyping);
  if (result.end.outcome === "failed") {
    const { failure, detail } = result.end;
    const message = `the run failed (${failure}): ${detail}`;
    scope.report({
      level: "error",
      event: "run-failed",
      message,
      conversation: id,
      detail: { failure },
    });
  }
  return result;
}
