import { CHAT_COMMANDS, type Reporter } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import * as z from "zod";
import type { Chats } from "./chats.js";
import { type Answer, anything, type Client } from "./client.js";
import { isGroup } from "./identity.js";
import type { Settings } from "./options.js";

/** Puts the chat commands in Telegram's menu. Nothing waits for it, and it never rejects. */
export interface Menu {
  publish(): Promise<void>;
  /** A direct chat can have a menu only once the person has written, and a new supergroup has none. */
  heardFrom(chat: string): void;
}

const entriesSchema = z.array(z.looseObject({ command: z.string(), description: z.string() }));
type Entry = z.infer<typeof entriesSchema>[number];

const MAX_COMMANDS = 100;
const OURS: Entry[] = CHAT_COMMANDS.map(({ name, description }) => ({
  command: name,
  description,
}));

const isOurs = (entry: Entry): boolean =>
  OURS.some(
    ({ command, description }) => command === entry.command && description === entry.description,
  );
const withoutOurNames = (entries: Entry[]): Entry[] =>
  entries.filter((entry) => !OURS.some(({ command }) => command === entry.command));

export function createMenu(
  {
    client,
    chats,
    report,
    stopped,
  }: { client: Client; chats: Chats; report: Reporter; stopped: AbortSignal },
  settings: Settings,
): Menu {
  const covered = new Set<string>();
  const heard = new Set<string>();

  async function call<Result>(
    method: "getMyCommands" | "setMyCommands",
    payload: object,
    schema: z.ZodType<Result>,
  ): Promise<Result> {
    for (;;) {
      const answer: Answer<Result> = await client.call(method, payload, schema, {
        signal: stopped,
      });
      if (answer.ok) return answer.result;
      if (answer.waitMs === undefined) throw new Error(answer.reason);
      await pause(answer.waitMs, stopped);
    }
  }

  const read = (scope: object): Promise<Entry[]> => call("getMyCommands", { scope }, entriesSchema);

  /**
   * A scope's menu hides the wider ones, so the bot's commands are copied into it. The scope's own
   * go before ours and copies after, which lets the next start tell them apart and copy afresh.
   */
  async function extend(scope: object, wider: string[]): Promise<void> {
    const present = await read(scope);
    const firstOfOurs = present.findIndex(isOurs);
    const isCopy = firstOfOurs >= 0 && wider.length > 0;
    const own = withoutOurNames(isCopy ? present.slice(0, firstOfOurs) : present);
    let copies: Entry[] = [];
    for (const type of own.length > 0 ? [] : wider) {
      if (copies.length === 0) copies = withoutOurNames(await read({ type }));
    }
    const commands = [...own, ...OURS, ...copies];
    if (commands.length > MAX_COMMANDS) throw new Error("it has no room beside the bot's commands");
    if (JSON.stringify(commands) === JSON.stringify(present)) return;
    await call("setMyCommands", { scope, commands }, anything);
  }

  function warn(where: string, error: unknown): void {
    if (stopped.aborted) return;
    const message = `The command menu was not set ${where}: ${client.describe(error)}. Typed commands still work.`;
    report({ level: "info", event: "telegram-menu-failed", message });
  }

  async function cover(chat: string): Promise<void> {
    if (covered.has(chat)) return;
    covered.add(chat);
    const wider = [isGroup(chat) ? "all_group_chats" : "all_private_chats", "default"];
    await extend({ type: "chat", chat_id: chat }, wider).catch((error: unknown) => {
      covered.delete(chat);
      warn(`in chat ${chat}`, error);
    });
  }

  return {
    async publish(): Promise<void> {
      if (settings.menu === "everywhere") {
        await extend({ type: "default" }, []).catch((error: unknown) =>
          warn("for all chats", error),
        );
      } else if (settings.menu === "listed") {
        for (const id of chats.ids() ?? []) await cover(chats.current(id));
      }
    },
    heardFrom(chat: string): void {
      if (settings.menu !== "listed" || heard.has(chat)) return;
      heard.add(chat);
      void cover(chat);
    },
  };
}
