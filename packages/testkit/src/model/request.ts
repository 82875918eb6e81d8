import type { IncomingHttpHeaders } from "node:http";
import * as z from "zod";
import type { ModelRequest } from "./script.js";

const text = z.object({
  type: z.literal("text"),
  text: z.string().regex(/\S/, "text content blocks must contain non-whitespace text"),
});
const image = z.object({
  type: z.literal("image"),
  source: z.object({
    media_type: z.enum(["image/jpeg", "image/png", "image/gif", "image/webp"]),
    data: z.string().min(1),
  }),
});
const document = z.object({
  type: z.literal("document"),
  source: z.object({
    media_type: z.enum(["application/pdf", "text/plain"]),
    data: z.string().min(1),
  }),
});
const reference = z.object({ type: z.literal("tool_reference") });
const resultBlock = z.discriminatedUnion("type", [text, image, document, reference]);
const block = z.discriminatedUnion("type", [
  text,
  image,
  document,
  z.object({ type: z.enum(["thinking", "redacted_thinking", "tool_addition", "tool_removal"]) }),
  z.object({
    type: z.literal("tool_use"),
    id: z.string(),
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: z.union([z.string(), z.array(resultBlock)]).default(""),
  }),
]);

/** The API takes a string in place of a list with one block of text. */
export const asBlocks = (value: unknown): unknown =>
  typeof value === "string" ? [{ type: "text", text: value }] : value;

const content = z.preprocess(asBlocks, z.array(block));
const bodySchema = z.object({
  model: z.string().min(1),
  max_tokens: z.number().int().positive(),
  stream: z.boolean().default(false),
  system: content.default([]),
  tools: z.array(z.object({ name: z.string().regex(/^[\w-]{1,128}$/) })).default([]),
  messages: z.array(z.object({ role: z.enum(["user", "assistant", "system"]), content })).min(1),
});

export type Body = z.infer<typeof bodySchema>;
type Block = z.infer<typeof block> | z.infer<typeof resultBlock>;

/** The body, or the reason why the API would answer 400. */
export function parseBody(raw: string): Body | string {
  let json: unknown;
  try {
    json = JSON.parse(raw);
  } catch {
    return "The request body is not valid JSON";
  }
  const parsed = bodySchema.safeParse(json);
  if (parsed.success) return findMessageFault(parsed.data) ?? parsed.data;
  return parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ");
}

function findMessageFault({ messages }: Body): string | undefined {
  const open = new Set<string>();
  const unanswered = (): string =>
    `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${[...open].join(", ")}`;
  let previous: string | undefined;
  for (const [index, { role, content }] of messages.entries()) {
    if (role === "system") continue;
    if (content.length === 0) return `messages.${index}: all messages must have non-empty content`;
    if (role === "assistant" && previous === "user" && open.size > 0) return unanswered();
    for (const item of content) {
      if (item.type === "tool_use") open.add(item.id);
      else if (item.type === "tool_result") {
        if (!open.delete(item.tool_use_id))
          return `messages.${index}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${item.tool_use_id}`;
      } else if (role === "user" && open.size > 0) return unanswered();
    }
    previous = role;
  }
  return open.size > 0 ? unanswered() : undefined;
}

/** Derived fields are computed when they are read, so an instant model pays for none of them. */
export function describeRequest(
  body: Body,
  source: { raw: string; headers: IncomingHttpHeaders; credential: string; signal: AbortSignal },
): ModelRequest {
  const latest = (): Block[] =>
    body.messages
      .slice(body.messages.findLastIndex(({ role }) => role === "assistant") + 1)
      .flatMap(({ role, content }) => (role === "user" ? content : []));
  const input = (): string => flatten(latest().filter(({ type }) => type === "text"));
  const messages = (): ModelRequest["messages"] =>
    body.messages.flatMap(({ role, content }) =>
      role === "system" ? [] : [{ role, text: flatten(content) }],
    );
  return {
    model: body.model,
    sessionId: String(source.headers["x-claude-code-session-id"] ?? ""),
    credential: source.credential,
    body: source.raw,
    signal: source.signal,
    get system(): string {
      // The CLI's billing line is for the API, not for the model.
      return flatten(body.system).replace(/^x-anthropic-billing-header:.*\n?/, "");
    },
    get tools(): string[] {
      return body.tools.map(({ name }) => name);
    },
    get messages(): ModelRequest["messages"] {
      return messages();
    },
    get history(): string {
      return messages()
        .map((message) => message.text)
        .join("\n");
    },
    get input(): string {
      return input();
    },
    get compacting(): boolean {
      return input().includes("Your task is to create a detailed summary of");
    },
    get toolResults(): string[] {
      return latest().flatMap((item) => (item.type === "tool_result" ? [flatten([item])] : []));
    },
    get media(): string[] {
      return body.messages.flatMap(({ content }) => mediaTypes(content));
    },
  };
}

function flatten(blocks: string | readonly Block[]): string {
  if (typeof blocks === "string") return blocks;
  return blocks
    .flatMap((item) => {
      if (item.type === "text") return item.text;
      if (item.type === "tool_use") return `${item.name} ${JSON.stringify(item.input)}`;
      return item.type === "tool_result" ? flatten(item.content) : [];
    })
    .join("\n");
}

function mediaTypes(blocks: string | readonly Block[]): string[] {
  if (typeof blocks === "string") return [];
  return blocks.flatMap((item) => {
    if (item.type === "tool_result") return mediaTypes(item.content);
    return "source" in item ? item.source.media_type : [];
  });
}
