import type { Place } from "@turnkeeper/core";
import type { ChatStandIn, Person, Post, Said } from "../chat.js";

/** An object of the Bot API, as it goes over the wire. */
export type Wire = Record<string, unknown>;

export interface TelegramOptions {
  /** Give each bot of a test its own id. */
  botId?: number;
  /** The bot's username. */
  handle?: string;
  /** Privacy mode is off by default, unlike on a new bot, so that every group message arrives. */
  privacyMode?: boolean;
  /** Acts as a Bot API server in `--local` mode, which keeps files in this folder and serves none. */
  localDir?: string;
}

export interface TelegramEntity {
  type: string;
  offset: number;
  length: number;
  url?: string | undefined;
  language?: string | undefined;
  user?: Wire | undefined;
}

export interface TelegramSaid extends Said {
  /** Formatting, with offsets into the whole text. Mentions and commands need no entry here. */
  entities?: readonly TelegramEntity[];
  /**
   * Makes the message a forward from this person. A string is the name of one who hides their
   * account.
   */
  forwardOf?: Person | string;
  /** Any other fields of the Bot API's `Message`, such as `venue`. The text may then be empty. */
  fields?: Wire;
}

/** `text` replaces the text or caption, with its formatting. */
export type TelegramEdit = Partial<Pick<TelegramSaid, "text" | "mention" | "entities" | "fields">>;

export interface TelegramCall {
  method: string;
  payload: Wire;
}

export interface TelegramRefusal {
  code: number;
  description: string;
  /** The seconds that a 429 asks to wait. */
  retryAfter?: number | undefined;
}

export type TelegramOutage =
  /** Nothing listens on the port. */
  | "no-connection"
  /** A proxy answers with a 502 page that is not JSON. */
  | "bad-gateway"
  /** Requests are taken, and never answered. */
  | "silence";

export interface TelegramStandIn extends ChatStandIn {
  say(place: Place, message: TelegramSaid): string;
  /** Changes a person's message, and tells the bot. With no `change`, nothing visible changes. */
  edit(place: Place, messageId: string, change?: TelegramEdit): void;
  /** Creates a group that is not yet a supergroup. `group()` makes supergroups. */
  basicGroup(): Place;
  /** Upgrades a basic group, and returns its new place, where message ids start again. */
  migrate(group: Place): Place;
  /** Makes the bot a group's admin, to which privacy mode does not apply. */
  promote(group: Place): void;
  /** Posts a message with exactly these fields, besides its id, date, chat and topic. */
  sayRaw(place: Place, fields: Wire): string;
  /** Queues any update, and gives it the next `update_id`. */
  update(fields: Wire): void;
  deleteThread(topic: Place): void;
  /** Deletes a message or a post. */
  remove(place: Place, messageId: string): void;
  entities(post: Post): TelegramEntity[];
  /** The commands that a chat's members see, or with no chat the default ones. */
  menu(place?: Place): string[];
  /** The calls made with the right token, oldest first. */
  calls(method?: string): TelegramCall[];
  /** How many updates the bot has not confirmed. */
  unconfirmed(): number;
  /** The webhook's URL. Only one on loopback is ever called. */
  webhook(): string | undefined;
  /**
   * Lets `decide` refuse any call from now on. `undefined` ends that. The fetch of a file's bytes is
   * put to it as the method `file`.
   */
  refuse(decide: ((call: TelegramCall) => TelegramRefusal | undefined) | undefined): void;
  /** Cuts every connection and starts an outage, or with `undefined` ends it. */
  outage(kind: TelegramOutage | undefined): Promise<void>;
  /** Closes the connections that are kept alive between calls, as a server does in time. */
  dropIdleConnections(): void;
}
