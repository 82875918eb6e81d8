import { join } from "node:path";
import {
  CHAT_COMMANDS,
  conversationId,
  type KnownEntry,
  knownEntries,
  type Store,
} from "@turnkeeper/core";
import type { ChatStandIn, ModelRequest, Post } from "@turnkeeper/testkit";
import type { ChatLine, MemoryFile, Platform } from "../web/view.js";
import type { Changes } from "./changes.js";
import { isAsking, isSettled, ofType, replyOf, requestOf } from "./journal.js";
import { readMemory } from "./memory.js";

/** The bot was right to leave a message unanswered, as it is after `/mute`. */
export class NoTurn extends Error {}

/** What one message led to. */
export interface Exchange {
  /** The text of each answer that the chat got. */
  posts: string[];
  entries: KnownEntry[];
}

/** One group chat, in which Ada talks to the bot. */
export interface Room {
  platform: Platform;
  name: string;
  chat: ChatStandIn;
  /** The platform's section of the bot's config. */
  config: Record<string, unknown>;
  /** The chat as the platform has it. */
  lines(): ChatLine[];
  journal(): Promise<KnownEntry[]>;
  /** Whether a request to the model is for this chat. */
  owns(request: ModelRequest): boolean;
  /** Posts a chat command as it is, and any other text with a mention. Gives the message's id. */
  say(text: string): string;
  /** Says the text, and waits until the bot has handled it and has nothing left to send. */
  ask(text: string): Promise<Exchange>;
  /** Presses a button as Ada. Nothing happens if the button is gone. */
  press(post: string, label: string): Promise<void>;
  /** Waits until the bot has dealt with all that Ada said, or until it needs her answer to go on. */
  quiet(): Promise<"idle" | "asking">;
  /** The memory files, oldest first. */
  memory(): Promise<MemoryFile[]>;
}

export interface RoomOptions {
  platform: Platform;
  name: string;
  chat: ChatStandIn;
  store: Store;
  dataDir: string;
  changes: Changes;
}

function lineOf({ id, text, buttons, file }: Post): ChatLine {
  const shown = file && { name: file.name, text: new TextDecoder().decode(file.data) };
  return { from: "bot", text, id, buttons, file: shown };
}

export function createRoom({ platform, name, chat, store, dataDir, changes }: RoomOptions): Room {
  const [place, ada] = [chat.group(), chat.person("Ada")];
  const conversation = conversationId({ platform, bot: chat.bot.id, ...place });
  /** Ada's lines and the ids of the bot's posts, in order. A post can change, or be removed. */
  const timeline: (ChatLine | string)[] = [];
  /** Ada's latest message. Commands do not count, because the bot ignores another bot's. */
  let latest: string | undefined;
  void chat.until(() => void changes.notify());

  const journal = (): Promise<KnownEntry[]> => store.read(conversation).then(knownEntries);

  function lines(): ChatLine[] {
    const posts = new Map(chat.posts(place).map((post) => [post.id, lineOf(post)]));
    timeline.push(...[...posts.keys()].filter((id) => !timeline.includes(id)));
    return timeline.flatMap((item) => (typeof item === "string" ? (posts.get(item) ?? []) : item));
  }

  function add(line: ChatLine): void {
    // `lines` adds the bot's new posts to the timeline, so that they come before this line.
    lines();
    timeline.push(line);
    changes.notify();
  }

  function say(text: string): string {
    const [, command] = /^\/(\w+)(?:[@\s]|$)/.exec(text.toLowerCase()) ?? [];
    const mention = !CHAT_COMMANDS.some(({ name }) => name === command);
    const id = chat.say(place, { from: ada, text, mention });
    if (!text.startsWith("/")) latest = id;
    add({ from: "Ada", id, text, mention: mention ? chat.bot.handle : undefined });
    return id;
  }

  return {
    platform,
    name,
    chat,
    config: { token: chat.token, apiRoot: chat.apiRoot, chats: [place.chat], admins: [ada.id] },
    journal,
    say,
    lines,
    owns: ({ body }) => body.includes(`where you are @${chat.bot.handle}.`),
    async press(id: string, label: string): Promise<void> {
      const post = chat.posts(place).find((it) => it.id === id && it.buttons.includes(label));
      if (!post) return;
      const isLate = !isAsking(await journal());
      const text = await chat.press(post, label, ada);
      // The platform shows this text only to the person who pressed.
      if (isLate) add({ from: "bot", text });
    },
    async ask(text: string): Promise<Exchange> {
      const before = new Set(chat.posts(place).map(({ id }) => id));
      const id = say(text);
      const entries = await changes.until(`the bot on ${name}`, async () => {
        const entries = await journal();
        return isSettled(entries, id) && entries;
      });
      const request = requestOf(entries, id);
      const unanswered = ofType(entries, "handled").find(({ requests }) =>
        requests.some((seq) => request?.type === "message" && seq === request.seq),
      );
      if (unanswered)
        throw new NoTurn(`The bot takes no turn on ${name} just now (${unanswered.reason}).`);
      // A reminder, a notice or a question is no answer. A post that the journal lacks counts as one.
      const posts = chat.posts(place).filter(({ id, silent }) => {
        const source = replyOf(entries, id)?.source ?? "tool";
        return !before.has(id) && !silent && (source === "tool" || source === "text");
      });
      return {
        posts: posts.map(({ text }) => text),
        entries: entries.filter(({ seq }) => seq >= (request?.seq ?? 0)),
      };
    },
    quiet: () =>
      changes.until(`the bot on ${name}`, async () => {
        const entries = await journal();
        if (isAsking(entries)) return "asking";
        return isSettled(entries, latest) && "idle";
      }),
    async memory(): Promise<MemoryFile[]> {
      const entries = await journal();
      return readMemory(join(dataDir, "memory"), platform, lines(), entries);
    },
  };
}
