import { type AutoReplyOptions, createAutoReply } from "@turnkeeper/auto-reply";
import type { Report, Store } from "@turnkeeper/core";
import { memoryChannel, scriptedRunner } from "@turnkeeper/testkit";
import type { ChatLine } from "./bench/locomo.js";

export interface Recalled {
  text: string;
  ms: number;
}

const AT_ONCE = 1000;

/** Matches the block of a run's input that has the old lines. */
export const OLD_LINES: RegExp = /<turn-context>\nOlder lines that match.*?<\/turn-context>/s;

/** Records lines as a group's talk that does not call the bot. `store` must keep their order. */
export async function recordChat(
  store: Store,
  chat: string,
  lines: readonly ChatLine[],
  bot = "memory:bot",
): Promise<void> {
  for (let start = 0; start < lines.length; start += AT_ONCE) {
    await Promise.all(
      lines.slice(start, start + AT_ONCE).map(({ speaker, text, at }, offset) => {
        const [id, sender] = [`${start + offset}`, { id: speaker, name: speaker }];
        const message = { id, sender, text, sentAt: at, direct: false };
        const entry = { type: "message", at, message, wants: "context" } as const;
        return store.record(`${bot}:${chat}`, id, entry);
      }),
    );
  }
}

/**
 * What the `recall` tool of a bot on `store` gives for each chat's queries. They are all made in one
 * turn, so that none finds another. Closes the store.
 */
export async function recallAll(
  store: Store,
  queries: Readonly<Record<string, readonly string[]>>,
): Promise<Record<string, Recalled[]>> {
  const results: Record<string, Recalled[]> = {};
  const runner = scriptedRunner(async ({ conversation, call }) => {
    const chat = conversation.split(":")[2] ?? "";
    const recalled: Recalled[] = [];
    for (const query of queries[chat] ?? []) {
      const begun = performance.now();
      const { text, isError } = await call("recall", { query });
      if (isError) throw new Error(text);
      recalled.push({ text, ms: performance.now() - begun });
    }
    results[chat] = recalled;
    return "Done.";
  });
  const channel = memoryChannel();
  const faults: string[] = [];
  const onEvent = ({ level, message }: Report): void => {
    if (level === "warn" || level === "error") faults.push(message);
  };
  const replies = createAutoReply({ runner, store, timeZone: "UTC", onEvent });
  try {
    await replies.attach(channel);
    for (const chat of Object.keys(queries)) {
      await channel.say("?", { chat });
      await channel.until(
        () => channel.posts({ chat }).some(({ text }) => text === "Done.") || faults.length > 0,
      );
      if (!results[chat]) throw new Error(`A search of ${chat} failed. ${faults.join(" ")}`);
    }
  } finally {
    await replies.close();
  }
  return results;
}

/**
 * The old lines that come with each of a chat's messages, after `/new`. No session is kept, so each
 * message gets its lines as if it were the first. Closes the store.
 */
export async function unaskedAll(
  store: Store,
  messages: Readonly<Record<string, readonly string[]>>,
  { recallChars }: NonNullable<AutoReplyOptions["session"]> = {},
): Promise<Record<string, string[]>> {
  const results: Record<string, string[]> = {};
  const runner = scriptedRunner(({ conversation, input }) => {
    results[conversation.split(":")[2] ?? ""]?.push(OLD_LINES.exec(input)?.[0] ?? "");
    return { outcome: "completed", text: "Done.", sessionId: undefined };
  });
  const channel = memoryChannel();
  // The recap has all the earlier messages, so that none of them is found as an old line.
  const session = { recallChars, recapChars: Number.MAX_SAFE_INTEGER };
  const limits = { turnsPerMinute: Number.MAX_SAFE_INTEGER };
  const replies = createAutoReply({ runner, store, session, limits, timeZone: "UTC" });
  try {
    await replies.attach(channel);
    for (const [chat, texts] of Object.entries(messages)) {
      results[chat] = [];
      for (const [index, text] of ["/new", ...texts].entries()) {
        await channel.say(text, { chat });
        await channel.until(() => channel.posts({ chat }).length > index);
      }
    }
  } finally {
    await replies.close();
  }
  return results;
}
