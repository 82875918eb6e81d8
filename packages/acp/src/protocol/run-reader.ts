import type { PlanEntry, SessionUpdate, UsageUpdate } from "@agentclientprotocol/sdk";
import type { Task } from "@turnkeeper/core/adapter";
import type { RunJob } from "@turnkeeper/runner-kit";
import type { Calls } from "./calls.js";

/** Turns the updates of one prompt into a run's events. */
export interface RunReader {
  update(update: SessionUpdate): void;
  /** Ends the block of text that is being written, and gives it. */
  endText(): string;
  /** The session's size and its whole cost, as last reported. */
  readonly totals: { contextTokens?: number; contextWindow?: number; costUsd?: number };
}

const STATUSES: Readonly<Record<PlanEntry["status"], Task["status"]>> = {
  pending: "pending",
  in_progress: "running",
  completed: "done",
};

export function createRunReader({ request, emit }: RunJob, calls: Calls): RunReader {
  const totals: RunReader["totals"] = {};
  let text = "";
  let messageId: string | null | undefined;

  function endText(): string {
    const block = text;
    text = "";
    if (block !== "") emit({ type: "text", text: block });
    return block;
  }

  function noteUsage({ used, size, cost }: UsageUpdate): void {
    // OpenCode reports an empty context after a cancelled prompt.
    if (used > 0) Object.assign(totals, { contextTokens: used, contextWindow: size });
    if (cost?.currency === "USD") totals.costUsd = cost.amount;
  }

  function update(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type !== "text") return;
        if (update.messageId && messageId && update.messageId !== messageId) endText();
        messageId = update.messageId;
        text += update.content.text;
        if (request.drafts) emit({ type: "draft", text });
        return;
      case "tool_call":
      case "tool_call_update":
        if (calls.isNew(update)) endText();
        calls.update(update);
        return;
      case "plan": {
        const tasks = update.entries.map((it) => ({
          title: it.content,
          status: STATUSES[it.status],
        }));
        if (request.agent) emit({ type: "tasks", tasks });
        return;
      }
      case "usage_update":
        noteUsage(update);
    }
  }

  return { update, endText, totals };
}
