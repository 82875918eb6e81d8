import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  CHAT_COMMANDS,
  conversationId,
  type KnownEntry,
  knownEntries,
  type Store,
} from "@turnkeeper/core";
import type { ChatStandIn, Post } from "@turnkeeper/testkit";
import type { ChatLine, MemoryFile, Platform } from "../web/view.js";
import type { Changes } from "./changes.js";
import { REMINDER } from "./errands.js";

/** What one message led to. */
export interface Exchange {
  posts: string[];
  entries: KnownEntry[];
}

/** One group chat, in which Ada talks to the bot. */
export interface Room {
  platform: Platform;
  name: string;
  chat: ChatStandIn;
  /** The chat as the platform has it. */
  lines(): ChatLine[];
  journal(): Promise<KnownEntry[]>;
  /** Posts a chat command as it is, and any other text with a mention. Gives the message's id. */
  say(text: string): string;
  /** Says the text, and waits until the bot has handled it and has nothing left to send. */
  ask(text: string): Promise<Exchange>;
  /** Whether a question of the bot's waits for its answer. */
  isAsking(): Promise<boolean>;
  /** Presses a button as Ada. Nothing happens if the button is gone. */
  press(post: string, label: string): Promise<void>;
  /** Waits until the last message that the bot has recorded is dealt with. */
  quiet(): Promise<void>;
  /** The memory files, oldest first. */
  memory(): MemoryFile[];
}

export interface RoomOptions {
  platform: Platform;
  name: string;
  chat: ChatStandIn;
  store: Store;
  dataDir: string;
  changes: Changes;
}

export const ofType = <Type extends KnownEntry["type"]>(
  entries: readonly KnownEntry[],
  type: Type,
): Extract<KnownEntry, { type: Type }>[] =>
  entries.filter((entry): entry is Extract<KnownEntry, { type: Type }> => entry.type === type);

/** The lines of a memory file that start a message. */
export const recordsOf = (file: MemoryFile | undefined): string[] =>
  file?.text.split("\n").filter((line) => /^(user|assistant)\b/.test(line)) ?? [];

/** The entries from the message `id` on, once the bot has handled it and has no work left. */
function settled(journal: readonly KnownEntry[], id: string): KnownEntry[] | undefined {
  const request = journal.find((entry) =>
    entry.type === "message"
      ? entry.message.id === id
      : entry.type === "command" && entry.id === id,
  );
  const taken =
    request && journal.find((entry) => "requests" in entry && entry.requests.includes(request.seq));
  if (!taken) return undefined;
  const isOver =
    taken.type === "handled" || ofType(journal, "turn-ended").some(({ seq }) => seq > taken.seq);
  const isSent = ofType(journal, "reply").length === ofType(journal, "reply-ended").length;
  const hooks = ofType(journal, "session-ended").flatMap((ended) => ended.hooks);
  const isRecorded = ofType(journal, "hook-ran").length >= hooks.length;
  return isOver && isSent && isRecorded
    ? journal.filter(({ seq }) => seq >= request.seq)
    : undefined;
}

function lineOf({ id, text, buttons, file }: Post): ChatLine {
  const shown = file && { name: file.name, text: new TextDecoder().decode(file.data) };
  return { from: "bot", text, post: id, buttons, file: shown };
}

export function createRoom(options: RoomOptions): Room & { id: string } {
  const { platform, name, chat, store, dataDir, changes } = options;
  const [place, ada] = [chat.group(), chat.person("Ada")];
  const conversation = conversationId({ platform, bot: chat.bot.id, ...place });
  /** Ada's lines and the ids of the bot's posts, in order. A post can change, or be removed. */
  const timeline: (ChatLine | string)[] = [];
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

  async function isAsking(): Promise<boolean> {
    const entries = await journal();
    const over = ofType(entries, "approval-settled").map(({ approval }) => approval);
    return ofType(entries, "approval-asked").some(({ approval }) => !over.includes(approval));
  }

  function say(text: string): string {
    const mention = !CHAT_COMMANDS.some(({ name }) => text.split(/\s/)[0] === `/${name}`);
    add({ from: "Ada", text, mention: mention ? chat.bot.handle : undefined });
    return chat.say(place, { from: ada, text, mention });
  }

  return {
    id: place.chat,
    platform,
    name,
    chat,
    journal,
    say,
    lines,
    isAsking,
    async press(id: string, label: string): Promise<void> {
      const post = chat.posts(place).find((it) => it.id === id && it.buttons.includes(label));
      if (!post) return;
      const isLate = !(await isAsking());
      const text = await chat.press(post, label, ada);
      // The platform shows this text only to the person who pressed.
      if (isLate) add({ from: "bot", text });
    },
    async ask(text: string): Promise<Exchange> {
      const before = new Set(chat.posts(place).map(({ id }) => id));
      const id = say(text);
      const entries = await changes.until(`the bot on ${name}`, async () =>
        settled(await journal(), id),
      );
      // A status post or a reminder can come at any time, and is no answer.
      const posts = chat
        .posts(place)
        .filter(({ id, silent, text }) => !before.has(id) && !silent && !text.startsWith(REMINDER));
      return { posts: posts.map(({ text }) => text), entries };
    },
    async quiet(): Promise<void> {
      await changes.until(`the bot on ${name}`, async () => {
        const entries = await journal();
        // A message that answers a question starts no turn of its own.
        const typed = ofType(entries, "pressed").map((press) => press.typed);
        const last = ofType(entries, "message").findLast(({ seq }) => !typed.includes(seq));
        return !last || settled(entries, last.message.id);
      });
    },
    memory(): MemoryFile[] {
      const root = join(dataDir, "memory");
      const paths = existsSync(root)
        ? readdirSync(root, { recursive: true, encoding: "utf8" })
        : [];
      return paths
        .filter((path) => path.startsWith(platform) && path.endsWith(".md"))
        .map((path) => ({ path, writtenAt: statSync(join(root, path)).mtimeMs }))
        .toSorted((a, b) => a.writtenAt - b.writtenAt)
        .map(({ path }) => ({ path, text: readFileSync(join(root, path), "utf8") }));
    },
  };
}
