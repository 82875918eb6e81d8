import { randomUUID } from "node:crypto";
import type { InputBlock, RunRequest } from "@turnkeeper/core/adapter";
import { parseJson } from "@turnkeeper/runner-kit";
import * as z from "zod";

// These schemas have only the fields that the runner reads. A field of another shape counts as
// absent, so that a newer CLI cannot make a whole event vanish.
export const text: z.ZodCatch<z.ZodOptional<z.ZodString>> = z.string().optional().catch(undefined);
const count = z.number().optional().catch(undefined);
export const flag: z.ZodCatch<z.ZodOptional<z.ZodBoolean>> = z
  .boolean()
  .optional()
  .catch(undefined);
const texts = z.array(z.string()).optional().catch(undefined);

const tokens = z
  .object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  })
  .optional()
  .catch(undefined);
const usageByModel = z
  .record(
    z.string(),
    z.object({
      costUSD: count,
      contextWindow: count,
      inputTokens: count,
      cacheReadInputTokens: count,
      cacheCreationInputTokens: count,
      outputTokens: count,
    }),
  )
  .optional()
  .catch(undefined);
const blocks = z
  .array(
    z.object({
      type: z.string(),
      text,
      id: text,
      name: text,
      input: z.unknown().optional(),
      tool_use_id: text,
    }),
  )
  .catch([]);

const mcpTool = z.object({
  name: z.string(),
  annotations: z.object({ readOnly: flag }).optional().catch(undefined),
});
const mcpServers = z
  .array(
    z.object({ name: z.string(), status: text, error: text, tools: z.array(mcpTool).catch([]) }),
  )
  .optional()
  .catch(undefined);

const toolCall = { tool_name: text, tool_use_id: text, tool_response: z.unknown().optional() };
const hookSchema = z
  .object({
    ...toolCall,
    hook_event_name: text,
    agent_id: text,
    tool_input: z.unknown().optional(),
    error: text,
    is_interrupt: flag,
    tool_calls: z.array(z.object(toolCall)).optional().catch(undefined),
  })
  .catch({});
/** The `input` of a hook's callback. */
export type HookInput = z.infer<typeof hookSchema>;
export const parseHookInput = (input: unknown): HookInput => hookSchema.parse(input);

const eventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("stream_event"),
    parent_tool_use_id: text,
    event: z.object({
      type: z.string(),
      delta: z.object({ text }).optional(),
      usage: tokens,
    }),
  }),
  z.object({
    type: z.literal("assistant"),
    uuid: text,
    parent_tool_use_id: text,
    error: text,
    api_error: text,
    message: z.object({ id: text, model: text, content: blocks, usage: tokens }),
  }),
  z.object({
    type: z.literal("user"),
    uuid: text,
    parent_tool_use_id: text,
    message: z.object({ content: blocks }),
    tool_use_result: z
      .object({ success: flag, task: z.object({ id: text }).optional() })
      .optional()
      .catch(undefined),
  }),
  z.object({
    type: z.literal("system"),
    subtype: z.string(),
    status: text,
    permissionMode: text,
    tool_use_id: text,
    message: text,
    tasks: z
      .array(z.object({ task_id: z.string(), description: text, ambient: flag }))
      .optional()
      .catch(undefined),
    tools: texts,
    mcp_servers: z
      .array(z.object({ name: z.string(), status: z.string() }))
      .optional()
      .catch(undefined),
    retry_delay_ms: count,
    error_status: count,
    error: text,
    compact_error: text,
    compact_output_chars: count,
    compact_metadata: z.object({ post_tokens: count }).optional().catch(undefined),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: text, resetsAt: count }),
  }),
  z.object({
    type: z.literal("result"),
    is_error: flag,
    result: text,
    errors: texts,
    stop_reason: text,
    terminal_reason: text,
    api_error_status: count,
    startup_failure_reason: text,
    resume_failed: flag,
    user_message_uuids: texts,
    modelUsage: usageByModel,
    model_usage_since_last_result: usageByModel,
  }),
  z.object({
    type: z.literal("control_request"),
    request_id: z.string(),
    request: z.object({
      subtype: z.string(),
      tool_name: text,
      tool_use_id: text,
      agent_id: text,
      input: z.unknown().optional(),
      decision_reason_type: text,
      suppress_always_allow_rule: flag,
      permission_suggestions: z
        .array(
          z.object({
            type: text,
            behavior: text,
            destination: text,
            rules: z.array(z.object({ toolName: z.string(), ruleContent: text })).optional(),
          }),
        )
        .optional()
        .catch(undefined),
      message: z
        .object({
          id: z.union([z.string(), z.number()]).optional(),
          method: text,
          params: z
            .object({
              name: text,
              arguments: z.unknown().optional(),
              protocolVersion: text,
              _meta: z.object({ "claudecode/toolUseId": text }).optional().catch(undefined),
            })
            .optional(),
        })
        .optional()
        .catch(undefined),
    }),
  }),
  z.object({
    type: z.literal("control_response"),
    response: z.object({
      request_id: z.string(),
      error: text,
      response: z
        .object({
          claude_code_version: text,
          mcpServers,
          session: z.object({ model_usage: usageByModel }).optional().catch(undefined),
          account: z
            .object({ email: text, tokenSource: text, apiKeySource: text, apiProvider: text })
            .optional(),
        })
        .optional()
        .catch(undefined),
    }),
  }),
  z.object({ type: z.literal("control_cancel_request"), request_id: z.string() }),
  z.object({ type: z.literal("command_lifecycle"), command_uuid: text, state: text }),
]);

