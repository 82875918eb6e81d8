// What Slack accepts as a post's content, and whom that content notifies.
import * as z from "zod";
import { type Json, Refusal } from "./world.js";

const MOST_BLOCK_CHARACTERS = 13_000;

const words = (most: number): z.ZodString => z.string().min(1).max(most);
const flag = z.boolean().optional();
const style = z.strictObject({ bold: flag, italic: flag, strike: flag, code: flag }).optional();

const textOrLink = [
  z.strictObject({ type: z.literal("text"), text: z.string().min(1), style }),
  z.strictObject({ type: z.literal("link"), url: z.url(), text: z.string().optional(), style }),
] as const;

const elementSchema = z.union([
  ...textOrLink,
  z.strictObject({ type: z.literal("user"), user_id: z.string() }),
  z.strictObject({ type: z.literal("usergroup"), usergroup_id: z.string() }),
  z.strictObject({ type: z.literal("broadcast"), range: z.enum(["here", "channel", "everyone"]) }),
]);

const richSection = z.union([
  z.strictObject({
    type: z.enum(["rich_text_section", "rich_text_quote"]),
    elements: z.array(elementSchema).min(1),
  }),
  z.strictObject({
    type: z.literal("rich_text_preformatted"),
    elements: z.array(z.union(textOrLink)).min(1),
  }),
]);

const buttonSchema = z.strictObject({
  type: z.literal("button"),
  text: z.object({ type: z.literal("plain_text"), text: words(75) }),
  action_id: words(255),
  value: words(2000),
});
export type Button = z.infer<typeof buttonSchema>;

const actionsSchema = z.object({
  type: z.literal("actions"),
  elements: z
    .array(buttonSchema)
    .min(1)
    .max(25)
    .refine((all) => new Set(all.map(({ action_id }) => action_id)).size === all.length),
});

const blockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("rich_text"), elements: z.array(richSection).min(1) }),
  z.object({ type: z.literal("markdown"), text: words(12_000) }),
  z.object({
    type: z.literal("section"),
    text: z.looseObject({ type: z.enum(["mrkdwn", "plain_text"]), text: words(3000) }),
  }),
  actionsSchema,
]);
type Block = z.infer<typeof blockSchema>;

export function parseJson(text: string, code: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(code);
  }
}

export function readBlocks(json = "[]"): Block[] {
  const { data } = z.array(blockSchema).max(50).safeParse(parseJson(json, "invalid_blocks_format"));
  if (!data) throw new Refusal("invalid_blocks");
  if (json.length > MOST_BLOCK_CHARACTERS) throw new Refusal("msg_blocks_too_long");
  return data;
}

const tagsIn = (markup: string): string[] =>
  Array.from(markup.matchAll(/<(?:@|!subteam\^|!)(\w+)[|>]/g), ([, id = ""]) => id);

const bareMentionsIn = (text: string): string[] =>
  text.match(/(?<=(?:^|\s)@)(?:channel|here|everyone)\b/g) ?? [];

function pingsOf(block: Block): string[] {
  if (block.type === "markdown") return tagsIn(block.text);
  if (block.type === "section" && block.text.type === "mrkdwn") {
    const { text, verbatim } = block.text;
    return [...tagsIn(text), ...(verbatim ? [] : bareMentionsIn(text))];
  }
  if (block.type !== "rich_text") return [];
  return block.elements
    .flatMap(({ elements }): z.infer<typeof elementSchema>[] => elements)
    .flatMap((it) => {
      if (it.type === "broadcast") return it.range;
      if (it.type === "usergroup") return it.usergroup_id;
      return it.type === "user" ? it.user_id : [];
    });
}

/** Reads the content of a post or an edit. `parse` has another default in each of the two methods. */
export function readContent(
  args: Record<string, string>,
  { mostText, parse }: { mostText: number; parse: string },
): { text: string; blocks: Json[]; pinged: string[] } {
  const { markdown_text: markdown } = args;
  if (markdown !== undefined && (args.text ?? args.blocks) !== undefined)
    throw new Refusal("markdown_text_conflict");
  const [text, blocks] = [markdown ?? args.text ?? "", readBlocks(args.blocks)];
  if (text.trim() === "" && blocks.length === 0) throw new Refusal("no_text");
  if (text.length > (markdown === undefined ? mostText : 12_000)) throw new Refusal("msg_too_long");
  const linksNames = args.link_names === "true" || (args.parse ?? parse) !== "none";
  const pinged = [
    ...tagsIn(text),
    ...(linksNames ? bareMentionsIn(text) : []),
    ...blocks.flatMap(pingsOf),
  ];
  return { text, blocks, pinged: [...new Set(pinged)] };
}

export const buttonsIn = (blocks: readonly Json[]): Button[] =>
  blocks.flatMap((block) => actionsSchema.safeParse(block).data?.elements ?? []);
