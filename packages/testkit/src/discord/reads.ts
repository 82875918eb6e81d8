import * as z from "zod";
import {
  activeThreads,
  channelPayload,
  guildChannels,
  memberPayload,
  messagePayload,
  rolePayloads,
} from "./payloads.js";
import {
  knownMessage,
  missingAccess,
  parseForm,
  Refusal,
  type Routes,
  visibleRoom,
} from "./router.js";
import { may, roomAt, type World } from "./world.js";

const MESSAGE_CONTENT_LIMITED = 1 << 19;

const limit = z.coerce.number().int().min(1).max(100).default(50);
const snowflake = z.string().regex(/^\d+$/).transform(BigInt).optional();
const historySchema = z.object({ limit, after: snowflake, before: snowflake });
const archiveSchema = z.object({ limit, before: z.iso.datetime({ offset: true }).optional() });

/** The routes that change no chat. */
export function readRoutes(world: World): Routes {
  const inGuild = (id: string | undefined): void => {
    if (id !== world.guild) throw new Refusal(404, 10004, "Unknown Guild");
  };
  return {
    "GET /gateway/bot": () => ({
      body: {
        url: world.url.replace("http", "ws"),
        shards: 1,
        session_start_limit: { total: 1000, remaining: 999, reset_after: 0, max_concurrency: 1 },
      },
    }),
    "GET /users/@me": () => ({ body: world.bot }),
    "GET /users/@me/guilds": () => ({ body: [{ id: world.guild }] }),
    "GET /applications/@me": () => ({
      body: { id: world.bot.id, flags: world.messageContent ? MESSAGE_CONTENT_LIMITED : 0 },
    }),
    "POST /users/@me/channels": ({ body }) => {
      const chat = parseForm(z.object({ recipient_id: z.string() }), body).recipient_id;
      if (!world.users.has(chat)) throw new Refusal(400, 50033, "Invalid Recipient(s)");
      return { body: channelPayload(world, roomAt(world, { chat })) };
    },
    "GET /guilds/*/roles": ({ params }) => {
      inGuild(params[0]);
      return { body: rolePayloads(world) };
    },
    "GET /guilds/*/channels": ({ params }) => {
      inGuild(params[0]);
      return { body: guildChannels(world) };
    },
    "GET /guilds/*/members/*": ({ params }) => {
      inGuild(params[0]);
      const user = world.users.get(String(params[1]));
      if (!user) throw new Refusal(404, 10007, "Unknown Member");
      return { body: { ...memberPayload(world, user), user } };
    },
    "GET /guilds/*/threads/active": ({ params }) => {
      inGuild(params[0]);
      return { body: { threads: activeThreads(world), members: [] } };
    },
    "GET /channels/*": ({ params }) => ({
      body: channelPayload(world, visibleRoom(world, params[0])),
    }),
    "GET /channels/*/threads/archived/public": ({ params, query }) => {
      const parent = visibleRoom(world, params[0]);
      if (!may(parent, "history")) throw missingAccess();
      const { limit, before } = parseForm(archiveSchema, Object.fromEntries(query));
      const end = before === undefined ? Infinity : Date.parse(before);
      const all = [...world.rooms.values()]
        .filter((room) => room.parent === parent && (room.archivedAt ?? Infinity) < end)
        .sort((a, b) => Number(b.archivedAt) - Number(a.archivedAt));
      const threads = all.slice(0, limit).map((room) => channelPayload(world, room));
      return { body: { threads, members: [], has_more: all.length > limit } };
    },
    "GET /channels/*/users/@me/threads/archived/private": ({ params }) => {
      visibleRoom(world, params[0]);
      return { body: { threads: [], members: [], has_more: false } };
    },
    "GET /channels/*/messages": ({ params, query }) => {
      const room = visibleRoom(world, params[0]);
      if (room.isForum || room.isCategory)
        throw new Refusal(400, 50024, "Cannot execute action on this channel type");
      const { limit, after, before } = parseForm(historySchema, Object.fromEntries(query));
      const all = may(room, "history") ? room.messages : [];
      const page =
        after === undefined
          ? all.filter(({ id }) => before === undefined || BigInt(id) < before).slice(-limit)
          : all.filter(({ id }) => BigInt(id) > after).slice(0, limit);
      return { body: page.reverse().map((message) => messagePayload(world, message)) };
    },
    "GET /channels/*/messages/*": ({ params }) => {
      const room = visibleRoom(world, params[0]);
      if (!may(room, "history")) throw missingAccess();
      const message = knownMessage(room, params[1]);
      return { body: messagePayload(world, message) };
    },
  };
}
