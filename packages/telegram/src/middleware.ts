import type { Reporter } from "@turnkeeper/core/adapter";
import type { Bot, BotError, Context, NextFunction } from "grammy";
import type { Update } from "grammy/types";
import type { Intake } from "./intake.js";
import type { WireUpdate } from "./wire.js";

/** Runs an update through the whole bot, and resolves to whether Telegram may be told so. */
export type Feed = (update: WireUpdate) => Promise<boolean>;

/** grammY cannot remove a middleware, so a bot gets one, and each channel in turn plugs into it. */
interface Outlet {
  intake: Intake;
  report: Reporter;
  /** The updates that have reached the middleware and are not yet dealt with. */
  unstored: Set<{ update_id: number }>;
  /** Whether `bot.stop()` ended the polling. */
  halted: boolean;
  /** Wakes the update that waits for `bot.stop()` or for the next channel. */
  release?: (() => void) | undefined;
}

const outlets = new WeakMap<object, Outlet>();

export function plugIn<C extends Context>(bot: Bot<C>, intake: Intake, report: Reporter): Feed {
  const outlet =
    outlets.get(bot) ?? install(bot, { intake, report, unstored: new Set(), halted: false });
  Object.assign(outlet, { intake, report }).release?.();

  return async (update: WireUpdate): Promise<boolean> => {
    try {
      await bot.handleUpdate(update as Update);
    } catch (error) {
      if (!outlet.unstored.has(update)) await passOn(error);
    }
    // Not told by the error, which an error boundary of the bot's may have swallowed.
    return !outlet.unstored.delete(update);
  };

  async function passOn(error: unknown): Promise<void> {
    try {
      await bot.errorHandler(error as BotError<C>);
    } catch {
      // The error's own words may quote the chat.
      const message =
        "A handler of the bot's own failed on an update. Deal with it in bot.catch().";
      report({ level: "error", event: "telegram-handler-failed", message });
    }
  }
}

function install<C extends Context>(bot: Bot<C>, outlet: Outlet): Outlet {
  if (bot.isRunning()) {
    throw new Error("This bot is already started. Await attach() first, then call bot.start().");
  }

  /** Resolves to `undefined` for a message that is left for the next start. */
  async function take(update: Update): Promise<boolean | undefined> {
    const { intake } = outlet;
    try {
      return await intake(update);
    } catch (error) {
      if (intake !== outlet.intake) return take(update);
      if (outlet.halted) return undefined;
      // A webhook answers a throw with an error, but `bot.start()` would confirm the update.
      if (!bot.isRunning()) throw error;
      outlet.report({
        level: "warn",
        event: "telegram-update-held",
        message:
          "A message came after the channel stopped. So that it is not lost, the bot waits until you call bot.stop() or attach a channel again.",
      });
      await new Promise<void>((resolve) => {
        outlet.release = resolve;
      });
      return outlet.halted ? undefined : take(update);
    }
  }

  bot.use(async ({ update }: C, next: NextFunction): Promise<void> => {
    outlet.unstored.add(update);
    const ours = await take(update);
    if (ours === undefined) return;
    outlet.unstored.delete(update);
    if (!ours) await next();
  });

  // `bot.stop()` confirms the update in progress, in a last call that has no timeout.
  bot.api.config.use((call, method, payload, signal) => {
    if (method !== "getUpdates") return call(method, payload, signal);
    const { offset = 0, timeout } = payload as { offset?: number; timeout?: number };
    outlet.halted = timeout === undefined && !bot.isRunning();
    if (!outlet.halted) return call(method, payload, signal);
    const lowest = Math.min(offset, ...[...outlet.unstored].map(({ update_id }) => update_id));
    outlet.unstored.clear();
    outlet.release?.();
    return call(method, { ...payload, offset: lowest }, signal);
  });

  outlets.set(bot, outlet);
  return outlet;
}
