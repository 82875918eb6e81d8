import type { Place } from "@turnkeeper/core";
import type { Person, Post, Said } from "../chat.js";
import { detectEntities } from "./rules.js";
import type { TelegramEdit, TelegramEntity, TelegramSaid, TelegramStandIn, Wire } from "./types.js";
import type { Updates } from "./updates.js";
import {
  addChat,
  addFile,
  addMessage,
  chatAt,
  placeKey,
  removeMessage,
  type World,
} from "./world.js";

type People = Pick<
  TelegramStandIn,
  "person" | "group" | "basicGroup" | "thread" | "migrate" | "promote"
> &
  Pick<TelegramStandIn, "say" | "sayRaw" | "edit" | "redeliver" | "remove" | "press">;

const OWNER = { id: 1000, is_bot: false, first_name: "Owner" };

const user = ({ id, name }: Person, isBot = false): Wire => ({
  id: Number(id),
  is_bot: isBot,
  first_name: name,
});

const now = (): number => Math.floor(Date.now() / 1000);

function forwardOrigin(author: Person | string): Wire {
  return typeof author === "string"
    ? { type: "hidden_user", date: now(), sender_user_name: author }
    : { type: "user", date: now(), sender_user: user(author) };
}

/** What people do in Telegram. */
export function createPeople(world: World, updates: Updates): People {
  const { me } = world;
  const delivered = new Map<string, Wire[]>();
  let pressCount = 0;

  function deliver(place: Place, messages: Wire[]): string {
    const id = String(messages[0]?.message_id);
    delivered.set(`${place.chat}/${id}`, messages);
    for (const message of messages) updates.push({ message }, place.chat);
    return id;
  }

  const sayRaw = (place: Place, fields: Wire): string =>
    deliver(place, [addMessage(world, place, fields)]);

  function reachesBot(place: Place, text: string, replyTo = ""): boolean {
    const chat = chatAt(world, place);
    if (!world.privacyMode || chat.botIsAdmin || chat.wire.type === "private") return true;
    const target = /^\/\w+@(\w+)/.exec(text)?.[1];
    return target?.toLowerCase() === me.username.toLowerCase() || chat.sent.has(replyTo);
  }

  function typed(said: TelegramEdit): { text: string; entities: TelegramEntity[] | undefined } {
    const text = `${said.mention ? `@${me.username} ` : ""}${said.text ?? ""}`.trim();
    const given = said.entities ?? [];
    const code = given.filter(({ type }) => type === "code" || type === "pre");
    const found = detectEntities(text).filter(
      ({ offset }) => !code.some((one) => one.offset <= offset && offset < one.offset + one.length),
    );
    const entities = [...found, ...given].sort(
      (a, b) => a.offset - b.offset || b.length - a.length,
    );
    return { text, entities: entities.length > 0 ? entities : undefined };
  }

  function media({ name, mimeType, data }: NonNullable<Said["files"]>[number]): Wire {
    const file = (bytes: Uint8Array): Wire => addFile(world, bytes);
    if (mimeType.startsWith("image/")) {
      const thumbnail = { ...file(data.subarray(0, 1)), width: 90, height: 60 };
      return { photo: [thumbnail, { ...file(data), width: 1280, height: 853 }] };
    }
    if (mimeType === "audio/ogg")
      return { voice: { ...file(data), duration: 1, mime_type: mimeType } };
    return { document: { ...file(data), file_name: name, mime_type: mimeType } };
  }

  return {
    person: (name: string): Person => ({ id: addChat(world, "private", name).chat, name }),
    group: (): Place => addChat(world, "supergroup", "Group"),
    basicGroup: (): Place => addChat(world, "group", "Group"),
    sayRaw,

    thread(group: Place): Place {
      const chat = chatAt(world, group);
      chat.wire.is_forum = true;
      // Message 1 stands for the General topic.
      chat.lastMessageId ||= 1;
      const place = { chat: group.chat, thread: String(chat.lastMessageId + 1) };
      chat.topics.add(place.thread);
      // The bot creates the topic, so a message there that replies to nothing seems to reply to it.
      addMessage(world, place, { from: me, forum_topic_created: { name: "Topic", icon_color: 0 } });
      return place;
    },

    migrate(group: Place): Place {
      const old = chatAt(world, group);
      if (old.wire.type !== "group") throw new Error("Only a basicGroup() can migrate.");
      const place = addChat(world, "supergroup", "Group");
      old.migratedTo = Number(place.chat);
      sayRaw(group, { from: OWNER, migrate_to_chat_id: old.migratedTo });
      sayRaw(place, { from: OWNER, migrate_from_chat_id: old.wire.id });
      return place;
    },

    promote(group: Place): void {
      chatAt(world, group).botIsAdmin = true;
    },

    say(place: Place, said: TelegramSaid): string {
      const { text, entities } = typed(said);
      const common = {
        from: user(said.from, said.fromBot),
        ...(said.forwardOf !== undefined && { forward_origin: forwardOrigin(said.forwardOf) }),
        ...said.fields,
      };
      const files = said.files ?? [];
      const album = files.length > 1 ? `album${world.files.size}` : undefined;
      const contents = files.map((file, index) => ({
        ...media(file),
        media_group_id: album,
        ...(index === 0 && text !== "" && { caption: text, caption_entities: entities }),
      }));
      const words = text === "" && said.fields ? {} : { text, entities };
      const messages = (files.length > 0 ? contents : [words]).map((content) =>
        addMessage(world, place, { ...content, ...common }, said.replyTo),
      );
      if (reachesBot(place, text, said.replyTo)) return deliver(place, messages);
      return String(messages[0]?.message_id);
    },

    edit(place: Place, messageId: string, change: TelegramEdit = {}): void {
      const { messages } = chatAt(world, place);
      const old = messages.get(messageId);
      if (!old) throw new Error(`There is no message ${messageId} in ${placeKey(place)}.`);
      const { text, entities } = typed(change);
      const words =
        "text" in old ? { text, entities } : { caption: text, caption_entities: entities };
      const edited = {
        ...old,
        edit_date: now(),
        ...(change.text !== undefined && words),
        ...change.fields,
      };
      messages.set(messageId, edited);
      // Privacy mode hides the edits of a message that it hid.
      if (delivered.has(`${place.chat}/${messageId}`) || reachesBot(place, text)) {
        updates.push({ edited_message: edited }, place.chat);
      }
    },

    redeliver(place: Place, messageId: string): void {
      const messages = delivered.get(`${place.chat}/${messageId}`);
      if (!messages) throw new Error(`The bot never got ${messageId} in ${placeKey(place)}.`);
      deliver(place, messages);
    },

    remove: (place: Place, id: string): void => removeMessage(world, chatAt(world, place), id),

    async press(post: Post, label: string, by: Person): Promise<string> {
      const chat = chatAt(world, post.place);
      const key = chat.sent.get(post.id)?.keys.find(({ text }) => text === label);
      if (!key) throw new Error(`The post has no button "${label}" now.`);
      pressCount += 1;
      const callback_query = {
        id: String(pressCount),
        from: user(by),
        message: chat.messages.get(post.id),
        chat_instance: post.place.chat,
        data: key.callback_data,
      };
      return new Promise((resolve) => {
        world.presses.set(callback_query.id, resolve);
        updates.push({ callback_query }, `press/${by.id}`);
      });
    },
  };
}
