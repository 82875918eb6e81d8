import { listOf, maybe } from "@turnkeeper/channel-kit";
import * as z from "zod";

// These schemas name only the fields that the channel reads. The bot's own handlers get them all.

type Lenient<Shape extends z.ZodRawShape> = {
  [Key in keyof Shape]: z.ZodCatch<z.ZodOptional<Shape[Key]>>;
};

/** An object in which a malformed field counts as absent, so that the rest of it arrives. */
export function lenient<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Lenient<Shape>> {
  const fields = Object.entries(shape).map(([key, field]) => [key, maybe(field as z.ZodType)]);
  return z.object(Object.fromEntries(fields) as Lenient<Shape>);
}

export const string = z.string();
export const number = z.number();
export const boolean = z.boolean();

/** A user or a chat. */
export const partySchema = lenient({
  is_bot: boolean,
  type: string,
  title: string,
  first_name: string,
  last_name: string,
  username: string,
}).extend({ id: number });
export type WireParty = z.infer<typeof partySchema>;

export const entitiesSchema = listOf(
  lenient({ url: string, language: string, user: partySchema, unix_time: number }).extend({
    type: string,
    offset: z.int().min(0),
    length: z.int().min(1),
  }),
);
export type WireEntity = z.infer<typeof entitiesSchema>[number];

const originSchema = lenient({
  sender_user: partySchema,
  sender_user_name: string,
  sender_chat: partySchema,
  chat: partySchema,
  author_signature: string,
});
export type WireOrigin = z.infer<typeof originSchema>;

/** A message, or the one that it replies to. `attachments.ts` and `rich.ts` read the rest. */
const contentSchema = lenient({
  message_id: number,
  from: partySchema,
  sender_chat: partySchema,
  author_signature: string,
  sender_tag: string,
  forward_origin: originSchema,
  text: string,
  entities: entitiesSchema,
  caption: string,
  caption_entities: entitiesSchema,
}).loose();
export type WireContent = z.infer<typeof contentSchema>;

const placedSchema = lenient({ message_thread_id: number, is_topic_message: boolean }).extend({
  message_id: number,
  chat: partySchema,
});
export type WirePlaced = z.infer<typeof placedSchema>;

export const messageSchema = contentSchema.extend({
  ...placedSchema.shape,
  ...lenient({
    date: number,
    edit_date: number,
    media_group_id: string,
    is_automatic_forward: boolean,
    reply_to_message: contentSchema,
    external_reply: lenient({ origin: originSchema }).loose(),
    reply_to_story: lenient({ chat: partySchema }),
    reply_to_checklist_task_id: number,
    reply_to_poll_option_id: string,
    quote: lenient({ entities: entitiesSchema }).extend({ text: string }),
    migrate_to_chat_id: number,
    migrate_from_chat_id: number,
  }).shape,
});
export type WireMessage = z.infer<typeof messageSchema>;

export const pressSchema = z.object({
  id: string,
  from: partySchema,
  data: string.startsWith("tk:"),
  message: placedSchema,
});
export type WirePress = z.infer<typeof pressSchema>;

export const updateSchema = z.looseObject({ update_id: z.int() });
export type WireUpdate = z.infer<typeof updateSchema>;
