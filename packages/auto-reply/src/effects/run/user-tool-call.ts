// One call of a user's tool, from the model's input to the result that the model gets.

import type { ToolResult } from "@turnkeeper/core";
import {
  describeError,
  invalidInput,
  openTurn,
  outcomeOf,
  planUserCall,
  recordedResult,
  resultFiles,
  toolError,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import type { Conversation } from "../../scope.js";
import { withFiles } from "../../store/files.js";
import { reportFault, textsIn } from "../../supervision/faults.js";
import { supervise, Timeout } from "../../supervision/supervise.js";
import { type CheckedResult, checkResult, type UserTool } from "../../user-tools.js";
import { type Calls, digestOf, STOPPED_TEXT } from "./calls.js";

export interface UserToolCall {
  conversation: Conversation;
  calls: Calls;
  stop: AbortSignal;
  tool: UserTool;
  /** The input as the model gave it. */
  given: unknown;
  key: string;
  /** The `seq` of each recorded result that this run has been given. */
  replayed: Set<number>;
}

function reportFailure(
  { conversation, stop, tool, given }: UserToolCall,
  what: string,
  error: unknown,
): void {
  if (stop.aborted) return;
  reportFault(conversation, { event: `${tool.name}-failed`, what }, error, textsIn(given));
}

function failure(call: UserToolCall, error: unknown): ToolResult {
  reportFailure(call, `the ${call.tool.name} tool failed`, error);
  return toolError(`The tool failed: ${describeError(error)}`);
}

/** Calls one of the tool's own functions, within the tool's deadline. */
const supervised = <T>(
  { conversation, stop }: UserToolCall,
  perform: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> => supervise("It", conversation.scope.policy.limits.toolSeconds, perform, stop);

/** Only a plain `false` from the user's function spares the question. */
async function needsApproval(call: UserToolCall, input: unknown): Promise<boolean> {
  const { needsApproval: rule = false, name } = call.tool;
  if (typeof rule === "boolean") return rule;
  try {
    return (await supervised(call, () => rule(input))) !== false;
  } catch (error) {
    reportFailure(call, `the ${name} tool's needsApproval failed, so the chat is asked`, error);
    return true;
  }
}

/** Journals the result. Its files are journalled in the same append, and so are posted once. */
async function finish(
  call: UserToolCall,
  { files, ...result }: CheckedResult,
): Promise<ToolResult> {
  const { conversation, calls, key } = call;
  const outcome = result.isError ? "failed" : "done";
  const { text, endsRun } = result;
  if (files.length === 0)
    return calls.end(key, { outcome, result: text, endsRun }).then(() => result);
  try {
    await withFiles(
      conversation,
      files,
      (stored) =>
        calls.end(key, { outcome, result: text, endsRun }, (state, now) =>
          resultFiles(state, stored, now),
        ),
      conversation.abandoned,
    );
    return result;
  } catch (error) {
    reportFailure(call, `the files of the ${call.tool.name} tool were not posted`, error);
    const told = `${text}\n\nThe tool ran, but its files were not posted. ${describeError(error)}`;
    return finish(call, { ...result, text: told, endsRun: false, files: [] });
  }
}

async function perform(call: UserToolCall, input: unknown): Promise<ToolResult> {
  const { conversation, calls, stop, tool, key } = call;
  const address = { ...conversation.address };
  const senders = structuredClone(openTurn(conversation.journal.state).senders);
  let result: CheckedResult;
  try {
    const run = (signal: AbortSignal): unknown =>
      tool.run(input, { address, senders, key, signal });
    result = checkResult(await supervised(call, run));
  } catch (error) {
    result = { ...failure(call, error), files: [] };
    const outcome = outcomeOf("failed", error instanceof Timeout || stop.aborted);
    if (outcome === "unknown") {
      const text = `${describeError(error)}, so its outcome is unknown: it may or may not have taken effect.`;
      await calls.end(key, { outcome, result: text });
      return toolError(text);
    }
  }
  return finish(call, result);
}

/** Rejects only if the journal cannot be read or written, and the run must then end. */
export async function callUserTool(call: UserToolCall): Promise<ToolResult> {
  const { conversation, calls, stop, tool, given, key, replayed } = call;
  const { journal } = conversation;
  const parsed = await supervised(call, () => tool.input.safeParseAsync(given)).catch(
    (error: unknown) => failure(call, error),
  );
  if (!("success" in parsed)) return parsed;
  if (!parsed.success) return invalidInput(parsed.error);

  const made = { id: key, tool: tool.name, input: given };
  const { repeatable } = tool;
  const plan = planUserCall(journal.state, { digest: digestOf(made), repeatable }, replayed);
  if ("replay" in plan) {
    replayed.add(plan.replay);
    return recordedResult(journal.state, plan.replay, journal.read);
  }

  const { repeat } = plan;
  const approval = !repeat && (await needsApproval(call, parsed.data));
  const verdict = new Promise<string | undefined>((respond, reject) => {
    calls.start({ ...made, respond }, { repeat, approval }).catch(reject);
  });
  const refusal = await unlessAborted(verdict, stop).catch((error: unknown) => {
    if (stop.aborted) return STOPPED_TEXT;
    throw error;
  });
  if (refusal === undefined && !stop.aborted) return perform(call, parsed.data);
  const text = refusal ?? STOPPED_TEXT;
  await calls.end(key, { outcome: "denied", result: text });
  return toolError(text);
}
