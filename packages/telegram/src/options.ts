import { accessSchema, type ChatSettings, channelAccessSchema } from "@turnkeeper/core/adapter";
import * as z from "zod";

export const telegramWebhookSchema = z.strictObject({
  /** Where Telegram posts: the public address of a TLS proxy in front of `port`. */
  url: z.url({
    protocol: /^https?$/,
    error: "Expected a URL, such as https://example.com/telegram.",
  }),
  secret: z.string().regex(/^[\w-]{1,256}$/, "Use 1 to 256 letters, digits, _ and -."),
  port: z.int().min(1).max(65_535),
  host: z.string().min(1).default("127.0.0.1"),
  /** The path of `url`, unless the proxy changes it. */
  path: z.string().startsWith("/").optional(),
});
export type WebhookSettings = z.output<typeof telegramWebhookSchema>;

const NOT_AN_ID =
  "handover and approvers take people's ids, which are all digits. A username does not work.";

/** An anonymous admin has the id of the group, which is negative. */
const hasOnlyIds = (chats: readonly ChatSettings[]): boolean =>
  chats.every(({ handover = [], approvers = [] }) =>
    [...handover, ...approvers].every((id) => /^-?\d+$/.test(id)),
  );

export const telegramAccessSchema = channelAccessSchema.extend({
  chats: channelAccessSchema.shape.chats.refine((it) => !Array.isArray(it) || hasOnlyIds(it), {
    error: NOT_AN_ID,
  }),
});

export const settingsSchema = telegramAccessSchema.extend({
  /** Left out, the channel is only a middleware, and the bot's owner fetches the updates. */
  receive: z
    .union([z.literal("poll"), z.strictObject({ webhook: telegramWebhookSchema })], {
      error: 'Expected "poll" or { webhook: { url, secret, port } }.',
    })
    .optional(),
  /** With `receive`: the kinds of update for the bot's other handlers, if not the usual ones. */
  allowedUpdates: z.array(z.string()).optional(),
  /** Where the chat commands are offered: in the listed chats, in every chat, or nowhere. */
  menu: z.enum(["listed", "everywhere", "off"]).default("listed"),
  /** How long a call to Telegram may take. */
  timeoutSeconds: z.number().positive().max(3600).default(30),
});
export type TelegramOptions = z.input<typeof settingsSchema>;
export type Settings = z.output<typeof settingsSchema>;

/** The options as plain data, such as a config file has: `chats` is a list. */
export const telegramOptionsSchema = settingsSchema.extend({
  chats: accessSchema.shape.chats.refine(hasOnlyIds, { error: NOT_AN_ID }),
});

export const webhookOf = ({ receive }: Settings): WebhookSettings | undefined =>
  typeof receive === "object" ? receive.webhook : undefined;

/** The ids in `chats`. A function names none in advance. */
export const listedIds = ({ chats }: Settings): string[] | undefined =>
  typeof chats === "function" ? undefined : chats.map(({ id }) => id);

/** Telegram remembers the last list, so one is always given. An empty one means the usual kinds. */
export const updateKinds = ({ allowedUpdates }: Settings): string[] =>
  allowedUpdates
    ? [...new Set(["message", "edited_message", "callback_query", ...allowedUpdates])]
    : [];
