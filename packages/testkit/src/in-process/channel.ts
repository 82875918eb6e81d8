import { type Access, createAccess, storeMessage, withAccess } from "@turnkeeper/channel-kit";
import {
  type Attachment,
  type Bot,
  type Channel,
  type ChatFilter,
  channelAccessSchema,
  type Delivery,
  type InboundMessage,
  type Inbox,
  type Place,
  parseOptions,
  type Reporter,
  type Sender,
  type SendOutcome,
  splitText,
} from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Post, Said } from "../chat.js";
import { createWatch } from "../watch.js";
import { createPosts } from "./posts.js";

export interface MemoryChannelOptions {
  /** As for any channel. Default: every chat is listed. */
  chats?: z.input<typeof channelAccessSchema>["chats"];
  admins?: string[];
  blocked?: string[];
  /** Default: `memory`. */
  platform?: string;
  /** Default: the id `bot` and the handle `bot`. */
  bot?: Bot;
  /** Whether a part that is sent again under its key is shown only once. Default: no. */
  idempotent?: boolean;
  /** The length at which a reply is cut into parts. Default: 4,000. */
  partChars?: number;
  /** Default: 10 MB. With 0 the channel takes no files. */
  maxFileBytes?: number;
}

/** By default Ada (id `ada`) writes in her direct chat. In any other `chat` she calls the bot. */
export interface MemoryMessage extends Partial<Omit<InboundMessage, "text">>, Partial<Place> {
  /** These files become attachments that the bot can download. */
  files?: Said["files"];
  /**
   * The post, or the id of the post or message, to quote. The new message goes to the same place.
   */
  replyTo?: Post | string;
}

/**
 * Decides a send's outcome. The part is put in the chat if the script calls `post` or returns
 * nothing.
 */
export type SendScript = (
  delivery: Delivery,
  post: () => SendOutcome,
) => SendOutcome | undefined | Promise<SendOutcome | undefined>;

/** While no auto-reply is attached, people's messages and presses wait, as on a real platform. */
export interface MemoryChannel extends Omit<Channel, keyof Access>, Access {
  remove(place: Place, id: string): Promise<SendOutcome>;
  /**
   * Resolves to the message's id once the bot has the message. Repeat an `id` to deliver it twice.
   */
  say(text: string, message?: MemoryMessage): Promise<string>;
  edit(id: string, text: string, changes?: Partial<InboundMessage>): Promise<void>;
  delete(id: string): Promise<void>;
  /**
   * Presses a button, by default as Ada, and resolves to what the bot tells the person. A `post`
   * from before its buttons went makes a late press.
   */
  press(post: Post, label: string, by?: Sender): Promise<string>;
  /** The bot's messages as they stand now, oldest first: in one place, or in all. */
  posts(place?: Place): Post[];
  /** Every attempt to send, oldest first. */
  readonly deliveries: readonly Delivery[];
  /** Lets `script` decide each send from now on. `undefined` ends that. */
  onSend(script: SendScript | undefined): void;
  /** Resolves to the first truthy result of `check`, which runs now and after every change. */
  until<T>(check: () => T | undefined | false): Promise<T>;
}

type Quote = NonNullable<InboundMessage["quote"]>;

const ADA: Sender = { id: "ada", name: "Ada" };
const EVERY_CHAT: ChatFilter = () => true;

const optionsSchema = channelAccessSchema.extend({
  platform: z.string().default("memory"),
  bot: z.strictObject({ id: z.string(), handle: z.string() }).default({ id: "bot", handle: "bot" }),
  idempotent: z.boolean().default(false),
  partChars: z.int().positive().default(4000),
  maxFileBytes: z.number().min(0).default(10_000_000),
});

function kindOf(mimeType: string): Attachment["kind"] {
  if (mimeType.startsWith("image/")) return "image";
  return mimeType === "audio/ogg" ? "voice" : "file";
}

