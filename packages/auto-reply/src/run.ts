import type { RunEnd, RunEvent, ToolResult } from "@turnkeeper/core";
import {
  askApproval,
  describeError,
  MESSAGE_TOOL,
  planRecall,
  planRun,
  recallResult,
  type Turn,
  takeMessageCall,
} from "@turnkeeper/core/internal";
import type { Held } from "./held.js";
import { gatherInput } from "./input.js";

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

export function openTurn({ journal }: Held): Turn {
  const { turn } = journal.state;
  if (!turn) throw new Error("A run is under way with no open turn.");
  return turn;
}

/** Never awaited, and never a fault: an answer must not wait for a courtesy. */
function showTyping({ scope, address }: Held): () => void {
  const show = (): void => void scope.channel.typing(address).catch(() => {});
  // After the runner has its input, so that the two overlap.
  const first = setImmediate(show);
  const later = setInterval(show, TYPING_EVERY);
  return () => {
    clearImmediate(first);
    clearInterval(later);
  };
}

function postMessage(held: Held, input: unknown): Promise<ToolResult> {
  return held.journal.exclusive(async () => {
    const { entries, result } = takeMessageCall(openTurn(held), input, Date.now());
    if (entries.length > 0) await held.journal.append(entries);
    return result;
  });
}

async function recall(held: Held, input: unknown): Promise<ToolResult> {
  const { scope, conversation, journal } = held;
  const plan = planRecall(journal.state, openTurn(held), input);
  if (plan.action === "answer") return plan.result;
  try {
    return recallResult(
      await scope.store.search(conversation, plan.search),
      plan,
      scope.policy.timeZone,
    );
  } catch (error) {
    scope.report({
      level: "error",
      event: "recall-failed",
      message: `recall failed: ${describeError(error)}`,
      conversation,
    });
    return { text: "The search failed.", isError: true };
  }
}

function askPermission(
  held: Held,
  call: Extract<RunEvent, { type: "permission" }>,
  controls: RunControls,
): Promise<void> {
  return held.journal.exclusive(() => {
    const { approval, entries } = askApproval(openTurn(held), call, held.situation());
    controls.approvals.set(approval, call.respond);
    return held.journal.append(entries);
  });
}

async function followRun(held: Held, turn: Turn, controls: RunControls): Promise<RunResult> {
  const { scope, conversation, journal } = held;
  const { signal } = controls;
  const situation = held.situation();
  const plan = planRun(journal.state, turn, situation);
  const input = turn.kind === "compact" ? "compact" : await gatherInput(held, turn, plan, signal);
  if (signal.aborted) return { end: { type: "end", outcome: "stopped" }, lastText: undefined };

  let lastText: string | undefined;
  for await (const event of scope.runner.run({
    ...plan.setup,
    conversation,
    sessionId: plan.sessionId,
    input,
    signal,
  })) {
    if (event.type === "end") return { end: event, lastText };
    if (signal.aborted) {
      if (event.type === "tool")
        event.respond({ text: "The turn was stopped.", isError: true, endsRun: true });
      if (event.type === "permission") event.respond(false);
    } else if (event.type === "draft") controls.onDraft(event.text);
    else if (event.type === "text") lastText = event.text.trim() === "" ? lastText : event.text;
    else if (event.type === "permission") await askPermission(held, event, controls);
    else if (event.type === "activity") continue;
    else if (event.name === MESSAGE_TOOL.name) {
      lastText = undefined;
      event.respond(await postMessage(held, event.input));
    } else event.respond(await recall(held, event.input));
  }
  throw new Error("The runner's events stopped without an `end`.");
}

/** Performs the run that was just journalled. What its end means is for the caller to record. */
export async function performRun(held: Held, controls: RunControls): Promise<RunResult> {
  const turn = openTurn(held);
  const stopTyping = turn.kind === "room_event" ? undefined : showTyping(held);
  try {
    const result = await followRun(held, turn, controls);
    if (result.end.outcome === "failed") {
      const { failure, detail } = result.end;
      const message = `the run failed (${failure}): ${detail}`;
      held.scope.report({
        level: "error",
        event: "run-failed",
        message,
        conversation: held.conversation,
        detail: { failure },
      });
    }
    return result;
  } finally {
    stopTyping?.();
  }
}
