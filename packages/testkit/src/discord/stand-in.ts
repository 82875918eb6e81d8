import type { Place } from "@turnkeeper/core";
import { parseOptions } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Person, Post } from "../chat.js";
import { serveLoopback, urlWithHost } from "../loopback.js";
import { commandRoutes, type SlashCommand } from "./commands.js";
import { INTENT, serveGateway } from "./gateway.js";
import { createInteractions } from "./interactions.js";
import { channelPayload } from "./payloads.js";
import { createPosting, SUPPRESS_EMBEDS } from "./posts.js";
import { readRoutes } from "./reads.js";
import { createRest, type Rest } from "./server.js";
import { startThread, threadRoutes } from "./threads.js";
import type { DiscordSaid, DiscordStandIn, DiscordStandInOptions, DiscordThread } from "./types.js";
import {
  addMessage,
  addRoom,
  createWorld,
  findMessage,
  type Message,
  makeUser,
  type Room,
  removeMessage,
  roomAt,
  type User,
} from "./world.js";

const SUPPRESS_NOTIFICATIONS = 1 << 12;

const optionsSchema = z.strictObject({
  token: z.string().default("stand-in.discord.token"),
  messageContent: z.boolean().default(true),
  postLimit: z.strictObject({ posts: z.number(), seconds: z.number() }).optional(),
  host: z.string().optional(),
});

const toPost = ({
  id,
  room,
  content,
  earlier,
  replyTo,
  rows,
  files: [file],
  flags,
}: Message): Post => ({
  id,
  place: room.place,
  text: content,
  earlier: [...earlier],
  replyTo,
  buttons: rows.flatMap((row) => row.components.map(({ label }) => label)),
  ...(file && { file: { name: file.name, data: file.data } }),
  ...(flags & SUPPRESS_NOTIFICATIONS ? { silent: true } : {}),
});

