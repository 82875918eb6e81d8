import { mkdirSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Place } from "@turnkeeper/core";
import * as z from "zod";
import type { SendAttempt } from "../chat.js";
import { badRequest, type Formatted, read, readKeys, readText } from "./rules.js";
import type { Wire } from "./types.js";
import type { Updates } from "./updates.js";
import { measurePhoto, readUpload, type Upload } from "./uploads.js";
import {
  addFile,
  addMessage,
  type Chat,
  placeKey,
  removeMessage,
  type Sent,
  type World,
} from "./world.js";

export type Method = (payload: Wire, response: ServerResponse) => unknown;

const NO_TEXT: Formatted = { text: "", entities: [] };
const DELETABLE_SECONDS = 48 * 3600;

const replySchema = z.object({
  reply_parameters: z
    .object({ message_id: z.int(), allow_sending_without_reply: z.boolean().optional() })
    .optional(),
});
const scopeSchema = z.object({
  scope: z.looseObject({ type: z.string() }).default({ type: "default" }),
});
const menuSchema = z.object({
  commands: z
    .array(
      z.object({
        command: z.string().regex(/^[a-z0-9_]{1,32}$/),
        description: z.string().min(1).max(256),
      }),
    )
    .max(100),
});
const answerSchema = z.object({ callback_query_id: z.string(), text: z.string().default("") });

function findChat(world: World, payload: Wire): Chat {
  const chat = world.chats.get(String(payload.chat_id));
  if (!chat) throw badRequest("chat not found");
  if (chat.migratedTo === undefined) return chat;
  throw badRequest("group chat was upgraded to a supergroup chat", {
    migrate_to_chat_id: chat.migratedTo,
  });
}

function findPlace(world: World, payload: Wire): Place {
  const chat = findChat(world, payload);
  if (payload.message_thread_id === undefined) return { chat: String(chat.wire.id) };
  const thread = String(payload.message_thread_id);
  if (!chat.topics.has(thread)) throw badRequest("message thread not found");
  return { chat: String(chat.wire.id), thread };
}

function findSent(world: World, payload: Wire): Sent {
  const chat = findChat(world, payload);
  const id = String(payload.message_id);
  const sent = chat.sent.get(id);
  if (sent) return sent;
  throw badRequest(chat.messages.has(id) ? "message can't be edited" : "message to edit not found");
}

/** What a call would show in a chat, if it is a post or an edit of one. */
export function sendAttempt(world: World, method: string, payload: Wire): SendAttempt | undefined {
  const text = String(payload.text ?? "");
  if (/^send(Message|Photo|Document)$/.test(method))
    return { place: findPlace(world, payload), text };
  if (method === "editMessageText") return { place: findSent(world, payload).post.place, text };
  return undefined;
}

