import { passPress, warn } from "@turnkeeper/channel-kit";
import * as z from "zod";
import { ignoredAnswer, messageSchema, threadOf } from "../api/payloads.js";
import type { Context } from "../inbound/context.js";
import { senderOf } from "../inbound/translate.js";
import { escapeText } from "../outbound/blocks.js";
import { NO_PARSING } from "../outbound/send.js";

const pressSchema = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  message: messageSchema,
  actions: z.tuple([z.object({ value: z.string().startsWith("tk:") })]),
});

/** Stores the press of one of the bot's buttons, acknowledges it, and tells the person the outcome. */
export async function takePress(
  context: Context,
  payload: unknown,
  acknowledge: () => Promise<void>,
): Promise<void> {
  const { api, directory, inbox, edits, signal } = context;
  const { data } = pressSchema.safeParse(payload);
  if (!data) return acknowledge();
  const { user, message, actions } = data;
  const [channel, thread] = [data.channel.id, threadOf(message)];
  const place = {
    chat: await directory.chatOf(channel, user.id, signal),
    ...(thread && { thread }),
  };
  const press = { place, by: await senderOf(context, user.id), value: actions[0].value };

  const show = (method: string, args: object): Promise<unknown> =>
    api
      .call(method, { channel, ...NO_PARSING, ...args }, ignoredAnswer, signal)
      .catch((error) => warn(context, "press-unanswered", api.describe(error)));

  // Taking the buttons away writes the whole post again. The queue keeps that from undoing the edit
  // with which Turnkeeper then adds the verdict.
  const text = await edits(message.ts, async () => {
    const { accepted, text } = await passPress(context, inbox, press);
    await acknowledge();
    const blocks = message.blocks.filter(({ type }) => type !== "actions");
    if (accepted) await show("chat.update", { ts: message.ts, text: message.text, blocks });
    return text;
  });
  await show("chat.postEphemeral", { user: user.id, thread_ts: thread, text: escapeText(text) });
}
