import {
  type Access,
  BoundedMap,
  createLifecycle,
  createQueues,
  type Listening,
  paced,
  retryStore,
  withAccess,
} from "@turnkeeper/channel-kit";
import { type Bot, type Channel, type Place, parseOptions } from "@turnkeeper/core/adapter";
import { ChannelType, type Client } from "discord.js";
import { createDiscordAccess } from "./access.js";
import { createDirectory } from "./api/directory.js";
import { unlessDenied } from "./api/failures.js";
import { createApi, ignoredBody } from "./api/rest.js";
import { lastIdAt } from "./api/snowflake.js";
import { hearsNothing, missingIntents } from "./gateway/intents.js";
import { joinUsersLogin, startOwnLogin } from "./gateway/start.js";
import { loadDirectChats } from "./inbound/backfill.js";
import type { Context } from "./inbound/context.js";
import { createCursors } from "./inbound/cursors.js";
import { download } from "./inbound/download.js";
import { reconcilePlace } from "./inbound/reconcile.js";
import { presentRoles } from "./inbound/roles.js";
import { type DiscordOptions, optionsSchema } from "./options.js";
import { render } from "./outbound/render.js";
import { createSender, MAX_FILE_BYTES } from "./outbound/send.js";

/**
 * Discord tells its rate limits only in its responses. Five posts in five seconds is the usual one,
 * and each thread has its own.
 */
const PACE = { posts: 5, perMs: 5000, reserved: 2 };
const EDIT_INTERVAL_MS = 2000;

/** A Channel over a discord.js client. With a `token` it logs in and out itself. */
export function discord(client: Client, options: DiscordOptions): Channel & Access {
  const { token, ...lists } = parseOptions("discord", optionsSchema, options);
  const api = createApi(client, token);
  const directory = createDirectory(client, api);
  const lifecycle = createLifecycle("Discord", api.describe);
  const access = createDiscordAccess(lists, lifecycle);
  const sender = createSender({ api, directory, access, lifecycle });
  let context: Context | undefined;

  async function start(listening: Listening): Promise<void> {
    const missing = missingIntents(client);
    if (hearsNothing(client)) throw new Error(missing.join("\n"));
    for (const message of missing) {
      listening.report({ level: "warn", event: "discord-intent", message });
    }
    const startId = lastIdAt(Date.now());

    async function connect(bot: Bot): Promise<Context> {
      const inbox = await listening.connect(bot);
      const state = {
        queues: createQueues(),
        reconciled: new Map(),
        editTimes: new BoundedMap<number>(),
      };
      const connected = { ...listening, ...state, client, api, directory, access, bot, inbox };
      context = connected;
      await retryStore(listening, async () => {
        const cursors = createCursors(connected);
        for (const chat of access.ids()) await cursors.start(chat, startId);
        await access.loadAncestors();
        await loadDirectChats(connected);
      });
      return connected;
    }

    const login = { client, api, listening, connect };
    await (token === undefined ? joinUsersLogin(login) : startOwnLogin(login, token));
  }

  const channel: Omit<Channel, "admins"> & Pick<Access, "setAccess"> = {
    platform: "discord",
    idempotent: true,
    maxFileBytes: MAX_FILE_BYTES,
    editIntervalMs: () => EDIT_INTERVAL_MS,
    redact: api.redact,
    setAccess: access.setAccess,
    settings: access.settings,
    loadSettings: access.loadSettings,
    async placeOf(id: string): Promise<Place> {
      const place = await directory.placeOf(id);
      if (place.thread) await access.saveParent(place.thread, place.chat);
      return place;
    },
    async isDirect(chat: string, signal: AbortSignal): Promise<boolean> {
      const found = await unlessDenied(directory.lookUp(chat, signal));
      return found !== undefined && "type" in found && found.type === ChannelType.DM;
    },
    listen: lifecycle.listen(start),
    stop: lifecycle.stop,
    async reconcile(place: Place, signal: AbortSignal): Promise<void> {
      if (context) await reconcilePlace({ ...context, signal }, place);
    },
    rolesOf: async (place, person, signal) =>
      context && presentRoles({ ...context, signal }, place, person),
    render,
    send: paced(sender.send, ({ chat, thread }) => ({ ...PACE, key: thread ?? chat })),
    remove: sender.remove,
    async typing(place: Place, signal?: AbortSignal): Promise<void> {
      const { id, isForum } = await directory.resolve(place, signal);
      if (!isForum) await api.call(`POST /channels/${id}/typing`, ignoredBody, { signal });
    },
    download: (attachment, maxBytes, signal) => download(api, attachment, maxBytes, signal),
  };
  return withAccess(access.lists, channel);
}
