import { listOf, maybe } from "@turnkeeper/channel-kit";
import * as z from "zod";

export const id = z.string().regex(/^\d+$/);

export const idSchema = z.object({ id });

/** A list that is empty if it is absent or malformed. */
export const list = <T>(item: z.ZodType<T>): z.ZodType<T[]> => listOf(item).catch([]);

export const userSchema = z.object({
  id,
  username: z.string().catch("unknown"),
  global_name: maybe(z.string()),
  bot: maybe(z.boolean()),
});
export type User = z.infer<typeof userSchema>;

export const memberSchema = z.object({ nick: maybe(z.string()), roles: list(id) });

const permissions = z.string().regex(/^\d+$/).default("0");

export const channelSchema = z.object({
  id,
  type: z.number(),
  name: z.string().nullish(),
  guild_id: id.nullish(),
  parent_id: id.nullish(),
  owner_id: id.nullish(),
  recipients: z.array(idSchema).optional(),
  last_message_id: id.nullish(),
  permission_overwrites: z.array(z.object({ id, allow: permissions, deny: permissions })).nullish(),
  thread_metadata: z.object({ archive_timestamp: z.string().nullish() }).optional(),
});
export type RawChannel = z.infer<typeof channelSchema>;

export const threadListSchema = z.object({
  threads: z.array(channelSchema),
  has_more: z.boolean().default(false),
});

export const guildSchema = z.object({
  id,
  channels: z.array(channelSchema).default([]),
  threads: z.array(channelSchema).default([]),
});

export const rolesSchema = z.array(
  z.object({
    id,
    name: z.string(),
    permissions,
    mentionable: z.boolean().optional(),
    tags: z.object({ bot_id: id.optional() }).nullish(),
  }),
);

export type Role = z.infer<typeof rolesSchema>[number];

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
