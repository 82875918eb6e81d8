import * as z from "zod";
import type { Failure } from "./client.js";

export const meSchema = z.looseObject({
  id: z.number(),
  username: z.string(),
  can_read_all_group_messages: z.boolean().optional(),
});
export type Me = z.infer<typeof meSchema>;

/** Telegram answers 404 to a token that has the wrong form. */
export const isBadToken = ({ code }: Failure): boolean => code === 401 || code === 404;

export const BAD_TOKEN =
  "Telegram refused the bot token. Copy it again from @BotFather (/mybots, then API Token).";

export const PRIVACY_REMEDY =
  "Make the bot an admin of the group, or send /setprivacy to @BotFather, choose Disable, and then remove the bot from the group and add it again.";
