import type { ModelRequest } from "@turnkeeper/testkit";
import { reply } from "../script/script.js";
import type { Stack } from "../stack/stack.js";

export interface Moment {
  /** The scripted model hangs at this request in each chat, so that the kill finds it there. */
  hangsAt(request: ModelRequest): boolean;
  /** Nothing can make a real model hang, so the kill comes as soon as this holds. */
  hasCome(): Promise<boolean>;
}

/** Kills the bot in the middle of a turn in every chat, and starts it again. */
export async function killMidTurn(stack: Stack, { hangsAt, hasCome }: Moment): Promise<void> {
  const { bot, changes, model, rooms } = stack;
  const hung: ModelRequest[] = [];
  await model.misbehave(
    (request) => {
      if (!hangsAt(request)) return reply(request);
      hung.push(request);
      return { fault: "stall" };
    },
    async () => {
      await changes.until("the moment for the kill", async () =>
        model.scripted ? rooms.every((room) => hung.some(room.owns)) : hasCome(),
      );
      await bot.kill();
    },
  );
  await bot.start();
}
