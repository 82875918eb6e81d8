import * as z from "zod";
import type { TelegramEntity, Wire } from "./types.js";

/** Thrown by a method to answer as Telegram does when it refuses a call. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    description: string,
    readonly parameters?: Wire,
  ) {
    super(description);
  }
}

export function badRequest(reason: string, parameters?: Wire): Refusal {
  return new Refusal(400, `Bad Request: ${reason}`, parameters);
}

export function read<Schema extends z.ZodType>(schema: Schema, payload: Wire): z.output<Schema> {
  const result = schema.safeParse(payload);
  if (result.success) return result.data;
  throw badRequest(`can't parse ${result.error.issues[0]?.path.join(".")}`);
}

const entitySchema = z.object({
  type: z.enum([
    "mention",
    "hashtag",
    "cashtag",
    "bot_command",
    "url",
    "email",
    "phone_number",
    "bold",
    "italic",
    "underline",
    "strikethrough",
    "spoiler",
    "code",
    "pre",
    "blockquote",
    "expandable_blockquote",
    "text_link",
    "text_mention",
    "custom_emoji",
  ]),
  offset: z.int().min(0),
  length: z.int().min(1),
  url: z.string().optional(),
  language: z.string().optional(),
});

const buttonSchema = z.object({ text: z.string().min(1), callback_data: z.string().optional() });
export type Key = z.infer<typeof buttonSchema>;

const keyboardSchema = z.object({
  reply_markup: z.object({ inline_keyboard: z.array(z.array(buttonSchema)) }).optional(),
});

const textSchema = z.object({
  text: z.string().default(""),
  entities: z.array(entitySchema).default([]),
  parse_mode: z.string().optional(),
});

export interface Formatted {
  text: string;
  entities: TelegramEntity[];
}

/** The text as Telegram would keep it. */
export function readText(payload: Wire): Formatted {
  const { text, entities, parse_mode } = read(textSchema, payload);
  if (parse_mode) throw badRequest("the stand-in takes entities, and has no parse_mode");
  if (text === "") throw badRequest("message text is empty");
  if (/\p{Cs}/u.test(text)) throw badRequest("text must be encoded in UTF-8");
  if (Buffer.byteLength(text) > 32_768) throw badRequest("text is too long");
  for (const entity of entities) checkEntity(text, entity);
  const data = entities.map(({ url, language }) => url ?? language ?? "").join("");
  if (entities.length > 100 || Buffer.byteLength(data) > 9_500) {
    throw badRequest("ENTITIES_TOO_LONG");
  }
  if (!/[^\s\p{Cc}\u200b-\u200f\u2800]/u.test(text)) throw badRequest("text must be non-empty");

  const lead = Math.min(text.length - text.trimStart().length, ...entities.map((e) => e.offset));
  const kept = text.slice(lead).trimEnd();
  if (kept.length > 4096 && [...kept].length > 4096) throw badRequest("message is too long");
  return {
    text: kept,
    entities: entities
      .map((entity) => ({
        ...entity,
        offset: entity.offset - lead,
        length: Math.min(entity.length, kept.length - (entity.offset - lead)),
      }))
      .filter(({ length }) => length > 0),
  };
}

function checkEntity(text: string, { type, offset, length, url = "" }: TelegramEntity): void {
  const end = offset + length;
  if (end > text.length) {
    throw badRequest(`can't parse entities: entity at ${offset} ends after the end of the text`);
  }
  if ([offset, end].some((index) => (text.codePointAt(index - 1) ?? 0) > 0xffff)) {
    throw badRequest(
      `can't parse entities: entity at ${offset} is in the middle of a UTF-16 symbol`,
    );
  }
  if (type !== "text_link") return;
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const isWeb = /^https?:$/.test(parsed?.protocol ?? "") && parsed?.hostname.includes(".");
  if (!isWeb && parsed?.protocol !== "tg:") {
    throw badRequest(`entity URL '${url}' is invalid: Wrong HTTP URL`);
  }
}

export function readKeys(payload: Wire): Key[] {
  const keys = read(keyboardSchema, payload).reply_markup?.inline_keyboard.flat() ?? [];
  if (keys.some(({ callback_data: data }) => data === "" || Buffer.byteLength(data ?? "") > 64)) {
    throw badRequest("BUTTON_DATA_INVALID");
  }
  return keys;
}

const TYPED = /(?<![\p{L}\p{N}_/@])(?:(@\w{3,32})|\/\w{1,64}(?:@\w{3,32})?)(?![\p{L}\p{N}_/])/gu;

/** The mentions and commands that Telegram marks in what a person types. */
export function detectEntities(text: string): TelegramEntity[] {
  return [...text.matchAll(TYPED)].map((match) => ({
    type: match[1] ? "mention" : "bot_command",
    offset: match.index,
    length: match[0].length,
  }));
}
