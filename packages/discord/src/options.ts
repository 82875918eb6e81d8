import { channelAccessSchema } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { isSnowflake } from "./snowflake.js";

const NOT_AN_ID =
  "A Discord id is all digits. Turn on Developer Mode, then right-click the channel or person and copy the id.";

const { chats, admins } = channelAccessSchema.shape;

export const discordOptionsSchema = channelAccessSchema.extend({
  chats: chats.refine(
    (given) => !Array.isArray(given) || given.every(({ id }) => isSnowflake(id)),
    {
      error: NOT_AN_ID,
    },
  ),
  admins: admins.refine((ids) => ids.every(isSnowflake), { error: NOT_AN_ID }),
  /** With it, the channel logs the client in and out itself. Without it, you do. */
  token: z
    .string()
    .trim()
    .overwrite((token) => token.replace(/^Bot\s+/i, ""))
    .regex(/^[!-~]+$/, { error: "Expected the bot's token, which is not empty and has no spaces." })
    .optional(),
});

export type DiscordOptions = z.input<typeof discordOptionsSchema>;
