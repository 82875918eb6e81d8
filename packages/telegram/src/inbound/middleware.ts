import type { Listening } from "@turnkeeper/channel-kit";
import type { Bot, BotError, Context, NextFunction } from "grammy";
import type { Update } from "grammy/types";
import type { Intake } from "./intake.js";
import type { WireUpdate } from "./wire.js";

/** Runs an update through all of the bot's handlers, and resolves to whether it may be confirmed. */
export type UpdateHandler = (update: WireUpdate) => Promise<boolean>;

/** grammY cannot remove a middleware, so each bot gets one, which serves the bot's latest channel. */
interface Middleware {
  intake: Intake;
  listening: Listening;
  /** The updates that have reached the middleware and are not yet stored. */
  unstored: Set<{ update_id: number }>;
  /** Whether `bot.stop()` has ended grammY's polling. */
  isBotStopped?: boolean;
  /** Wakes the update that waits for `bot.stop()` or for the next channel. */
  wake?: () => void;
}

const middlewares = new WeakMap<object, Middleware>();

/** Passes the bot's updates to `intake`. It refuses a bot that another channel is listening to. */
export function useMiddleware<C extends Context>(
  bot: Bot<C>,
  listening: Listening,
  intake: Intake,
): UpdateHandler {
  const earlier = middlewares.get(bot);
  if (earlier && !earlier.listening.signal.aborted) {
    throw new Error(
      "This grammY bot is attached already. Give one channel all of its chats, or use another bot's token.",
    );
  }
  const middleware = earlier ?? install(bot, { intake, listening, unstored: new Set() });
  Object.assign(middleware, { intake, listening });
  middleware.wake?.();

  async function callErrorHandler(error: unknown): Promise<void> {
    try {
      await bot.errorHandler(error as BotError<C>);
    } catch {
      // The error's own words stay out of the report, because they may quote the chat.
      const message =
        "A handler of the bot's own failed on an update. Deal with it in bot.catch().";
      listening.report({ level: "error", event: "telegram-handler-failed", message });
    }
  }

  return async (update: WireUpdate): Promise<boolean> => {
    try {
      await bot.handleUpdate(update as Update);
    } catch (error) {
      if (!middleware.unstored.has(update)) await callErrorHandler(error);
    }
    // The absence of an error proves nothing, since an error boundary may have swallowed it.
    return !middleware.unstored.delete(update);
  };
}

function install<C extends Context>(bot: Bot<C>, middleware: Middleware): Middleware {
  if (bot.isRunning()) {
    throw new Error("This bot is already started. Await attach() first, then call bot.start().");
  }

  /** Resolves to `undefined` for a message that is left for the next start. */
  async function take(update: Update): Promise<boolean | undefined> {
    const { intake } = middleware;
    try {
      return await intake(update);
    } catch (error) {
      if (intake !== middleware.intake) return take(update);
      if (middleware.isBotStopped) return undefined;
      // A webhook answers a throw with an error, but `bot.start()` would confirm the update.
      if (!bot.isRunning()) throw error;
      middleware.listening.report({
        level: "warn",
        event: "telegram-update-held",
        message:
          "A message came after the channel stopped. So that it is not lost, the bot waits until you call bot.stop() or attach a channel again.",
      });
      await new Promise<void>((resolve) => {
        middleware.wake = resolve;
      });
      return middleware.isBotStopped ? undefined : take(update);
    }
  }

  bot.use(async ({ update }: C, next: NextFunction): Promise<void> => {
    middleware.unstored.add(update);
    const isOurs = await take(update);
    if (isOurs === undefined) return;
    middleware.unstored.delete(update);
    if (!isOurs) await next();
  });

  // `bot.stop()` makes a last `getUpdates`, without a timeout, that confirms the update in progress.
  // Lowering its offset leaves every unstored update with Telegram.
  bot.api.config.use((call, method, payload, signal) => {
    if (method !== "getUpdates") return call(method, payload, signal);
    const { offset = 0, timeout } = payload as { offset?: number; timeout?: number };
    middleware.isBotStopped = timeout === undefined && !bot.isRunning();
    if (!middleware.isBotStopped) return call(method, payload, signal);
    const lowest = Math.min(offset, ...[...middleware.unstored].map(({ update_id }) => update_id));
    middleware.unstored.clear();
    middleware.wake?.();
    return call(method, { ...payload, offset: lowest }, signal);
  });

  middlewares.set(bot, middleware);
  return middleware;
}
