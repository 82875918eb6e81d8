import { setMaxListeners } from "node:events";
import {
  type Health,
  type Listening,
  type Queues,
  trackHealth,
  warn,
} from "@turnkeeper/channel-kit";
import type { Bot, Inbox } from "@turnkeeper/core/adapter";
import type { Client } from "discord.js";
import type { DiscordAccess } from "../access.js";
import type { Directory } from "../api/directory.js";
import type { Api } from "../api/rest.js";
import { retryUnlessDenied } from "../api/retry.js";
import { type Cursors, createCursors } from "./cursors.js";

/** What the receiving side works with on every machine, once the bot is connected to its inbox. */
export interface Context extends Pick<Listening, "name" | "report" | "describe" | "signal"> {
  client: Client;
  api: Api;
  directory: Directory;
  access: DiscordAccess;
  bot: Bot;
  inbox: Inbox;
  /** There is a queue for each channel, which keeps the channel's events in order. */
  queues: Queues;
  /** How far each channel has been compared with its history since the last gap. */
  reconciled: Map<string, "started" | "done">;
  /** The time of the latest edit that was passed on, for each recently edited message. */
  editTimes: Map<string, number>;
}

/** The context while this machine receives from the gateway. Its signal aborts when that ends. */
export interface Session extends Context {
  health: Health;
  cursors: Cursors;
}

export function startSession(context: Context, signal: AbortSignal): Session {
  // Every channel that is catching up listens for the signal.
  setMaxListeners(0, signal);
  const cursors = createCursors(context, signal);
  return { ...context, signal, cursors, health: trackHealth(context.inbox, signal) };
}

/** Repeats a lookup that holds up a conversation, and warns once. A denial resolves to nothing. */
export function waitForDiscord<T>(
  context: Context,
  warning: string,
  lookUp: () => Promise<T>,
): Promise<T | undefined> {
  let hasWarned = false;
  function onFailure(error: unknown): void {
    if (!hasWarned) warn(context, "history-failed", `${warning} ${context.api.describe(error)}`);
    hasWarned = true;
  }
  return retryUnlessDenied(lookUp, {
    signal: context.signal,
    onFailure,
    onDenied: () => undefined,
  });
}