export type CliEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends CliEvent["type"]> = Extract<CliEvent, { type: Type }>;
export type UsageByModel = z.infer<typeof usageByModel>;
/** A process's answer to a request of ours. The answer to `initialize` names its version and account. */
export type Answer = NonNullable<EventOf<"control_response">["response"]["response"]>;
/** Resolves to nothing if the process refuses, exits or stays silent. */
export type Ask = (request: {
  subtype: string;
  [field: string]: unknown;
}) => Promise<Answer | undefined>;

/** Undefined for a line that the runner has no use for. */
export const parseEvent = (line: string): CliEvent | undefined => parseJson(eventSchema, line);

export interface UserMessage {
  type: "user";
  uuid: string;
  /** Keeps the CLI from reading `@file` and `/command` in the text. */
  client_composed: boolean;
  /** Ends a turn that the CLI began by itself. Otherwise the input would wait, or be merged into it. */
  priority?: "now";
  /** Gives a message that is merged into a turn the user's role. Otherwise it would have the system's. */
  origin?: { kind: "human" };
  /** Keeps a message that has missed its turn, as after a stop, from starting another. */
  shouldQuery?: false;
  parent_tool_use_id: null;
  message: { role: "user"; content: object[] };
}

/** The input of a run. */
export function userMessage(input: RunRequest["input"]): UserMessage {
  const compacting = input === "compact";
  const message = messageOf(compacting ? [{ type: "text", text: "/compact" }] : input);
  return { ...message, client_composed: !compacting, priority: "now" };
}

/** An input that joins the turn in progress. */
export const steeringMessage = (input: readonly InputBlock[]): UserMessage => ({
  ...messageOf(input),
  origin: { kind: "human" },
  shouldQuery: false,
});

function messageOf(input: readonly InputBlock[]): UserMessage {
  const content = input.flatMap((block): object[] => {
    // The API refuses a blank block and half a surrogate pair, on every later turn as well.
    if (block.type === "text")
      return block.text.trim()
        ? [{ type: "text", text: block.text.replace(/\p{Surrogate}/gu, "\uFFFD") }]
        : [];
    const data = Buffer.from(block.data).toString("base64");
    const source = { type: "base64", media_type: block.mimeType, data };
    return data ? [{ type: block.type === "pdf" ? "document" : "image", source }] : [];
  });
  return {
    type: "user",
    uuid: randomUUID(),
    client_composed: true,
    parent_tool_use_id: null,
    message: { role: "user", content },
  };
}
