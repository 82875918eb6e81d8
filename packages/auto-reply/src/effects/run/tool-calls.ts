import type { ToolResult } from "@turnkeeper/core";
import {
  describeError,
  openTurn,
  type Passage,
  toolError,
  toolsOn,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import { digest } from "../../digest.js";
import type { Conversation } from "../../scope.js";
import { Unsendable, withFiles } from "../../store/files.js";
import { reportFault, textsIn } from "../../supervision/faults.js";
import type { Calls } from "./calls.js";
import { searchable } from "./old-talk.js";
import { callUserTool } from "./user-tool-call.js";

/** A search may have to wait for the first indexing, which must not hold up `/stop`. */
async function searchKnowledge(
  { scope, situation }: Conversation,
  query: string,
  signal: AbortSignal,
): Promise<Passage[]> {
  const folder = situation().policy.knowledge;
  const passages = folder && (await unlessAborted(scope.knowledge.search(folder, query), signal));
  signal.throwIfAborted();
  return passages || [];
}

/** Answers one run's calls of the model's tools. A tool that fails does not fail the turn. */
export function toolCaller(
  conversation: Conversation,
  calls: Calls,
  signal: AbortSignal,
): (name: string, input: unknown) => Promise<ToolResult> {
  const { scope, id, address, journal, commit } = conversation;
  const made = new Map<string, number>();
  const replayed = new Set<number>();

  /** The model's own call ids change in a rerun, so a call is named by its input and by a count. */
  function keyOf(name: string, input: unknown): string {
    const { firstRequest, nudged } = openTurn(journal.state);
    const call = digest([id, firstRequest, nudged, name, input]);
    made.set(call, (made.get(call) ?? 0) + 1);
    return digest([call, made.get(call)]);
  }

  return async (name, input) => {
    const tools = toolsOn(scope.tools, conversation.situation().policy);
    const tool = tools.find((row) => row.name === name);
    if (!tool) {
      const names = tools.map((row) => row.name).join(", ");
      return toolError(`There is no tool named ${name}. There are: ${names}.`);
    }
    if ("own" in tool) {
      const key = keyOf(name, input);
      return callUserTool({
        conversation,
        calls,
        stop: signal,
        tool: tool.own,
        given: input,
        key,
        replayed,
      });
    }
    try {
      return await tool.run(input, {
        state: journal.state,
        situation: conversation.situation(),
        address,
        signal,
        commit,
        key: (checked) => keyOf(name, checked),
        withFiles: (files, use) => withFiles(conversation, files, use, signal),
        searchKnowledge: (query) => searchKnowledge(conversation, query, signal),
        conversations: async () => searchable(conversation),
      });
    } catch (error) {
      if (error instanceof Unsendable) return toolError(`Nothing was posted. ${error.message}`);
      if (!signal.aborted)
        reportFault(
          conversation,
          { event: `${name}-failed`, what: `the ${name} tool failed` },
          error,
          textsIn(input),
        );
      return toolError(`The tool failed: ${describeError(error)}`);
    }
  };
}
