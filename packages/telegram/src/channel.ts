import { setMaxListeners } from "node:events";
import type { Access, Channel, ChatSettings, Reporter } from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import type { Bot, Context } from "grammy";
import { createChats } from "./chats.js";
import { createClient } from "./client.js";
import { download } from "./download.js";
import { type Keep, listen } from "./listen.js";
import { createMenu } from "./menu.js";
import { settingsSchema, type TelegramOptions } from "./options.js";
import { render, renderRest, type TelegramPart } from "./render.js";
import { remove, send, typing } from "./send.js";
import { MAX_FILE_BYTES } from "./upload.js";

/** A channel over a grammY bot. Updates that are not Turnkeeper's go on to the bot's handlers. */
export function telegram<C extends Context>(
  bot: Bot<C>,
  options: TelegramOptions,
): Channel<TelegramPart> & Access {
  const settings = parseOptions("telegram", settingsSchema, options);
  const client = createClient(bot, settings);
  let reporter: Reporter | undefined;
  const chats = createChats(settings, (report) => reporter?.(report));
  const background: Promise<unknown>[] = [];
  let stopping: AbortController | undefined;

  async function stop(): Promise<void> {
    stopping?.abort();
    // Work that is ending may still hand over more.
    for (const work of background) await work;
  }

  return {
    platform: "telegram",
    get admins(): readonly string[] {
      return chats.access.admins;
    },
    get blocked(): readonly string[] {
      return chats.access.blocked;
    },
    // A schedule belongs to the conversation, which stays at a group's first id.
    get chats(): readonly ChatSettings[] {
      return chats.access.chats.map((chat) => ({ ...chat, id: chats.home(chat.id) }));
    },
    setAccess: chats.access.setAccess,
    maxFileBytes: MAX_FILE_BYTES,
    idempotent: false,
    settings: chats.settings,
    render,
    renderRest,
    send: (delivery) => send(client, chats, delivery),
    remove: (place, id, signal) => remove(client, chats, place, id, signal),
    typing: (place, signal) => typing(client, chats, place, signal),
    download: (attachment, maxBytes, signal) => download(client, attachment, maxBytes, signal),
    stop,

    async listen(connect, report): Promise<void> {
      if (stopping?.signal.aborted === false) {
        throw new Error("This Telegram channel is listening already. Attach it only once.");
      }
      reporter = report;
      stopping = new AbortController();
      // Each webhook request in progress listens for the stop.
      setMaxListeners(0, stopping.signal);
      const shared = { client, chats, report, stopped: stopping.signal };
      const keep: Keep = (work) => {
        const failed = (error: unknown): void => {
          const message = `Telegram is not being received: ${client.describe(error)}. Restart the bot.`;
          if (!shared.stopped.aborted)
            report({ level: "error", event: "telegram-failed", message });
        };
        background.push(work.catch(failed));
      };
      try {
        await listen(
          bot,
          settings,
          { ...shared, menu: createMenu(shared, settings) },
          { connect, keep },
        );
      } catch (error) {
        await stop();
        throw error;
      }
    },
  };
}