export function createMethods(world: World, updates: Updates): Map<string, Method> {
  function post(payload: Wire, formatted: Formatted, content: Wire, file?: Upload): Wire {
    const place = findPlace(world, payload);
    const chat = findChat(world, payload);
    const keys = readKeys(payload);
    const reply = read(replySchema, payload).reply_parameters;
    const target = String(reply?.message_id);
    const replyTo = chat.messages.has(target) ? target : undefined;
    if (reply && !replyTo && !reply.allow_sending_without_reply) {
      throw badRequest("message to be replied not found");
    }
    const message = addMessage(world, place, { from: world.me, ...content }, replyTo);
    const id = String(message.message_id);
    const buttons = keys.map((key) => key.text);
    const extras = {
      ...(file && { file }),
      ...(payload.disable_notification === true && { silent: true }),
    };
    const shown = { id, place, text: formatted.text, earlier: [], replyTo, buttons, ...extras };
    const sent = { ...formatted, keys, post: shown };
    const key = placeKey(place);
    chat.sent.set(id, sent);
    world.everySent.add(sent);
    world.sentByPlace.set(key, (world.sentByPlace.get(key) ?? new Set<Sent>()).add(sent));
    return message;
  }

  function edit(payload: Wire, formatted: Formatted | undefined): Wire {
    const sent = findSent(world, payload);
    if (formatted && sent.post.file) throw badRequest("there is no text in the message to edit");
    const { text, entities } = formatted ?? sent;
    const keys = readKeys(payload);
    if (isDeepStrictEqual([text, entities, keys], [sent.text, sent.entities, sent.keys])) {
      throw badRequest(
        "message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message",
      );
    }
    const earlier = formatted ? [...sent.post.earlier, sent.text] : sent.post.earlier;
    const post = { ...sent.post, text, earlier, buttons: keys.map((key) => key.text) };
    Object.assign(sent, { text, entities, keys, post });
    const { messages } = findChat(world, payload);
    const message = { ...messages.get(post.id), ...formatted };
    messages.set(post.id, message);
    return message;
  }

  function scopeKey(payload: Wire): string {
    const { scope } = read(scopeSchema, payload);
    return "chat_id" in scope ? `${scope.type}:${findChat(world, scope).wire.id}` : scope.type;
  }

  const methods: Record<string, Method> = {
    getMe: () => ({
      ...world.me,
      can_join_groups: true,
      can_read_all_group_messages: !world.privacyMode,
      supports_inline_queries: false,
    }),
    getUpdates: updates.getUpdates,
    setWebhook: updates.setWebhook,
    deleteWebhook: (payload) => updates.setWebhook({ ...payload, url: "" }),
    getWebhookInfo: updates.getWebhookInfo,
    getChat: (payload) => findChat(world, payload).wire,
    getChatMember(payload) {
      const isMe = payload.user_id === world.me.id;
      const status = findChat(world, payload).botIsAdmin && isMe ? "administrator" : "member";
      return { status, user: isMe ? world.me : { id: payload.user_id, is_bot: false } };
    },

    sendMessage(payload) {
      const formatted = readText(payload);
      return post(payload, formatted, { ...formatted });
    },
    sendPhoto(payload) {
      const file = readUpload(payload, "photo");
      const photo = [{ ...measurePhoto(file), ...addFile(world, file.data) }];
      return post(payload, NO_TEXT, { photo }, file);
    },
    sendDocument(payload) {
      const file = readUpload(payload, "document");
      const document = { ...addFile(world, file.data), file_name: file.name };
      return post(payload, NO_TEXT, { document }, file);
    },
    deleteMessage(payload) {
      const chat = findChat(world, payload);
      const id = String(payload.message_id);
      const message = chat.messages.get(id);
      if (!message) throw badRequest("message to delete not found");
      const mayDelete = chat.sent.has(id) || chat.botIsAdmin || chat.wire.type === "private";
      if (!mayDelete || Date.now() / 1000 - Number(message.date) >= DELETABLE_SECONDS) {
        throw badRequest("message can't be deleted");
      }
      removeMessage(world, chat, id);
      return true;
    },
    editMessageText: (payload) => edit(payload, readText(payload)),
    editMessageReplyMarkup: (payload) => edit(payload, undefined),

    sendChatAction(payload) {
      const key = placeKey(findPlace(world, payload));
      if (payload.action === "typing") world.typings.set(key, (world.typings.get(key) ?? 0) + 1);
      return true;
    },

    answerCallbackQuery(payload) {
      const { callback_query_id: id, text } = read(answerSchema, payload);
      const tell = world.presses.get(id);
      if (!tell) {
        throw badRequest("query is too old and response timeout expired or query ID is invalid");
      }
      if ([...text].length > 200) throw badRequest("MESSAGE_TOO_LONG");
      world.presses.delete(id);
      tell(text);
      return true;
    },

    getForumTopicIconStickers: () => [
      {
        ...addFile(world, Buffer.from("an icon")),
        type: "custom_emoji",
        width: 100,
        height: 100,
        is_animated: true,
        is_video: false,
      },
    ],
    getFile({ file_id }) {
      const data = world.files.get(String(file_id));
      if (!data) throw badRequest("invalid file_id");
      if (data.length > 20 * 1024 * 1024) throw badRequest("file is too big");
      let path = `documents/${file_id}`;
      if (world.localDir) {
        path = resolve(world.localDir, world.token, path);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, data);
      }
      return {
        file_id,
        file_unique_id: `unique-${file_id}`,
        file_size: data.length,
        file_path: path,
      };
    },

    getMyCommands: (payload) => world.menus.get(scopeKey(payload)) ?? [],
    setMyCommands(payload) {
      world.menus.set(scopeKey(payload), read(menuSchema, payload).commands);
      return true;
    },
  };
  return new Map(Object.entries(methods));
}