/** Discord's REST API and gateway on loopback. Give a discord.js client `rest: { api: apiRoot }`. */
export async function startDiscord(options: DiscordStandInOptions = {}): Promise<DiscordStandIn> {
  const { token, messageContent, postLimit, host } = parseOptions(
    "startDiscord",
    optionsSchema,
    options,
  );
  const world = createWorld(token, messageContent);
  const loopback = await serveLoopback((request, _, response, bytes) =>
    rest.handle(request, bytes, response),
  );
  world.url = urlWithHost(loopback, host);
  const gateway = serveGateway(world, loopback.server);
  const posting = createPosting(world, gateway, postLimit);
  const interactions = createInteractions(world, gateway);
  const commands = new Map<string, SlashCommand>();
  const rest: Rest = createRest(world, {
    ...readRoutes(world),
    ...posting.routes,
    ...threadRoutes(world, gateway),
    ...interactions.routes,
    ...commandRoutes(world, commands),
  });
  let lastArchivedAt = 0;

  const userOf = ({ id, name }: Person): User => world.users.get(id) ?? makeUser(id, name, false);

  function messageAt(place: Place, id: string): Message {
    const message = findMessage(roomAt(world, place), id);
    if (!message) throw new Error(`No message ${id} in ${place.thread ?? place.chat}.`);
    return message;
  }

  function erase(place: Place, ids: readonly string[]): Room {
    const room = roomAt(world, place);
    for (const id of ids) removeMessage(messageAt(place, id));
    return room;
  }

  function announceRoom(event: string, room: Room): Place {
    gateway.dispatch(event, INTENT.guilds, channelPayload(world, room));
    return room.place;
  }

  return {
    platform: "discord",
    token,
    apiRoot: `${world.url}/api`,
    bot: { id: world.bot.id, handle: world.bot.username },
    botRole: world.botRole,
    person(name: string): Person {
      const id = world.nextId();
      world.users.set(id, makeUser(id, name, false));
      return { id, name };
    },
    role(name: string): string {
      const id = world.nextId();
      world.roles.set(id, name);
      return id;
    },
    setRoles: ({ id }, roles) => void world.memberRoles.set(id, roles),
    server: world.guild,
    category: () => announceRoom("CHANNEL_CREATE", addRoom(world, { isCategory: true })).chat,
    group: (category?: string) => announceRoom("CHANNEL_CREATE", addRoom(world, { category })),
    move(group: Place, category: string | undefined): void {
      announceRoom("CHANNEL_UPDATE", Object.assign(roomAt(world, group), { category }));
    },
    threads: ({ chat }) =>
      [...world.rooms.values()]
        .filter(({ parent }) => parent?.id === chat)
        .map(({ place, name = "" }) => ({ place, name })),
    forum: () => announceRoom("CHANNEL_CREATE", addRoom(world, { isForum: true })),
    thread(group: Place, { name, from, by, isPrivate }: DiscordThread = {}): Place {
      const starter = from === undefined ? undefined : messageAt(group, from);
      const owner = by ? userOf(by) : starter?.author;
      return startThread(
        world,
        gateway,
        { parent: roomAt(world, group), name, owner, isPrivate },
        starter,
      ).place;
    },
    say(place: Place, said: DiscordSaid): string {
      const message = addMessage(world, roomAt(world, place), {
        author: { ...userOf(said.from), bot: said.fromBot ?? false },
        content: (said.mention ? `<@${world.bot.id}> ${said.text}` : said.text).trim(),
        replyTo: said.replyTo,
        files: (said.files ?? []).map((file) => ({ ...file, id: world.nextId() })),
        fields: said.fields ?? {},
        forward: said.forward,
      });
      gateway.announce(message);
      return message.id;
    },
    redeliver: (place, id) => gateway.announce(messageAt(place, id)),
    edit(place: Place, id: string, text: string): void {
      const message = messageAt(place, id);
      message.content = text.trim();
      message.editedAt = Math.max(Date.now(), (message.editedAt ?? 0) + 1);
      gateway.announce(message, "MESSAGE_UPDATE");
    },
    update(place: Place, id: string, fields: Record<string, unknown>): void {
      const message = messageAt(place, id);
      message.fields = { ...message.fields, ...fields };
      gateway.announce(message, "MESSAGE_UPDATE");
    },
    remove: (place, id) => gateway.announceDeletion(erase(place, [id]), { id }),
    purge: (place, ids) => gateway.announceDeletion(erase(place, ids), { ids }),
    deleteThread(thread: Place): void {
      const room = roomAt(world, thread);
      world.rooms.delete(room.id);
      announceRoom("THREAD_DELETE", room);
    },
    archive(thread: Place): void {
      const room = roomAt(world, thread);
      lastArchivedAt = Math.max(Date.now(), lastArchivedAt + 1);
      room.archivedAt = lastArchivedAt;
      announceRoom("THREAD_UPDATE", room);
    },
    deny(place, permissions): void {
      const room = roomAt(world, { chat: place.chat });
      room.denied = permissions;
      if (!room.recipient) announceRoom("CHANNEL_UPDATE", room);
    },
    async press(post: Post, label: string, by: Person): Promise<string> {
      const message = messageAt(post.place, post.id);
      const buttons = message.rows.flatMap((row) => row.components);
      const button = buttons.find((other) => other.label === label);
      if (!button) throw new Error(`Post ${post.id} has no button "${label}".`);
      const data = { custom_id: button.custom_id, component_type: 2 };
      const interaction = await interactions.start(message.room, userOf(by), data, message);
      if (interaction.state === "expired") throw new Error("This interaction failed.");
      return world.watch.until(() => interactions.told(interaction));
    },
    async slash(place: Place, by: Person, name: string, argument?: string): Promise<boolean> {
      const command = commands.get(name);
      if (!command) throw new Error(`/${name} is not registered.`);
      const option = command.options?.[0];
      if (argument !== undefined && !option) throw new Error(`/${name} takes no argument.`);
      const { state } = await interactions.start(roomAt(world, place), userOf(by), {
        id: command.id,
        name,
        type: 1,
        ...(argument !== undefined && {
          options: [{ name: option?.name, type: 3, value: argument }],
        }),
      });
      return state === "acknowledged";
    },
    posts: (place) =>
      (place ? [roomAt(world, place)] : [...world.rooms.values()])
        .flatMap((room) => room.messages)
        .filter(({ author, starter }) => author === world.bot && !starter)
        .sort((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1))
        .map(toPost),
    pinged: (post) => messageAt(post.place, post.id).pinged,
    showsPreviews: (post) => (messageAt(post.place, post.id).flags & SUPPRESS_EMBEDS) === 0,
    commands: () =>
      [...commands.values()].map(({ id, name, description }) => ({ id, name, description })),
    privateReplies: interactions.privateReplies,
    typings: (place) => roomAt(world, place).typings,
    listening: gateway.listening,
    sessions: () => ({ ...gateway.counts }),
    sabotage(decide): void {
      posting.saboteur = decide;
    },
    sabotageDownloads(decide): void {
      rest.downloadSaboteur = decide;
    },
    intercept(decide): void {
      rest.interceptor = decide;
    },
    expireNonces: () => posting.nonces.clear(),
    expireLinks(): void {
      world.linkSignature += 1;
    },
    dropGateway: ({ resumable = true, code } = {}) => gateway.drop(resumable, code),
    outage(side): void {
      rest.down = side === "rest" || side === "all";
      gateway.down = side === "gateway" || side === "all";
      if (gateway.down) gateway.drop(false);
    },
    until: world.watch.until,
    async close(): Promise<void> {
      gateway.down = true;
      gateway.drop(false);
      await loopback.close();
    },
  };
}
