import { storeMessage } from "@turnkeeper/channel-kit";
import * as z from "zod";
import { isDirectChannel, tsAt } from "../api/ids.js";
import type { Context } from "../inbound/context.js";
import { setStart } from "../inbound/notes.js";
import { readable, senderOf } from "../inbound/translate.js";
import { isCommand } from "./typed.js";

const slashSchema = z.object({
  command: z.string(),
  text: z.string().catch(""),
  channel_id: z.string(),
  user_id: z.string(),
  trigger_id: z.string(),
});

const NOT_LISTED = "The bot does not answer in this chat. An admin can allow it here.";

/**
 * Stores a slash command, and resolves to a private answer if there is one. `/turnkeeper new` is
 * `/new`, and so is a `/new` that the app has. Any other words after the name are a question.
 */
export async function takeSlashCommand(
  context: Context,
  payload: unknown,
): Promise<string | undefined> {
  const { command, text, channel_id, user_id, trigger_id } = slashSchema.parse(payload);
  const words = text.trim() || "help";
  const readings = [`${command} ${text}`.trim(), words.replace(/^[/!]?/, "/")];
  // The command may be typed in a direct chat with somebody else, where the bot cannot post.
  const direct = isDirectChannel(channel_id);
  const place = { chat: direct ? user_id : channel_id };
  const message = {
    id: trigger_id,
    sender: await senderOf(context, user_id),
    text: await readable(context, readings.find(isCommand) ?? words),
    sentAt: Date.now(),
    direct,
    callsBot: true,
    fromBot: false,
  };
  const isListed = context.access.settings(place) !== undefined;
  if (!(await storeMessage(context.inbox, { place, message, isListed }))) return NOT_LISTED;
  // The command has listed the chat, so what is said there from now on is caught up after downtime.
  if (!isListed) await setStart(context, place.chat, tsAt(message.sentAt));
  return undefined;
}
