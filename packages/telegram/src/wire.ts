import * as z from "zod";

// Only the fields that the channel reads. All others pass, for the bot's own handlers.

const userSchema = z.object({
  id: z.number(),
  is_bot: z.boolean().optional(),
  first_name: z.string(),
  last_name: z.string().optional(),
});
export type WireUser = z.infer<typeof userSchema>;

const chatSchema = z.object({ id: z.number(), type: z.string(), title: z.string().optional() });

const entitiesSchema = z.array(
  z.object({
    type: z.string(),
    offset: z.number(),
    length: z.number(),
    url: z.string().optional(),
    user: z.object({ id: z.number() }).optional(),
  }),
);

const fileSchema = z.object({
  file_id: z.string(),
  file_size: z.number().optional(),
  file_name: z.string().optional(),
  mime_type: z.string().optional(),
  emoji: z.string().optional(),
});
export type WireFile = z.infer<typeof fileSchema>;

const contentSchema = z
  .looseObject({
    from: userSchema,
    sender_chat: chatSchema,
    author_signature: z.string(),
    text: z.string(),
    entities: entitiesSchema,
    caption: z.string(),
    caption_entities: entitiesSchema,
    photo: z.array(fileSchema),
    voice: fileSchema,
    animation: fileSchema,
    document: fileSchema,
    audio: fileSchema,
    video: fileSchema,
    video_note: fileSchema,
    sticker: fileSchema,
  })
  .partial();
export type WireContent = z.infer<typeof contentSchema>;

const placedSchema = z.object({
  message_id: z.number(),
  chat: chatSchema,
  message_thread_id: z.number().optional(),
  is_topic_message: z.boolean().optional(),
});
export type WirePlaced = z.infer<typeof placedSchema>;

export const messageSchema = contentSchema.extend({
  ...placedSchema.shape,
  date: z.number(),
  media_group_id: z.string().optional(),
  is_automatic_forward: z.boolean().optional(),
  reply_to_message: contentSchema.optional(),
  external_reply: contentSchema.optional(),
  quote: z.object({ text: z.string() }).optional(),
  migrate_to_chat_id: z.number().optional(),
  migrate_from_chat_id: z.number().optional(),
});
export type WireMessage = z.infer<typeof messageSchema>;

export const pressSchema = z.object({
  id: z.string(),
  from: userSchema,
  data: z.string().startsWith("tk:"),
  message: placedSchema,
});
export type WirePress = z.infer<typeof pressSchema>;

export const updateSchema = z.looseObject({ update_id: z.int() });
export type WireUpdate = z.infer<typeof updateSchema>;
