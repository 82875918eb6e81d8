// Carries out what a plot has people do, through the bot's crashes.

import { sendTo } from "@turnkeeper/auto-reply";
import { ERASURE_JOURNAL } from "@turnkeeper/core/internal";
import type { Random } from "../random.js";
import type { Bot } from "./bot.js";
import { isIdle } from "./idle.js";
import { mortalStore } from "./life.js";
import type { Outcome } from "./outcome.js";
import { ADA, conversationOf } from "./platform.js";
import { hasFile, type World } from "./plots.js";

interface ControlsSetup {
  random: Random;
  bot: Bot;
  outcome: Outcome;
  /** The ids of all the chats in this seed. */
  chats: readonly string[];
  desk: Pick<World, "openDesk" | "closeDesk">;
}

export function createControls({ random, bot, outcome, chats, desk }: ControlsSetup): World {
  const { pass, stopFor, nextFault } = bot;
  const { platform, erasure } = outcome;

  async function settle(): Promise<void> {
    for (let round = 0; round < 200; round++) {
      await pass(2000);
      const idle = await Promise.all(
        chats.map((chat) => isIdle(bot.process.store, conversationOf(chat), erasure !== undefined)),
      );
      if (bot.process.life.alive && platform.isConfirmed() && idle.every(Boolean)) return;
    }
    outcome.settled = false;
  }

  return {
    random,
    pass,
    settle,
    stopFor,
    delete: platform.delete,
    async send(chat, message): Promise<void> {
      let isStored = false;
      for (let round = 0; round < 200 && !isStored; round++) {
        const store = mortalStore(bot.process.store, bot.process.life, nextFault);
        void Promise.allSettled([sendTo(store, conversationOf(chat), message)]).then(
          ([{ status }]) => {
            isStored ||= status === "fulfilled";
          },
        );
        await pass(100);
      }
    },
    ...desk,
    say(chat, { words, callsBot = true, by: sender = ADA }): string {
      const id = `${chat}${String(platform.said.length).padStart(2, "0")}`;
      const message = { id, sender, text: words ?? `said-${id}`, sentAt: Date.now(), callsBot };
      const file = { kind: "file", name: "notes.txt", ref: id } as const;
      const attachments = !words && hasFile(id) ? [file] : undefined;
      platform.say(chat, { ...message, attachments, direct: false, fromBot: false });
      return id;
    },
    async forgetPerson(id: string): Promise<void> {
      for (let round = 0; round < 200 && !platform.isConfirmed(); round++) await pass(500);
      for (let isDone = false; !isDone; ) {
        const { replies, life } = bot.process;
        let isOver = false;
        void Promise.allSettled([replies.forgetPerson(`sim:${id}`)]).then(([{ status }]) => {
          [isOver, isDone] = [true, isDone || status === "fulfilled"];
        });
        while (!isOver && life.alive) await pass(100);
        // Once the request is recorded, the bot must finish it unasked, at its next start at the latest.
        if (isDone || (await bot.process.store.read(ERASURE_JOURNAL, { limit: 1 })).length === 0)
          continue;
        isDone = true;
        await stopFor(0);
        const assigned = { types: ["erasure-assigned"] };
        for (let round = 0; round < 200; round++)
          if ((await bot.process.store.read(ERASURE_JOURNAL, assigned)).length === 0)
            await pass(500);
      }
    },
  };
}
