// Discord's message object. Only its ids are required: any other field that is malformed counts as
// absent, so that the rest of the message still arrives.
import { maybe } from "@turnkeeper/channel-kit";
import * as z from "zod";
import { id, list, memberSchema, userSchema } from "./payloads.js";

const text = maybe(z.string());
const count = maybe(z.number());
const flag = maybe(z.boolean());
const named = z.object({ name: text });

const emojiSchema = z.object({ id: maybe(id), name: text });
export type Emoji = z.infer<typeof emojiSchema>;

const mediaSchema = z.object({
  id: maybe(id),
  url: text,
  proxy_url: text,
  content_type: text,
  description: text,
});
export type Media = z.infer<typeof mediaSchema>;

/** The fields of every type of component that people read. */
const leafSchema = z.object({
  content: text,
  label: text,
  emoji: maybe(emojiSchema),
  url: text,
  placeholder: text,
  options: list(z.object({ label: text, description: text })),
  description: text,
  media: maybe(mediaSchema),
  file: maybe(mediaSchema),
  name: text,
  size: count,
});
export interface Component extends z.infer<typeof leafSchema> {
  components: Component[];
  items: Component[];
  accessory?: Component | undefined;
}
const child = z.lazy(() => componentSchema);
const componentSchema: z.ZodType<Component> = leafSchema.extend({
  components: list(child),
  items: list(child),
  accessory: maybe(child),
});

const embedSchema = z.object({
  type: text,
  url: text,
  provider: maybe(named),
  author: maybe(named),
  title: text,
  description: text,
  fields: list(z.object({ name: text, value: text })),
  image: maybe(mediaSchema),
  thumbnail: maybe(mediaSchema),
  video: maybe(mediaSchema),
  footer: maybe(z.object({ text })),
  timestamp: text,
  components: list(componentSchema),
});
export type Embed = z.infer<typeof embedSchema>;

const pollMediaSchema = z.object({ text, emoji: maybe(emojiSchema) });
const pollSchema = z.object({
  question: maybe(pollMediaSchema),
  answers: list(z.object({ answer_id: count, poll_media: pollMediaSchema })),
  allow_multiselect: flag,
  expiry: text,
  results: maybe(z.object({ answer_counts: list(z.object({ id: count, count })) })),
});
export type Poll = z.infer<typeof pollSchema>;

const stickerSchema = z.object({ name: text, description: text });

/** What a message shares with a forwarded copy of one. */
const bodySchema = z.object({
  content: z.string().catch(""),
  flags: z.number().catch(0),
  mentions: list(userSchema.extend({ member: maybe(memberSchema) })),
  mention_roles: list(id),
  mention_channels: list(z.object({ id, name: z.string() })),
  attachments: list(
    z.object({
      id: maybe(id),
      filename: z.string().catch("file"),
      title: text,
      description: text,
      content_type: text,
      size: count,
      url: text,
    }),
  ),
  sticker_items: list(stickerSchema),
  stickers: list(stickerSchema),
  embeds: list(embedSchema),
  components: list(componentSchema),
  poll: maybe(pollSchema),
  activity: maybe(z.object({})),
  application: maybe(named),
  interaction: maybe(z.object({ name: text, user: maybe(userSchema) })),
  shared_client_theme: maybe(z.object({ colors: list(z.string()) })),
});
export type Body = z.infer<typeof bodySchema>;

const plainMessageSchema = bodySchema.extend({
  id,
  channel_id: id,
  type: z.number().catch(0),
  author: userSchema.catch({ id: "0", username: "unknown" }),
  member: maybe(memberSchema),
  webhook_id: maybe(id),
  edited_timestamp: text,
  message_reference: maybe(z.object({ type: count, message_id: maybe(id) })),
  message_snapshots: list(z.object({ message: bodySchema })),
});
export type PlainMessage = z.infer<typeof plainMessageSchema>;

export const messageSchema = plainMessageSchema.extend({
  guild_id: maybe(id),
  referenced_message: maybe(plainMessageSchema),
});
export type Message = z.infer<typeof messageSchema>;

/** MESSAGE_DELETE has one `id`, and MESSAGE_DELETE_BULK has `ids`. */
export const deletionSchema = z.object({
  id: maybe(id),
  ids: list(id),
  channel_id: id,
  guild_id: maybe(id),
});
export type Deletion = z.infer<typeof deletionSchema>;
