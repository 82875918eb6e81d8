import {
  type Access,
  createAccess,
  createLifecycle,
  type Pace,
  paced,
  withAccess,
} from "@turnkeeper/channel-kit";
import { type Channel, type ChatSettings, parseOptions } from "@turnkeeper/core/adapter";
import type { Bot, Context } from "grammy";
import { createChats, isGroup } from "./chats.js";
import { createClient } from "./client.js";
import { download } from "./inbound/download.js";
import { listen } from "./inbound/listen.js";
import { settingsSchema, type TelegramOptions, telegramAccessSchema } from "./options.js";
import { MAX_FILE_BYTES } from "./outbound/files.js";
import { render, type TelegramPart } from "./outbound/render.js";
import { remove, send, typing } from "./outbound/send.js";

/** Telegram takes about 20 posts and edits a minute in a group, over all of its topics. */
const GROUP_PACE: Pace = { posts: 20, perMs: 60_000, reserved: 8 };
/** In a direct chat, it takes about one a second. */
const DIRECT_PACE: Pace = { posts: 60, perMs: 60_000, reserved: 10 };

/** At this interval, the edits of one post use just the share that is not reserved for answers. */
const editInterval = ({ posts, perMs, reserved }: Pace): number => perMs / (posts - reserved);

/** A channel over a grammY bot. Updates that are not Turnkeeper's go on to the bot's handlers. */
export function telegram<C extends Context>(
  bot: Bot<C>,
  options: TelegramOptions,
): Channel<TelegramPart> & Access {
  const settings = parseOptions("telegram", settingsSchema, options);
  const client = createClient(bot, settings);
  const lifecycle = createLifecycle("Telegram", client.describe);
  const access = createAccess(settings, lifecycle, telegramAccessSchema);
  const chats = createChats(access, lifecycle.inbox);

  const channel: Omit<Channel<TelegramPart>, "admins"> = {
    platform: "telegram",
    // A schedule belongs to the conversation, which stays at a group's first id.
    get chats(): readonly ChatSettings[] {
      return access.chats.map((chat) => ({ ...chat, id: chats.firstId(chat.id) }));
    },
    maxFileBytes: MAX_FILE_BYTES,
    idempotent: false,
    editIntervalMs: (direct) => editInterval(direct ? DIRECT_PACE : GROUP_PACE),
    redact: client.redact,
    settings: chats.settings,
    isDirect: async (chat) => !isGroup(chat),
    listen: lifecycle.listen((listening) => listen(bot, { ...listening, client, chats, settings })),
    stop: lifecycle.stop,
    render,
    send: paced<TelegramPart>(
      (delivery) => send(client, chats, delivery),
      ({ chat }) => (isGroup(chat) ? GROUP_PACE : DIRECT_PACE),
    ),
    remove: (place, id, signal) => remove(client, chats, place, id, signal),
    typing: (place, signal) => typing(client, chats, place, signal),
    download: (attachment, maxBytes, signal) => download(client, attachment, maxBytes, signal),
  };
  return withAccess(access, channel);
}
