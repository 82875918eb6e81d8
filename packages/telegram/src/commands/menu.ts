import { CHAT_COMMANDS } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import * as z from "zod";
import { isGroup } from "../chats.js";
import { type Answer, anything } from "../client.js";
import type { Receiver } from "../inbound/listen.js";

/** Puts the chat commands in Telegram's menu. A failure is reported, and stops nothing. */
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

export function createMenu({ client, chats, settings, report, signal }: Receiver): Menu {
  const withMenu = new Set<string>();
  const heard = new Set<string>();

  async function call<Result>(
    method: "getMyCommands" | "setMyCommands",
    payload: object,
    schema: z.ZodType<Result>,
  ): Promise<Result> {
    for (;;) {
      const answer: Answer<Result> = await client.call(method, payload, schema, { signal });
      if (answer.ok) return answer.result;
      if (answer.waitMs === undefined) throw new Error(answer.reason);
      await pause(answer.waitMs, signal);
    }
  }

  const read = (scope: object): Promise<Entry[]> => call("getMyCommands", { scope }, entriesSchema);

  /**
   * A scope's menu hides the wider ones, so the bot's commands are copied into it. The scope's own
   * commands go before Turnkeeper's and the copies after, so the next start can renew the copies.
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
    if (signal.aborted) return;
    const message = `The command menu was not set ${where}: ${client.describe(error)}. Typed commands still work.`;
    report({ level: "info", event: "telegram-menu-failed", message });
  }

  async function addMenu(chat: string): Promise<void> {
    if (withMenu.has(chat)) return;
    withMenu.add(chat);
    const wider = [isGroup(chat) ? "all_group_chats" : "all_private_chats", "default"];
    await extend({ type: "chat", chat_id: chat }, wider).catch((error: unknown) => {
      withMenu.delete(chat);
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
        for (const id of chats.ids() ?? []) await addMenu(chats.currentId(id));
      }
    },
    heardFrom(chat: string): void {
      if (settings.menu !== "listed" || heard.has(chat)) return;
      heard.add(chat);
      void addMenu(chat);
    },
  };
}
