import * as z from "zod";
import { type Gateway, INTENT } from "./gateway.js";
import { channelPayload } from "./payloads.js";
import { parseForm, Refusal, type Routes, visibleRoom } from "./router.js";
import {
  addMessage,
  addRoom,
  findMessage,
  type Message,
  may,
  type Room,
  type World,
} from "./world.js";

export const threadSchema = z.object({ name: z.string().trim().min(1).max(100) });

/** A thread that begins from a message has that message's id. */
export function startThread(
  world: World,
  gateway: Gateway,
  thread: Pick<Room, "parent" | "name" | "owner" | "isPrivate">,
  starter?: Message,
): Room {
  const room = addRoom(world, thread, starter?.id);
  gateway.dispatch("THREAD_CREATE", INTENT.guilds, channelPayload(world, room));
  if (starter && thread.owner) {
    gateway.announce(starter, "MESSAGE_UPDATE");
    gateway.announce(addMessage(world, room, { author: thread.owner, content: "", starter }));
  }
  return room;
}

export const threadRoutes = (world: World, gateway: Gateway): Routes => ({
  "POST /channels/*/messages/*/threads": ({ params, body }) => {
    const parent = visibleRoom(world, params[0]);
    if (parent.parent || parent.recipient || parent.isForum) {
      throw new Refusal(400, 50024, "Cannot execute action on this channel type");
    }
    if (!may(parent, "threads")) throw new Refusal(403, 50013, "Missing Permissions");
    const { name } = parseForm(threadSchema, body);
    const starter = findMessage(parent, params[1]);
    if (!starter) throw new Refusal(404, 10008, "Unknown Message");
    if (world.rooms.has(starter.id)) {
      throw new Refusal(400, 160004, "A thread has already been created for this message");
    }
    const room = startThread(world, gateway, { parent, name, owner: world.bot }, starter);
    return { status: 201, body: channelPayload(world, room) };
  },
});
