import type { Health, Listening, Queues } from "@turnkeeper/channel-kit";
import type { Inbox } from "@turnkeeper/core/adapter";
import type { Identity } from "../api/payloads.js";
import type { Outbound } from "../outbound/context.js";

/** What receiving works with, once the bot is connected to its inbox. */
export interface Context extends Listening, Outbound {
  inbox: Inbox;
  me: Identity;
  /** The `threads` option, for chats that do not set their own. */
  threads: boolean;
  /** Orders the work in each of Slack's channels, with all of its threads. */
  queues: Queues;
  /** The places whose edits and deletions are known since the socket last opened. */
  reconciled: Map<string, true>;
}

/** One of Slack's channels, with Turnkeeper's id for it. The two differ for a direct chat. */
export interface Chat {
  chat: string;
  channel: string;
}

/** A context for as long as one socket is open. Its signal aborts when that closes. */
export interface Session extends Context {
  health: Health;
  /** The channels whose missed messages the inbox has. */
  caughtUp: Set<string>;
  /** The latest messages that were passed on, by their `ts` and by their `client_msg_id`. */
  taken: Map<string, true>;
}
