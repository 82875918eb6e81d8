import type { ToolResult } from "@turnkeeper/core";
import { describeError, openTurn, toolError, toolsOn } from "@turnkeeper/core/internal";
import { reportFault } from "../../calls/faults.js";
import { digest } from "../../digest.js";
import type { Conversation } from "../../scope.js";
import { callStore, reader } from "../../store/calls.js";
import { Unsendable, withFiles } from "../../store/files.js";

function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return [String(value)];
}

/** Answers one run's calls of the model's tools. No call fails the turn. */
export function toolCaller(
  conversation: Conversation,
  signal: AbortSignal,
): (name: string, input: unknown) => Promise<ToolResult> {
  const { scope, id, address, journal, commit } = conversation;
  const made = new Map<string, number>();

  /** The model's own call ids change in a rerun, so a call is known by what it asks, and how often. */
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
    try {
      return await tool.run(input, {
        state: journal.state,
        situation: conversation.situation(),
        address,
        signal,
        commit,
        key: (checked) => keyOf(name, checked),
        withFiles: (files, use) => withFiles(conversation, files, use, signal),
        conversations: async () =>
          [{ conversation: id, state: journal.state }, ...conversation.situation().joined].map(
            (it) => ({
              state: it.state,
              search: (query) =>
                callStore((stop) => scope.store.search(it.conversation, query, stop)),
              read: it.conversation === id ? journal.read : reader(scope.store, it.conversation),
            }),
          ),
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
