import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CHAT_COMMANDS, conversationId, type Entry, type Store } from "@turnkeeper/core";
import type { ChatStandIn } from "@turnkeeper/testkit";
import type { ChatLine, MemoryFile, Platform } from "../web/view.js";
import type { Changes } from "./changes.js";

/** What one message led to. */
export interface Exchange {
  posts: string[];
  entries: Entry[];
}

/** One group chat, in which Ada talks to the bot. */
export interface Room {
  platform: Platform;
  name: string;
  chat: ChatStandIn;
  /** The chat as the platform has it. */
  lines(): ChatLine[];
  journal(): Promise<Entry[]>;
  /** Posts a chat command as it is, and anything else with a mention. Gives the message's id. */
  say(text: string): string;
  /** Says that, and waits until the bot has dealt with it and has nothing left to send. */
  ask(text: string): Promise<Exchange>;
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

export const ofType = <Type extends Entry["type"]>(
  entries: readonly Entry[],
  type: Type,
): Extract<Entry, { type: Type }>[] =>
  entries.filter((entry): entry is Extract<Entry, { type: Type }> => entry.type === type);

/** The lines of a memory file that start a message. */
export const recordsOf = (file: MemoryFile | undefined): string[] =>
  file?.text.split("\n").filter((line) => /^(user|assistant)\b/.test(line)) ?? [];

/** The entries from the message `id` on, once they tell its whole story. */
function settled(journal: readonly Entry[], id: string): Entry[] | undefined {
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

export function createRoom(options: RoomOptions): Room & { id: string } {
  const { platform, name, chat, store, dataDir, changes } = options;
  const [place, ada] = [chat.group(), chat.person("Ada")];
  const conversation = conversationId({ platform, bot: chat.bot.id, ...place });
  const said: { line: ChatLine; afterPosts: number }[] = [];
  void chat.until(() => void changes.notify());

  const posts = (): string[] => chat.posts(place).map(({ text }) => text);
  const journal = (): Promise<Entry[]> => store.read(conversation);

  function say(text: string): string {
    const mention = !CHAT_COMMANDS.some(({ name }) => text.split(/\s/)[0] === `/${name}`);
    const line: ChatLine = { from: "Ada", text, mention: mention ? chat.bot.handle : undefined };
    said.push({ line, afterPosts: posts().length });
    const id = chat.say(place, { from: ada, text, mention });
    changes.notify();
    return id;
  }

  return {
    id: place.chat,
    platform,
    name,
    chat,
    journal,
    say,
    lines(): ChatLine[] {
      const saidAfter = (count: number): ChatLine[] =>
        said.filter(({ afterPosts }) => afterPosts === count).map(({ line }) => line);
      return [
        ...saidAfter(0),
        ...posts().flatMap((text, index): ChatLine[] => [
          { from: "bot", text },
          ...saidAfter(index + 1),
        ]),
      ];
    },
    async ask(text: string): Promise<Exchange> {
      const before = posts().length;
      const id = say(text);
      const entries = await changes.until(`the bot on ${name}`, async () =>
        settled(await journal(), id),
      );
      return { posts: posts().slice(before), entries };
    },
    async quiet(): Promise<void> {
      await changes.until(`the bot on ${name}`, async () => {
        const entries = await journal();
        const last = ofType(entries, "message").at(-1);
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
