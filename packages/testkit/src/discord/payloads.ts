import type { DiscordPermission } from "./types.js";
import {
  findMessage,
  type Json,
  type Message,
  may,
  mentionsIn,
  type Room,
  timeOf,
  type User,
  type World,
} from "./world.js";

const VOICE_MESSAGE = 1 << 13;
const HAS_SNAPSHOT = 1 << 14;
const iso = (time: number): string => new Date(time).toISOString();

const PERMISSIONS: Record<DiscordPermission, bigint> = {
  view: 1n << 10n,
  send: (1n << 11n) | (1n << 38n),
  files: 1n << 15n,
  history: 1n << 16n,
  threads: 1n << 35n,
  sendInThreads: 1n << 38n,
};

const bitsOf = (bits: bigint[]): string => String(bits.reduce((all, one) => all | one, 0n));

export function channelPayload(world: World, room: Room): Json {
  const common = { id: room.id, last_message_id: room.lastMessageId };
  if (room.recipient) return { ...common, type: 1, recipients: [room.recipient] };
  const inGuild = { ...common, guild_id: world.guild, name: `room-${room.id.slice(-4)}` };
  if (!room.parent) {
    const deny = bitsOf(room.denied.map((name) => PERMISSIONS[name]));
    return {
      ...inGuild,
      type: room.isCategory ? 4 : room.isForum ? 15 : 0,
      parent_id: room.category ?? null,
      permission_overwrites: [{ id: world.botRole, type: 0, allow: "0", deny }],
    };
  }
  return {
    ...inGuild,
    type: room.isPrivate ? 12 : 11,
    name: room.name ?? "",
    owner_id: (room.owner ?? world.bot).id,
    parent_id: room.parent.id,
    thread_metadata: {
      archived: room.archivedAt !== undefined,
      archive_timestamp: iso(room.archivedAt ?? timeOf(room.id)),
      auto_archive_duration: 1440,
      locked: false,
    },
  };
}

export const rolePayloads = (world: World): Json[] =>
  [...world.roles].map(([id, name], position) => ({
    id,
    name,
    position,
    permissions: bitsOf(id === world.guild ? Object.values(PERMISSIONS) : []),
    managed: id === world.botRole,
    ...(id === world.botRole && { tags: { bot_id: world.bot.id } }),
  }));

export const activeThreads = (world: World): Json[] =>
  [...world.rooms.values()]
    .filter((room) => room.parent && room.archivedAt === undefined && may(room, "view"))
    .map((room) => channelPayload(world, room));

export const memberPayload = (world: World, user: User): Json => ({
  nick: null,
  roles: world.memberRoles.get(user.id) ?? [],
  joined_at: iso(timeOf(world.guild)),
  permissions: "0",
});

/** The server's channels, including those that the bot cannot view. */
export const guildChannels = (world: World): Json[] =>
  [...world.rooms.values()]
    .filter((room) => !room.parent && !room.recipient)
    .map((room) => channelPayload(world, room));

export const guildPayload = (world: World): Json => ({
  id: world.guild,
  name: "Stand-in",
  unavailable: false,
  roles: rolePayloads(world),
  members: [{ ...memberPayload(world, world.bot), user: world.bot }],
  channels: guildChannels(world),
  threads: activeThreads(world),
});

/** The fields that a message and a forwarded copy of it have in common. */
function bodyPayload(world: World, message: Message, readable: boolean): Json {
  const { users, roles } = mentionsIn(message.content);
  return {
    type: 0,
    content: readable ? message.content : "",
    timestamp: iso(timeOf(message.id)),
    edited_timestamp: message.editedAt === undefined ? null : iso(message.editedAt),
    mentions: users.flatMap((id) => world.users.get(id) ?? []),
    mention_roles: roles.filter((id) => world.roles.has(id)),
    attachments: (readable ? message.files : []).map(({ id, name, mimeType, data }) => {
      const url = `${world.url}/attachments/${message.room.id}/${id}/${encodeURIComponent(name)}?hm=${world.linkSignature}`;
      return { id, filename: name, content_type: mimeType, size: data.length, url, proxy_url: url };
    }),
    embeds: [],
    components: message.rows,
    flags: message.flags | (message.files[0]?.mimeType === "audio/ogg" ? VOICE_MESSAGE : 0),
  };
}

/** A message as REST gives it, with no `guild_id`, `member` or `nonce`. */
export function messagePayload(
  world: World,
  message: Message,
  contentIntent: boolean = world.messageContent,
  nested: boolean = false,
): Json {
  const { id, room, author, starter, fields } = message;
  const { users, all } = mentionsIn(message.forward ? "" : message.content);
  const readable =
    contentIntent ||
    Boolean(room.recipient) ||
    author === world.bot ||
    users.includes(world.bot.id);
  const head = {
    id,
    channel_id: room.id,
    author,
    pinned: false,
    tts: false,
    mention_everyone: all,
  };
  const body = bodyPayload(world, message, readable);
  if (message.forward) {
    return {
      ...head,
      ...bodyPayload(world, { ...message, content: "", files: [], flags: HAS_SNAPSHOT }, true),
      message_reference: { type: 1, message_id: world.guild, channel_id: room.id },
      message_snapshots: [{ message: { ...body, ...fields } }],
    };
  }
  const targetId = starter?.id ?? message.replyTo;
  if (targetId === undefined) return { ...head, ...body, ...fields };
  const targetRoom = starter?.room ?? room;
  const target = findMessage(targetRoom, targetId);
  return {
    ...head,
    ...body,
    type: starter ? 21 : 19,
    message_reference: { type: 0, message_id: targetId, channel_id: targetRoom.id },
    ...(!nested && {
      referenced_message: target ? messagePayload(world, target, contentIntent, true) : null,
    }),
    ...fields,
  };
}