/** A chat platform with no server, and the controls of the people in it. */
export function memoryChannel(options: MemoryChannelOptions = {}): MemoryChannel {
  const { platform, bot, idempotent, partChars, maxFileBytes, ...lists } = parseOptions(
    "memoryChannel",
    optionsSchema,
    { ...options, chats: options.chats ?? EVERY_CHAT },
  );
  const watch = createWatch();
  const posts = createPosts(idempotent, maxFileBytes);
  const deliveries: Delivery[] = [];
  const messages = new Map<string, { place: Place; message: InboundMessage }>();
  const contents = new Map<string | undefined, Uint8Array>();
  const queues = new Map<string, Promise<unknown>>();
  let inbox: Inbox | undefined;
  let report: Reporter | undefined;
  let script: SendScript | undefined;
  // The inbox is kept after `stop`, because running turns still ask for their settings.
  let lastInbox: Inbox | undefined;
  const access = createAccess(lists, {
    inbox: () => lastInbox,
    report: (event) => report?.(event),
  });

  /**
   * Passes on each place's events one at a time. An event that a closing bot rejects goes to the
   * next bot.
   */
  function handOver<T>(place: Place, event: (inbox: Inbox) => Promise<T>): Promise<T> {
    async function attempt(): Promise<T> {
      const current = await watch.until(() => inbox);
      try {
        return await event(current);
      } catch (error) {
        if (inbox === current) throw error;
        return attempt();
      }
    }
    const key = JSON.stringify([place.chat, place.thread]);
    const result = Promise.resolve(queues.get(key)).then(attempt, attempt);
    queues.set(key, result);
    return result.finally(watch.changed);
  }

  function find(id: string): { place: Place; message: InboundMessage } {
    const found = messages.get(id);
    if (!found) throw new Error(`Nobody said a message with the id "${id}". Use what say() gave.`);
    return found;
  }

  function upload({ name, mimeType, data }: NonNullable<Said["files"]>[number]): Attachment {
    const ref = `file-${contents.size + 1}`;
    contents.set(ref, data);
    return { kind: kindOf(mimeType), name, mimeType, bytes: data.length, ref };
  }

  function quoted(target: Post | string): { place: Place; quote: Quote } {
    const id = typeof target === "string" ? target : target.id;
    const post = posts.list().find((candidate) => candidate.id === id);
    if (post) {
      return {
        place: post.place,
        quote: { id, sender: bot.id, name: bot.handle, text: post.text },
      };
    }
    const { place, message } = find(id);
    const { sender, text } = message;
    return { place, quote: { id, sender: sender.id, name: sender.name, text } };
  }

  const members: Omit<MemoryChannel, keyof Access> = {
    platform,
    settings: access.settings,
    idempotent,
    maxFileBytes: maxFileBytes || undefined,
    async listen(connect, reporter): Promise<void> {
      report = reporter;
      inbox = await connect(bot);
      lastInbox = inbox;
      watch.changed();
    },
    async stop(): Promise<void> {
      inbox = undefined;
    },
    render: (markdown) =>
      splitText(markdown, partChars)
        .map(({ start, end }) => ({ text: markdown.slice(start, end).trimEnd() }))
        .filter(({ text }) => text !== ""),
    async send(delivery): Promise<SendOutcome> {
      const post = (): SendOutcome => {
        const outcome = posts.add(delivery);
        watch.changed();
        return outcome;
      };
      deliveries.push(delivery);
      watch.changed();
      return (await script?.(delivery, post)) ?? post();
    },
    async remove(_, id): Promise<SendOutcome> {
      posts.remove(id);
      watch.changed();
      return { outcome: "sent", id };
    },
    async typing(): Promise<void> {},
    async download({ ref }, maxBytes): Promise<Uint8Array> {
      const data = contents.get(ref);
      if (!data) throw new Error("There is no such file.");
      if (data.length > maxBytes) throw new Error(`The file is over ${maxBytes} bytes.`);
      return data;
    },

    async say(text, { sender = ADA, replyTo, ...given } = {}) {
      const target = replyTo === undefined ? undefined : quoted(replyTo);
      const { chat = sender.id, thread, files, ...fields } = { ...target?.place, ...given };
      const place = thread === undefined ? { chat } : { chat, thread };
      const direct = fields.direct ?? chat === sender.id;
      const message: InboundMessage = {
        id: `message-${messages.size + 1}`,
        sender,
        text,
        sentAt: Date.now(),
        direct,
        callsBot: target ? target.quote.sender === bot.id : !direct,
        fromBot: false,
        ...(target && { quote: target.quote }),
        ...fields,
        ...(files && { attachments: [...(fields.attachments ?? []), ...files.map(upload)] }),
      };
      messages.set(message.id, { place, message });
      await handOver(place, (inbox) =>
        storeMessage(inbox, { place, message, isListed: access.settings(place) !== undefined }),
      );
      return message.id;
    },
    async edit(id, text, changes): Promise<void> {
      const { place, message: before } = find(id);
      const message = { ...before, ...changes, text };
      const editedAt = Date.now();
      messages.set(id, { place, message });
      await handOver(place, async (inbox) => inbox.edited(place, message, editedAt));
    },
    async delete(id): Promise<void> {
      const { place } = find(id);
      await handOver(place, async (inbox) => inbox.deleted(place, [id]));
    },
    async press(post, label, by = ADA): Promise<string> {
      const value = posts.buttonValue(post, label);
      const { text } = await handOver(post.place, (inbox) => inbox.press(post.place, by, value));
      return text;
    },
    posts: posts.list,
    deliveries,
    onSend(next): void {
      script = next;
    },
    until: watch.until,
  };
  return withAccess(access, members);
}
