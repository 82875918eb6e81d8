// Takes a request to the Messages API apart, for the script to quote and for the page to show.

import type { ModelRequest } from "@turnkeeper/testkit";
import { z } from "zod";

/** How a message from the chat came to be in the request. */
export type Source = "session" | "recap" | "last" | "old" | "fact";

export type Item =
  | { type: "line"; source: Source; from: "Ada" | "bot"; text: string }
  | { type: "summary" | "answer"; text: string }
  | { type: "call"; tool: string; text: string }
  | { type: "result"; tool: string; text: string }
  | { type: "interruption" | "stop" };

const textSchema = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().default("") }))
    .transform((blocks) => blocks.map(({ text }) => text).join("\n")),
]);
const blockSchema = z.object({
  type: z.string(),
  text: z.string().default(""),
  id: z.string().optional(),
  name: z.string().default(""),
  input: z.looseObject({}).optional(),
  tool_use_id: z.string().optional(),
  content: textSchema.default(""),
});
const contentSchema = z.preprocess(
  (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content),
  z.array(blockSchema),
);
const bodySchema = z.object({
  messages: z.array(z.object({ role: z.string(), content: contentSchema })),
});

/** The bot escapes these tags in what people write, so a match is never a person's own text. */
const FRAME = /<(turn-context|chat-message)([^>]*)>\n([\s\S]*?)\n<\/\1>/g;
const IN_CONTEXT = /<chat-message([^>]*)>\n([\s\S]*?)\n<\/chat-message>/g;
const SUMMARY = /^This session is being continued[\s\S]*?Summary:\n(.*)/;
/** The CLI puts this in the model's mouth when it resumes a turn that was cut off. */
const FILLER = "No response requested.";
/** The CLI ends a turn with this after `/stop`. */
const STOPPED = "[Request interrupted by user";

function line(source: Source, attributes: string, text: string): Item {
  return {
    type: "line",
    source: attributes.startsWith(" fact=") ? "fact" : source,
    from: attributes.startsWith(" by=") ? "bot" : "Ada",
    text: text.replace(/^@\S+ /, ""),
  };
}

function contextItems(context: string): Item[] {
  const own = context.replace(IN_CONTEXT, "");
  let source: Source = "recap";
  if (own.startsWith("Older lines that match")) source = "old";
  if (own.startsWith("Your session has been summarised")) source = "last";
  const items = [...context.matchAll(IN_CONTEXT)].map(([, attributes = "", text = ""]) =>
    line(source, attributes, text),
  );
  return own.includes("This turn was interrupted") ? [...items, { type: "interruption" }] : items;
}

const framedItems = (text: string): Item[] =>
  [...text.matchAll(FRAME)].flatMap(([, tag, attributes = "", inner = ""]) =>
    tag === "turn-context" ? contextItems(inner) : line("session", attributes, inner),
  );

/** What the request holds of the conversation, in the request's own order. */
export function itemsOf({ body }: Pick<ModelRequest, "body">): Item[] {
  const blocks = bodySchema
    .parse(JSON.parse(body))
    .messages.flatMap(({ role, content }) => content.map((block) => ({ role, ...block })));
  // A final call of the message tool only delivers the answer that stands before it.
  const calls = blocks.filter(({ type, input }) => type === "tool_use" && !input?.final);
  const tools = new Map(calls.map(({ id, name }) => [id, name]));
  return blocks.flatMap(({ role, type, text, id, name, input, tool_use_id, content }): Item[] => {
    if (tools.has(id)) return [{ type: "call", tool: name, text: JSON.stringify(input) }];
    if (type === "tool_result") {
      // A message that steers the turn can be appended to a result.
      const [result = ""] = content.split("<system-reminder>");
      const tool = tools.get(tool_use_id);
      const items = framedItems(content);
      return tool ? [{ type: "result", tool, text: result.trim() }, ...items] : items;
    }
    if (type !== "text" || text === FILLER) return [];
    if (role === "assistant") return [{ type: "answer", text }];
    if (text.startsWith(STOPPED)) return [{ type: "stop" }, ...framedItems(text)];
    const [, summary] = SUMMARY.exec(text) ?? [];
    return summary ? [{ type: "summary", text: summary }] : framedItems(text);
  });
}

/** Whether an item is a message that Ada wrote to this very session. */
export const isMessage = (item: Item): item is Extract<Item, { type: "line" }> =>
  item.type === "line" && item.source === "session";

export const isNudge = ({ input }: Pick<ModelRequest, "input">): boolean =>
  /Your answer (to the latest message )?has not reached the chat\./.test(input);
