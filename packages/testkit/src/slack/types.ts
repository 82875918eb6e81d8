import type { Place } from "@turnkeeper/core";
import type { ChatStandIn, Person, Post, Said } from "../chat.js";

export interface SlackStandInOptions {
  /** The bot token's scopes. The default is every scope that the stand-in knows. */
  scopes?: readonly string[];
  /** The host name in the stand-in's addresses, for a test of a proxy. */
  host?: string;
}

export interface SlackSaid extends Said {
  /** `text` is in Slack's markup already, and is not escaped. */
  markup?: boolean;
  /** Further fields of the message, as Slack names them. */
  fields?: Record<string, unknown>;
}

/**
 * A thread's id is the `ts` of its root, so `{ chat, thread: id }` is the thread under any message.
 * Slack has no other replies, so `Said.replyTo` is refused. An event is lost if no socket is open.
 */
export interface SlackStandIn extends ChatStandIn {
  readonly appToken: string;
  say(place: Place, message: SlackSaid): string;
  /** `text` is in Slack's markup. */
  edit(place: Place, id: string, text: string): void;
  /** Deletes a message. A root with replies leaves a tombstone. */
  remove(place: Place, id: string): void;
  deleteChannel(group: Place): void;
  /** Takes the bot out of a channel. */
  kick(group: Place): void;
  /** Types a slash command, such as `/turnkeeper new`, and resolves to the private answer or "". */
  slash(place: Place, by: Person, typed: string): Promise<string>;
  /** Whom a post notifies: the ids of people and user groups, and `channel`, `here` or `everyone`. */
  pinged(post: Post): string[];
  /** A post's Block Kit blocks. */
  blocks(post: Post): unknown[];
  /** How many envelopes on the open sockets await their acknowledgement. */
  unacknowledged(): number;
  /** Ends the sockets: with Slack's routine request to reconnect, or by cutting them. */
  dropSocket(how: "refresh" | "cut"): void;
  /** Cuts the sockets, and answers every call with HTTP 503. `undefined` ends that. */
  outage(side: "all" | undefined): void;
  /** Sees each call of the Web API first. A number answers with that HTTP status, and a word with that error. */
  intercept(
    decide:
      | ((method: string, args: Record<string, string>) => number | string | undefined)
      | undefined,
  ): void;
}
