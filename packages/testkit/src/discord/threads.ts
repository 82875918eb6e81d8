import * as z from "zod";
import { type Gateway, INTENT } from "./gateway.js";
import { channelPayload } from "./payloads.js";
import {
  knownMessage,
  missingPermissions,
  parseForm,
  Refusal,
  type Routes,
  visibleRoom,
} from "./router.js";
import { addMessage, addRoom, type Message, may, type Room, type World } from "./world.js";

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
    if (!may(parent, "threads")) throw missingPermissions();
    const { name } = parseForm(threadSchema, body);
    const starter = knownMessage(parent, params[1]);
    if (world.rooms.has(starter.id)) {
      throw new Refusal(400, 160004, "A thread has already been created for this message");
    }
    const room = startThread(world, gateway, { parent, name, owner: world.bot }, starter);
    return { status: 201, body: channelPayload(world, room) };
  },
});
