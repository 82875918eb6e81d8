import { accessSchema, type ChatSettings, channelAccessSchema } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { isSnowflake } from "./api/snowflake.js";

const NOT_AN_ID =
  "A Discord id is all digits. Turn on Developer Mode, then right-click the server, channel, role or person and copy the id.";

/** The people and roles that have a right in a chat, by its `allowFrom`, `approvers` or `handover`. */
export const allowedIds = (chat: ChatSettings | undefined): string[] =>
  [chat?.allowFrom, chat?.approvers, chat?.handover].flatMap((ids) =>
    Array.isArray(ids) ? ids : [],
  );

const hasOnlyIds = (chats: readonly ChatSettings[]): boolean =>
  chats.flatMap((chat) => [chat.id, ...allowedIds(chat)]).every(isSnowflake);

const { chats, admins, blocked } = channelAccessSchema.shape;

export const discordAccessSchema = channelAccessSchema.extend({
  chats: chats.refine((given) => !Array.isArray(given) || hasOnlyIds(given), {
    error: NOT_AN_ID,
  }),
  admins: admins.refine((ids) => ids.every(isSnowflake), { error: NOT_AN_ID }),
  blocked: blocked.refine((ids = []) => ids.every(isSnowflake), { error: NOT_AN_ID }),
});

export const optionsSchema = discordAccessSchema.extend({
  /** With it, the channel logs the client in and out itself. Without it, you do. */
  token: z
    .string()
    .trim()
    .overwrite((token) => token.replace(/^Bot\s+/i, ""))
    .regex(/^[!-~]+$/, { error: "Expected the bot's token, which is not empty and has no spaces." })
    .optional(),
});

export type DiscordOptions = z.input<typeof optionsSchema>;

/** The options as plain data, such as a config file has: `chats` is a list. */
export const discordOptionsSchema = optionsSchema.extend({
  chats: accessSchema.shape.chats.refine(hasOnlyIds, { error: NOT_AN_ID }),
});
