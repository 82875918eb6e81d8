import type { Access, Bot, Channel, Inbox, Place, Reporter } from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import type { Client } from "discord.js";
import { createApi, ignoredBody } from "./api.js";
import { createCursors } from "./cursors.js";
import { download } from "./download.js";
import type { Link } from "./link.js";
import { createListing } from "./listing.js";
import { type DiscordOptions, settingsSchema } from "./options.js";
import { createPosted } from "./posted.js";
import { hearsNothing, missingIntents } from "./remedies.js";
import { render } from "./render.js";
import { createDirectory } from "./rooms.js";
import { createSender, MAX_FILE_BYTES } from "./send.js";
import { lastIdAt } from "./snowflake.js";
import { attach, own } from "./start.js";
import { persist } from "./waiting.js";

/** A Channel over a discord.js client. With a `token` it logs in and out itself. */
export function discord(client: Client, options: DiscordOptions): Channel & Access {
  const { token, ...lists } = parseOptions("discord", settingsSchema, options);
  const api = createApi(client, token);
  const directory = createDirectory(client, api);
  const stopping = new AbortController();
  const { signal } = stopping;
  const running: Promise<unknown>[] = [];
  let inbox: Inbox | undefined;
  let report: Reporter | undefined;

  const listing = createListing(
    lists,
    () => inbox,
    (event) => report?.(event),
  );
  const { access, settings } = listing;

  function fail(error: unknown): void {
    if (signal.aborted) return;
    const message = `Discord is not being listened to. ${api.describe(error)}`;
    report?.({ level: "error", event: "discord-start-failed", message });
    inbox?.deaf(message);
  }

  async function stop(): Promise<void> {
    stopping.abort();
    // Work that was starting may have left more behind.
    while (running.length > 0) await Promise.all(running.splice(0));
  }

  return {
    platform: "discord",
    idempotent: true,
    maxFileBytes: MAX_FILE_BYTES,
    get admins() {
      return access.admins;
    },
    get blocked() {
      return access.blocked;
    },
    get chats() {
      return access.chats;
    },
    setAccess: listing.setAccess,
    settings,
    async loadSettings({ chat }: Place): Promise<void> {
      if (!listing.isFunction() && !access.settings({ chat })) await listing.load(chat);
    },
    async listen(connect: (bot: Bot) => Promise<Inbox>, reporter: Reporter): Promise<void> {
      if (report) throw new Error("A Discord channel listens once. Call discord() for another.");
      report = reporter;
      const missing = missingIntents(client);
      if (hearsNothing(client)) throw new Error(missing.join("\n"));
      for (const message of missing) reporter({ level: "warn", event: "discord-intent", message });
      const startId = lastIdAt(Date.now());

      async function open(bot: Bot): Promise<Link> {
        inbox = await connect(bot);
        const link = { client, api, directory, bot, inbox, report: reporter, listing };
        await persist(() => loadNotes(link, startId), signal, warnOfNotes(link));
        return link;
      }

      const keep = (work: Promise<unknown>): void => void running.push(work.catch(fail));
      const start = { client, api, report: reporter, signal, open, keep };
      try {
        await (token === undefined ? attach(start) : own(start, token));
      } catch (error) {
        await stop();
        throw new Error(api.describe(error));
      }
    },
    stop,
    render,
    ...createSender(
      api,
      directory,
      createPosted(api, () => inbox?.notes),
      settings,
      (event) => report?.(event),
    ),
    async typing(place: Place, until?: AbortSignal): Promise<void> {
      const channel = await directory.channelId(place, until);
      await api.call(`POST /channels/${channel}/typing`, ignoredBody, { signal: until });
    },
    download: (attachment, maxBytes, until) => download(api, attachment, maxBytes, until),
  };
}

async function loadNotes(link: Link, startId: string): Promise<void> {
  const cursors = createCursors(link);
  for (const chat of link.listing.ids()) await cursors.start(chat, startId);
  await link.listing.load();
  for (const [key, channel] of await link.inbox.notes.list("direct:")) {
    link.directory.known.set(key.slice("direct:".length), channel);
  }
}

const warnOfNotes =
  ({ api, report }: Link) =>
  (error: unknown): void => {
    const message = `Discord waits for the store; trying again. ${api.describe(error)}`;
    report({ level: "warn", event: "discord-note-failed", message });
  };
