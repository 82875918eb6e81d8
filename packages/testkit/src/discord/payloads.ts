import {
  findMessage,
  type Json,
  type Message,
  may,
  mentionsIn,
  type Room,
  timeOf,
  type World,
} from "./world.js";

const VOICE_MESSAGE = 1 << 13;
const iso = (time: number): string => new Date(time).toISOString();

export function channelPayload(world: World, room: Room): Json {
  const common = { id: room.id, last_message_id: room.lastMessageId };
  if (room.recipient) return { ...common, type: 1, recipients: [room.recipient] };
  const inGuild = { ...common, guild_id: world.guild, name: `room-${room.id.slice(-4)}` };
  if (!room.parent) return { ...inGuild, type: 0, parent_id: null, permission_overwrites: [] };
  return {
    ...inGuild,
    type: 11,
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
    permissions: "0",
    managed: id === world.botRole,
    ...(id === world.botRole && { tags: { bot_id: world.bot.id } }),
  }));

export const activeThreads = (world: World): Json[] =>
  [...world.rooms.values()]
    .filter((room) => room.parent && room.archivedAt === undefined && may(room, "view"))
    .map((room) => channelPayload(world, room));

export const memberPayload = (world: World): Json => ({
  nick: null,
  roles: [],
  joined_at: iso(timeOf(world.guild)),
  permissions: "0",
});

export const guildPayload = (world: World): Json => ({
  id: world.guild,
  name: "Stand-in",
  unavailable: false,
  roles: rolePayloads(world),
  members: [{ ...memberPayload(world), user: world.bot, roles: [world.botRole] }],
  channels: [...world.rooms.values()]
    .filter((room) => !room.parent && !room.recipient)
    .map((room) => channelPayload(world, room)),
  threads: activeThreads(world),
});

/** As REST gives it: with no `guild_id`, `member` or `nonce`. */
export function messagePayload(
  world: World,
  message: Message,
  contentIntent: boolean = world.messageContent,
  nested: boolean = false,
): Json {
  const { room, author, replyTo } = message;
  const { users, roles, all } = mentionsIn(message.content);
  const readable =
    contentIntent || room.recipient || author === world.bot || users.includes(world.bot.id);
  const target = replyTo === undefined ? undefined : findMessage(room, replyTo);
  return {
    id: message.id,
    channel_id: room.id,
    type: replyTo === undefined ? 0 : 19,
    author,
    content: readable ? message.content : "",
    timestamp: iso(timeOf(message.id)),
    mentions: users.flatMap((id) => world.users.get(id) ?? []),
    mention_roles: roles.filter((id) => world.roles.has(id)),
    mention_everyone: all,
    attachments: (readable ? message.files : []).map(({ id, name, mimeType, data }) => ({
      id,
      filename: name,
      content_type: mimeType,
      size: data.length,
      url: `${world.url}/attachments/${room.id}/${id}/${encodeURIComponent(name)}?hm=${world.linkSignature}`,
    })),
    embeds: [],
    components: message.rows,
    flags: message.files[0]?.mimeType === "audio/ogg" ? VOICE_MESSAGE : 0,
    ...(replyTo !== undefined && {
      message_reference: { type: 0, message_id: replyTo, channel_id: room.id },
      ...(!nested && {
        referenced_message: target ? messagePayload(world, target, contentIntent, true) : null,
      }),
    }),
    ...message.fields,
  };
}
