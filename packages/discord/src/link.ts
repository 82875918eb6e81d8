import type { Bot, Inbox, Reporter } from "@turnkeeper/core/adapter";
import type { Client } from "discord.js";
import type { Api } from "./api.js";
import type { Listing } from "./listing.js";
import type { Directory } from "./rooms.js";

/** What the receiving side works with, once the bot is known and connected to its inbox. */
export interface Link {
  client: Client;
  api: Api;
  directory: Directory;
  bot: Bot;
  inbox: Inbox;
  report: Reporter;
  listing: Listing;
}

/** Sets, or with `undefined` clears, one of several causes of deafness. */
export type Deafness = (cause: string, reason: string | undefined) => void;

/** Tells the inbox the oldest standing reason, and clears it for good when `signal` aborts. */
export function trackDeafness(inbox: Inbox, signal: AbortSignal): Deafness {
  const reasons = new Map<string, string>();
  let told: string | undefined;
  function tell(): void {
    const [reason] = signal.aborted ? [] : reasons.values();
    if (reason === told) return;
    told = reason;
    inbox.deaf(reason);
  }
  signal.addEventListener("abort", tell);
  return (cause, reason) => {
    if (reason === undefined) reasons.delete(cause);
    else reasons.set(cause, reason);
    tell();
  };
}
