import type { Place } from "@turnkeeper/core";
import type { ChatStandIn, Person, Post, Said } from "../chat.js";

export interface DiscordStandInOptions {
  token?: string;
  /** Whether the Message Content intent is on in the developer portal. The default is true. */
  messageContent?: boolean;
  /** Limits the posts in each channel, with Discord's headers. The default is no limit. */
  postLimit?: { posts: number; seconds: number };
  /** The host in `apiRoot` and in the gateway's and files' addresses, for a test behind a proxy. */
  host?: string;
}

/**
 * `send` covers a channel and its threads, and `sendInThreads` only the threads. `threads` is
 * Create Public Threads.
 */
export type DiscordPermission = "view" | "send" | "history" | "files" | "threads" | "sendInThreads";

export interface DiscordSaid extends Said {
  /** Further fields of Discord's message object, such as `sticker_items` or `type`. */
  fields?: Record<string, unknown>;
  /** Sends the text, files and fields as a forward's snapshot. */
  forward?: boolean;
}

export interface DiscordThread {
  /** The thread's title. Only the stand-in allows a thread to have none. */
  name?: string;
  /** The id of the channel's message that the thread begins from. It becomes the thread's id. */
  from?: string;
  by?: Person;
  isPrivate?: boolean;
}

/** An HTTP status, with the seconds of its `Retry-After`, or a connection cut in mid-file. */
export type DiscordDownloadFault = { status: number; seconds?: number } | "cut";

export interface DiscordStandIn extends ChatStandIn {
  /** The id of the bot's managed role. Write `<@&id>` in a text to mention it. */
  readonly botRole: string;
  /** Creates a role of people, and returns its id. */
  role(name: string): string;
  /** Sets the roles that a person has. */
  setRoles(person: Person, roles: readonly string[]): void;
  /** The id of the one server. */
  readonly server: string;
  /** Creates a category, and returns its id. */
  category(): string;
  group(category?: string): Place;
  /** Moves a channel into a category, or out of any. */
  move(group: Place, category: string | undefined): void;
  /** A channel's threads, oldest first. */
  threads(group: Place): { place: Place; name: string }[];
  say(place: Place, message: DiscordSaid): string;
  /** Creates a forum. Its posts are threads, in which the first message has the thread's id. */
  forum(): Place;
  thread(group: Place, thread?: DiscordThread): Place;
  /** Changes a message's text, as its author would. */
  edit(place: Place, messageId: string, text: string): void;
  /** Changes fields of a message with no edit, as a pin or a link's preview does. */
  update(place: Place, messageId: string, fields: Record<string, unknown>): void;
  /** Deletes a person's message or a post. */
  remove(place: Place, messageId: string): void;
  /** Deletes several messages in one event, as a moderator's bot does. */
  purge(place: Place, messageIds: readonly string[]): void;
  /** Whether Discord would unfold the links in a post. */
  showsPreviews(post: Post): boolean;
  /** Lets `decide` inject a fault into each download from now on. `undefined` ends that. */
  sabotageDownloads(decide: (() => DiscordDownloadFault | undefined) | undefined): void;
  /** Deletes a thread with all of its messages. */
  deleteThread(thread: Place): void;
  archive(thread: Place): void;
  /** Sets what the bot may not do in a channel and its threads, or in a direct chat. */
  deny(place: Place, permissions: readonly DiscordPermission[]): void;
  /** The people and roles that a post notified, by id, and `everyone`. */
  pinged(post: Post): string[];
  /** The application's global slash commands. */
  commands(): { id: string; name: string; description: string }[];
  /** Uses a slash command. Resolves to whether the bot acknowledged it within three seconds. */
  slash(place: Place, by: Person, name: string, argument?: string): Promise<boolean>;
  /** The responses that only one person sees, as they stand. A deferred one is `(thinking)`. */
  privateReplies(): string[];
  /** Forgets every nonce, as Discord does after a few minutes. */
  expireNonces(): void;
  /** Voids the signature of every attachment link given out so far. */
  expireLinks(): void;
  /** Cuts the gateway's connections, or closes them with `code`. Sessions can resume by default. */
  dropGateway(how?: { resumable?: boolean; code?: number }): void;
  /**
   * Makes that side answer 503. An outage of the gateway ends its sessions. `undefined` ends the
   * outage.
   */
  outage(side: "gateway" | "rest" | "all" | undefined): void;
  /**
   * Sets a function that runs before each REST request, which it gets as `GET /channels/1`. If the
   * function gives a status, that status is the answer.
   */
  intercept(
    decide: ((request: string) => number | undefined | Promise<number | undefined>) | undefined,
  ): void;
  /** How many sessions were started, and how many resumed. */
  sessions(): { identified: number; resumed: number };
}
