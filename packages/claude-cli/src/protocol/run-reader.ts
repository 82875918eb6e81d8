import type { Failure, RunEvent, Setup, Totals, Usage } from "@turnkeeper/core/adapter";
import { toolName } from "../options.js";
import type { Child } from "../process/child.js";
import { stepOf } from "./describe.js";
import { classify, resetTimeIn, summarise } from "./failure.js";
import type { CliEvent, EventOf } from "./messages.js";

export type Outcome =
  | { outcome: "completed"; text: string }
  | { outcome: "stopped" }
  | {
      outcome: "failed";
      failure: Failure;
      detail: string;
      summary: string;
      resetsAt?: number | undefined;
    };

/** Follows one run's events: what the model said, what it used and what went wrong. */
export interface RunReader {
  take(event: CliEvent): void;
  outcome(result: EventOf<"result">): Outcome;
  /** Call this once, at the end. With no result, it counts the model calls that were reported. */
  usage(result: EventOf<"result"> | undefined): Usage;
  compacted(): boolean;
  /** The id that the run's newest message has in the transcript. */
  lastRow(): string | undefined;
}

export function createRunReader(
  { drafts, activity, agent, tools }: Setup,
  { spending, tasks }: Pick<Child, "spending" | "tasks">,
  emit: (event: RunEvent) => void,
): RunReader {
  let draft = "";
  let last: { id: string | undefined; texts: string[] } = { id: undefined, texts: [] };
  let model: string | undefined;
  let inputTokens: number | undefined;
  let outputTokens = 0;
  let errorCodes: (string | undefined)[] = [];
  let compactError: string | undefined;
  let limitLifts: number | undefined;
  let lastRow: string | undefined;
  let compacted = false;
  let isCompacting = false;
  /** The kind of the newest model call, while no `usage` event has reported that call. */
  let unreported: "calls-own-tool" | "may-be-last" | undefined;

  const usageWith = (spent: Totals): Usage => ({
    model,
    contextTokens: inputTokens === undefined ? undefined : inputTokens + outputTokens,
    ...spent,
  });

  function reportUsage(): void {
    unreported = undefined;
    if (agent)
      void spending
        .sample()
        .then((spent) => spent && emit({ type: "usage", usage: usageWith(spent) }));
  }

  function takeStream({ type, delta, usage }: EventOf<"stream_event">["event"]): void {
    if (type === "content_block_start") draft = "";
    else if (type === "message_delta") outputTokens = usage?.output_tokens ?? outputTokens;
    else if (type === "message_stop" && unreported === "calls-own-tool") reportUsage();
    else if (drafts && delta?.text) {
      draft += delta.text;
      emit({ type: "draft", text: draft });
    }
  }

  /** The CLI repeats its status as a heartbeat, so only a change is passed on. */
  function noteCompacting(now: boolean): void {
    if (activity && now !== isCompacting) emit({ type: "compacting", done: !now });
    isCompacting = now;
  }

  function takeAssistant({ message, error, api_error }: EventOf<"assistant">): void {
    errorCodes = [error, api_error];
    if (error || message.model === "<synthetic>") return;
    model = message.model;
    inputTokens =
      (message.usage?.input_tokens ?? 0) +
      (message.usage?.cache_creation_input_tokens ?? 0) +
      (message.usage?.cache_read_input_tokens ?? 0);
    unreported ??= "may-be-last";
    // Each block of a message is an event of its own.
    if (message.id !== last.id) last = { id: message.id, texts: [] };
    for (const { type, text, name = "", input } of message.content) {
      if (type === "tool_use" && !tools.some((tool) => toolName(tool) === name)) {
        unreported = "calls-own-tool";
        if (activity) emit({ type: "activity", tool: name, input, step: stepOf(name, input) });
      }
      if (type !== "text" || !text) continue;
      last.texts.push(text);
      emit({ type: "text", text });
    }
  }

  return {
    lastRow: (): string | undefined => lastRow,
    compacted: (): boolean => compacted,

    take(event: CliEvent): void {
      const list = agent && tasks.take(event);
      if (list) emit({ type: "tasks", tasks: list });
      // A subagent talks to the model, not to the chat, but its calls are paid for.
      if ("parent_tool_use_id" in event && event.parent_tool_use_id) {
        if (event.type === "user") reportUsage();
        return;
      }
      if ("uuid" in event) lastRow = event.uuid;
      if (event.type === "stream_event") takeStream(event.event);
      else if (event.type === "assistant") takeAssistant(event);
      else if (event.type === "rate_limit_event") {
        const { status, resetsAt } = event.rate_limit_info;
        limitLifts = status === "rejected" && resetsAt ? resetsAt * 1000 : undefined;
      } else if (event.type === "system") {
        if (event.status === "requesting" && unreported) reportUsage();
        if (event.subtype === "status") noteCompacting(event.status === "compacting");
        compactError = event.compact_error ?? compactError;
        if (event.subtype !== "compact_boundary") return;
        compacted = true;
        compactError = undefined;
        inputTokens = event.compact_metadata?.post_tokens;
        outputTokens = 0;
      }
    },

    outcome(result: EventOf<"result">): Outcome {
      // `/compact` reports success even if it failed. Having too little to compact is no failure.
      const compactFailed =
        !last.id && compactError !== undefined && !/not enough messages/i.test(compactError);
      if (!result.is_error && !compactFailed)
        return { outcome: "completed", text: last.texts.join("\n\n") };
      const detail = result.result || result.errors?.join("\n") || "claude gave no reason.";
      const symptoms = {
        text: detail,
        status: result.api_error_status,
        codes: [
          ...errorCodes,
          result.stop_reason,
          result.terminal_reason,
          result.startup_failure_reason,
          result.resume_failed ? "resume_failed" : undefined,
        ],
      };
      const failure = classify(symptoms);
      const resetsAt = failure === "rate-limit" ? (limitLifts ?? resetTimeIn(detail)) : undefined;
      return { outcome: "failed", failure, detail, summary: summarise(symptoms), resetsAt };
    },

    usage(result: EventOf<"result"> | undefined): Usage {
      const { modelUsage = {}, model_usage_since_last_result: spent } = result ?? {};
      // A compaction has no message to name its model, and the CLI's key may carry a suffix.
      const [usedModel, used] =
        Object.entries(modelUsage).find(([name]) => model && name.startsWith(model)) ??
        Object.entries(spent ?? {})[0] ??
        [];
      const usage = usageWith(spending.charge());
      return { ...usage, model: model ?? usedModel, contextWindow: used?.contextWindow };
    },
  };
}
