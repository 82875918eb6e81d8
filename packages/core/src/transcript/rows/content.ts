import * as z from "zod";

/**
 * Wraps the schema of a field that another program wrote, so that a wrong type counts as absent.
 */
export const lenient = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);

export const maybeString = lenient(z.string());

const blockSchema = z.object({
  type: z.string(),
  text: maybeString,
  textSignature: maybeString,
  id: maybeString,
  name: maybeString,
  input: z.unknown().optional(),
  arguments: z.unknown().optional(),
  tool_use_id: maybeString,
  is_error: lenient(z.boolean()),
  content: z.unknown().optional(),
});
export type Block = z.infer<typeof blockSchema>;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function blocksOf(content: unknown): Block[] {
  return (Array.isArray(content) ? content : [content]).flatMap((block): Block[] => {
    if (typeof block === "string") return [{ type: "text", text: block }];
    const parsed = typeof block === "object" ? blockSchema.safeParse(block).data : undefined;
    return parsed ? [parsed] : [];
  });
}

const TEXT_TYPES: ReadonlySet<string> = new Set(["text", "input_text", "output_text"]);
const phaseSchema = z.object({ phase: z.string() });

export const textOf = (block: Block): string | undefined =>
  TEXT_TYPES.has(block.type) && block.text?.trim() ? block.text : undefined;

const phaseOf = ({ textSignature }: Block): string | undefined =>
  textSignature?.startsWith("{")
    ? phaseSchema.safeParse(parseJson(textSignature)).data?.phase
    : undefined;

/** Drops the blocks marked as commentary if the same message also has a final answer. */
export function withoutCommentary(blocks: readonly Block[]): readonly Block[] {
  const hasFinal = blocks.some((block) => textOf(block) && phaseOf(block) === "final_answer");
  return hasFinal ? blocks.filter((block) => phaseOf(block) !== "commentary") : blocks;
}

/** All the text of a message's `content`, with a blank line between blocks, if it has any. */
export function extractTextMessageContent(content: unknown): string | undefined {
  if (typeof content === "string") return content;
  const texts = withoutCommentary(blocksOf(content)).flatMap((block) => textOf(block) ?? []);
  return texts.length > 0 ? texts.join("\n\n") : undefined;
}

const TOOL_CALL = /^tool_?(?:call|use)$/i;
const MESSAGE_TOOL = /^(?:mcp__.+__)?message$/;
const sendSchema = z.object({
  action: z.enum(["send", "reply", "thread-reply", "sendAttachment", "broadcast"]).optional(),
  dryRun: z.literal(false).optional(),
  text: maybeString,
  message: maybeString,
  content: maybeString,
  caption: maybeString,
});

/** The text that a block sends through a message tool, if it is such a call. */
export function sentText(block: Block): string | undefined {
  if (!TOOL_CALL.test(block.type) || !MESSAGE_TOOL.test(block.name ?? "")) return undefined;
  const input = block.arguments ?? block.input;
  const send = sendSchema.safeParse(typeof input === "string" ? parseJson(input) : input).data;
  return send?.message || send?.text || send?.content || send?.caption;
}
