import * as z from "zod";

const id = z.string().regex(/^\d+$/);

export const idSchema = z.object({ id });

export const userSchema = z.object({
  id,
  username: z.string(),
  global_name: z.string().nullish(),
  bot: z.boolean().optional(),
});
export type User = z.infer<typeof userSchema>;

const memberSchema = z.object({ nick: z.string().nullish() });

/** What a message shares with a forwarded copy of one. */
const bodySchema = z.object({
  content: z.string().default(""),
  flags: z.number().default(0),
  mentions: z.array(userSchema.extend({ member: memberSchema.nullish() })).default([]),
  mention_roles: z.array(id).default([]),
  attachments: z
    .array(
      z.object({
        id,
        filename: z.string(),
        content_type: z.string().nullish(),
        size: z.number(),
        url: z.string(),
      }),
    )
    .default([]),
  sticker_items: z.array(z.object({ name: z.string() })).default([]),
  embeds: z.array(z.object({ title: z.string().nullish() })).default([]),
  components: z.array(z.unknown()).default([]),
  poll: z.object({ question: z.object({ text: z.string().nullish() }) }).nullish(),
});
export type Body = z.infer<typeof bodySchema>;

const plainMessageSchema = bodySchema.extend({
  id,
  channel_id: id,
  type: z.number(),
  author: userSchema,
  member: memberSchema.nullish(),
  webhook_id: id.nullish(),
});

export const messageSchema = plainMessageSchema.extend({
  guild_id: id.nullish(),
  message_reference: z.object({ message_id: id.optional() }).nullish(),
  referenced_message: plainMessageSchema.nullish(),
  message_snapshots: z.array(z.object({ message: bodySchema })).default([]),
});
export type Message = z.infer<typeof messageSchema>;

export const channelSchema = z.object({
  id,
  type: z.number(),
  name: z.string().nullish(),
  guild_id: id.nullish(),
  parent_id: id.nullish(),
  last_message_id: id.nullish(),
  thread_metadata: z.object({ archive_timestamp: z.string() }).optional(),
});
export type RawChannel = z.infer<typeof channelSchema>;

export const threadListSchema = z.object({
  threads: z.array(channelSchema),
  has_more: z.boolean().default(false),
});

export const guildSchema = z.object({
  channels: z.array(idSchema).default([]),
  threads: z.array(idSchema).default([]),
});

export const rolesSchema = z.array(
  z.object({ id, name: z.string(), tags: z.object({ bot_id: id.optional() }).nullish() }),
);

export const applicationSchema = z.object({ flags: z.number().default(0) });

export const commandsSchema = z.array(
  z.object({ id, type: z.number().default(1), name: z.string(), description: z.string() }),
);

export const interactionSchema = z.object({
  id,
  application_id: id,
  token: z.string(),
  type: z.number(),
  guild_id: id.nullish(),
  channel: channelSchema,
  user: userSchema.optional(),
  member: memberSchema.extend({ user: userSchema }).optional(),
  data: z.object({
    id: z.union([z.string(), z.number()]).optional(),
    name: z.string().optional(),
    custom_id: z.string().optional(),
    options: z.array(z.object({ value: z.unknown().optional() })).default([]),
  }),
});
export type Interaction = z.infer<typeof interactionSchema>;
