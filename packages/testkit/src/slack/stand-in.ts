import { randomUUID } from "node:crypto";
import type { Place } from "@turnkeeper/core";
import { parseOptions } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Person, Post } from "../chat.js";
import { serveLoopback, urlWithHost } from "../loopback.js";
import { isSamePlace } from "../place.js";
import { buttonsIn } from "./content.js";
import { createPosting } from "./posts.js";
import { readMethods } from "./reads.js";
import { ALL_SCOPES, APP_TOKEN, createWebApi, TOKEN, type WebApi } from "./server.js";
import { serveSockets } from "./socket.js";
import type { SlackSaid, SlackStandIn, SlackStandInOptions } from "./types.js";
import {
  addMessage,
  addRoom,
  createWorld,
  escapeText,
  type Message,
  messageIn,
  messagePayload,
  placeOf,
  roomOf,
  unescapeText,
} from "./world.js";

const optionsSchema = z.strictObject({
  scopes: z.array(z.string()).default(ALL_SCOPES),
  host: z.string().optional(),
});

function toPost(message: Message): Post {
  const [file] = message.files;
  return {
    id: message.ts,
    place: placeOf(message),
    text: unescapeText(message.text),
    earlier: message.earlier.map(unescapeText),
    replyTo: undefined,
    buttons: buttonsIn(message.blocks).map(({ text }) => text.text),
    ...(file && { file: { name: file.name, data: file.data } }),
  };
}

/** Slack's Web API and Socket Mode on loopback. Give a client `slackApiUrl: apiRoot`. */
export async function startSlack(options: SlackStandInOptions = {}): Promise<SlackStandIn> {
  const { scopes, host } = parseOptions("startSlack", optionsSchema, options);
  const world = createWorld();
  const loopback = await serveLoopback((request, _, response, bytes) =>
    api.handle(request, bytes, response),
  );
  world.url = urlWithHost(loopback, host);
  const sockets = serveSockets(world, loopback.server);
  const posting = createPosting(world, sockets);
  const api: WebApi = createWebApi(world, scopes, {
    ...readMethods(world),
    ...posting.methods,
    "apps.connections.open": { scope: "app", run: () => ({ url: sockets.newUrl() }) },
  });

  const messageAt = ({ chat }: Place, id: string): Message => messageIn(roomOf(world, chat), id);

  function say({ chat, thread }: Place, said: SlackSaid): string {
    if (said.replyTo !== undefined) throw new Error("Slack has no replies but those in threads.");
    const files = (said.files ?? []).map((file) => ({ ...file, id: world.nextId("F") }));
    for (const file of files) world.files.set(file.id, file);
    const text = said.markup ? said.text : escapeText(said.text);
    const sender = said.fromBot ? { bot_id: "B0OTHER000" } : { client_msg_id: randomUUID() };
    const message = addMessage(world, {
      room: roomOf(world, chat),
      thread,
      user: said.from.id,
      text: said.mention ? `<@${world.bot.id}> ${text}` : text,
      files,
      fields: { ...sender, ...said.fields },
    });
    sockets.announce(message);
    return message.ts;
  }

  async function press(post: Post, label: string, by: Person): Promise<string> {
    const message = messageAt(post.place, post.id);
    const button = buttonsIn(message.blocks).find(({ text }) => text.text === label);
    if (!button) throw new Error(`Post ${post.id} has no button "${label}".`);
    const [socket, known] = [sockets.current(), posting.ephemerals.length];
    const acknowledged = await sockets.send("interactive", {
      type: "block_actions",
      user: { id: by.id },
      channel: { id: message.room.id },
      message: messagePayload(world, message),
      actions: [button],
    });
    if (acknowledged === undefined) throw new Error("The press was not acknowledged.");
    const answer = (): string | undefined =>
      posting.ephemerals.slice(known).find(({ user }) => user === by.id)?.text;
    await world.watch.until(() => answer() !== undefined || sockets.current() !== socket);
    return answer() ?? "";
  }

  async function slash({ chat, thread }: Place, by: Person, typed: string): Promise<string> {
    if (thread !== undefined) throw new Error("Slash commands do not work in threads.");
    const [command, ...words] = typed.split(" ");
    const answer = await sockets.send("slash_commands", {
      command,
      text: words.join(" "),
      channel_id: roomOf(world, chat).id,
      user_id: by.id,
      trigger_id: randomUUID(),
    });
    if (answer === undefined) throw new Error("The command was not acknowledged.");
    return answer;
  }

  return {
    platform: "slack",
    token: TOKEN,
    appToken: APP_TOKEN,
    apiRoot: `${world.url}/api`,
    bot: world.bot,
    person(name: string): Person {
      const id = world.nextId("U");
      world.names.set(id, name);
      addRoom(world, id);
      return { id, name };
    },
    group: () => ({ chat: addRoom(world).id }),
    // The root is one of Slack's own lines, so that the thread begins with nobody's words.
    thread({ chat }: Place): Place {
      const line = {
        user: "USLACKBOT",
        text: "set the topic",
        fields: { subtype: "channel_topic" },
      };
      return { chat, thread: addMessage(world, { room: roomOf(world, chat), ...line }).ts };
    },
    say,
    press,
    slash,
    redeliver: (place, id) => sockets.announce(messageAt(place, id), true),
    edit: (place, id, text) => posting.change(messageAt(place, id), { text }),
    remove: (place, id) => posting.remove(messageAt(place, id)),
    deleteChannel({ chat }: Place): void {
      sockets.sendEvent(roomOf(world, chat), { type: "channel_deleted" });
      world.rooms.delete(chat);
    },
    kick({ chat }: Place): void {
      roomOf(world, chat).hasBot = false;
    },
    posts: (place) =>
      (place ? [roomOf(world, place.chat)] : [...world.rooms.values()])
        .flatMap((room) => room.messages)
        .filter((it) => it.user === world.bot.id && (!place || isSamePlace(placeOf(it), place)))
        .sort((a, b) => Number(a.ts) - Number(b.ts))
        .map(toPost),
    pinged: (post) => messageAt(post.place, post.id).pinged,
    blocks: (post) => messageAt(post.place, post.id).blocks,
    typings: (place) => posting.statuses.filter((other) => isSamePlace(other, place)).length,
    listening: () => sockets.current() !== undefined,
    unacknowledged: sockets.unacknowledged,
    dropSocket: sockets.drop,
    outage(side): void {
      api.interceptor = side && (() => 503);
      if (side) sockets.drop("cut");
    },
    sabotage(decide): void {
      posting.saboteur = decide;
    },
    intercept(decide): void {
      api.interceptor = decide;
    },
    until: world.watch.until,
    async close(): Promise<void> {
      sockets.drop("cut");
      await loopback.close();
    },
  };
}
