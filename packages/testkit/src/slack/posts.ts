import type { Place } from "@turnkeeper/core";
import * as z from "zod";
import type { ChatStandIn } from "../chat.js";
import { parseJson, readBlocks, readContent } from "./content.js";
import { type Args, type Method, Sabotage } from "./server.js";
import type { Sockets } from "./socket.js";
import {
  addMessage,
  type Json,
  joinedRoom,
  type Message,
  messageIn,
  messagePayload,
  placeOf,
  Refusal,
  type Room,
  repliesTo,
  unescapeText,
  type World,
} from "./world.js";

const metadataSchema = z.object({ event_type: z.string(), event_payload: z.looseObject({}) });
const filesSchema = z.tuple([z.object({ id: z.string() })]);

export interface Posting {
  methods: Record<string, Method>;
  saboteur: Parameters<ChatStandIn["sabotage"]>[0];
  /** Every status that was shown under a thread. */
  statuses: Place[];
  /** Every message that only one person saw. */
  ephemerals: { user: string | undefined; text: string }[];
  /** Changes a message, and tells the bot. */
  change(message: Message, changes: Partial<Message>): void;
  remove(message: Message): void;
}

export function createPosting(world: World, sockets: Sockets): Posting {
  /** The length that was announced for each upload which is not completed yet. */
  const uploads = new Map<string, number>();

  /** Runs `act`, unless the test's fault keeps the request from arriving. */
  async function attempt(
    where: Pick<Message, "room" | "thread">,
    text: string,
    act: () => Json,
  ): Promise<Json> {
    const fault = await posting.saboteur?.({ place: placeOf(where), text: unescapeText(text) });
    if (fault && fault.type !== "lost-response") throw new Sabotage(fault);
    const answer = act();
    if (fault) throw new Sabotage(fault);
    return answer;
  }

  function post(room: Room, thread: string | undefined, content: Partial<Message>): Promise<Json> {
    return attempt({ room, thread }, content.text ?? "", () => {
      // Slack does not refuse a thread that is gone. It posts at the top level.
      const root = room.messages.findLast(({ ts }) => ts === thread);
      const message = addMessage(world, {
        room,
        user: world.bot.id,
        thread: root?.thread ?? root?.ts,
        ...content,
      });
      sockets.announce(message);
      return { channel: room.id, ts: message.ts, message: messagePayload(world, message) };
    });
  }

  function ownMessage({ channel, ts }: Args, code: string): Message {
    // These methods take a direct chat only by its own id, and not by the person's.
    if (!world.rooms.has(channel ?? "")) throw new Refusal("channel_not_found");
    const message = messageIn(joinedRoom(world, channel), ts);
    if (message.user !== world.bot.id) throw new Refusal(code);
    return message;
  }

  const writes = (run: Method["run"]): Method => ({ scope: "chat:write", run });

  const methods: Posting["methods"] = {
    "chat.postMessage": writes((args) => {
      const metadata = args.metadata && parseJson(args.metadata, "invalid_metadata_format");
      if (metadata && !metadataSchema.safeParse(metadata).success)
        throw new Refusal("invalid_metadata_schema");
      const content = readContent(args, { mostText: 40_000, parse: "none" });
      return post(joinedRoom(world, args.channel), args.thread_ts, { ...content, metadata });
    }),
    "chat.update": writes((args) => {
      const message = ownMessage(args, "cant_update_message");
      const content = readContent(args, { mostText: 4000, parse: "client" });
      return attempt(message, content.text, () => {
        posting.change(message, content);
        return { channel: args.channel, ts: message.ts };
      });
    }),
    "chat.delete": writes((args) => {
      posting.remove(ownMessage(args, "cant_delete_message"));
      return {};
    }),
    "chat.postEphemeral": writes((args) => {
      joinedRoom(world, args.channel);
      const { text } = readContent(args, { mostText: 40_000, parse: "none" });
      posting.ephemerals.push({ user: args.user, text: unescapeText(text) });
      return {};
    }),
    "assistant.threads.setStatus": writes(({ channel_id, thread_ts, status }) => {
      const { room, ts } = messageIn(joinedRoom(world, channel_id), thread_ts, "invalid_thread_ts");
      if (status) posting.statuses.push(placeOf({ room, thread: ts }));
      return {};
    }),
    "files.getUploadURLExternal": {
      scope: "files:write",
      run({ filename: name, length }): Json {
        if (!name || !(Number(length) > 0)) throw new Refusal("invalid_arguments");
        const id = world.nextId("F");
        world.files.set(id, {
          id,
          name,
          mimeType: "application/octet-stream",
          data: new Uint8Array(),
        });
        uploads.set(id, Number(length));
        return { file_id: id, upload_url: `${world.url}/upload/${id}` };
      },
    },
    "files.completeUploadExternal": {
      scope: "files:write",
      async run({ files = "", channel_id, thread_ts, blocks }): Promise<Json> {
        const id = filesSchema.safeParse(parseJson(files, "invalid_arguments")).data?.[0].id ?? "";
        const file = world.files.get(id);
        if (!file || uploads.get(id) !== file.data.length) throw new Refusal("file_not_found");
        uploads.delete(id);
        await post(joinedRoom(world, channel_id), thread_ts, {
          files: [file],
          blocks: readBlocks(blocks),
        });
        return { files: [{ id }] };
      },
    },
  };

  const posting: Posting = {
    methods,
    saboteur: undefined,
    statuses: [],
    ephemerals: [],
    change(message: Message, changes: Partial<Message>): void {
      const previous_message = messagePayload(world, message);
      if (changes.text !== message.text) message.earlier.push(message.text);
      const ts = world.nextTs();
      Object.assign(message, { fields: { ...message.fields, edited: { ts } } }, changes);
      const event = {
        type: "message",
        subtype: "message_changed",
        hidden: true,
        ts,
        previous_message,
      };
      sockets.sendEvent(message.room, { ...event, message: messagePayload(world, message) });
    },
    remove(message: Message): void {
      const { room, ts } = message;
      const tombstone = {
        text: "This message was deleted.",
        user: "USLACKBOT",
        files: [],
        blocks: [],
      };
      if (repliesTo(message).length > 0) {
        posting.change(message, { ...tombstone, fields: { subtype: "tombstone" } });
        return;
      }
      room.messages.splice(room.messages.indexOf(message), 1);
      const event = {
        type: "message",
        subtype: "message_deleted",
        hidden: true,
        ts: world.nextTs(),
      };
      sockets.sendEvent(room, {
        ...event,
        deleted_ts: ts,
        previous_message: messagePayload(world, message),
      });
    },
  };
  return posting;
}
