import type { Place } from "@turnkeeper/core";
import type { ChatStandIn, Person, Post, Said } from "../chat.js";

export interface DiscordStandInOptions {
  token?: string;
  /** Whether the Message Content intent is on in the developer portal. The default is true. */
  messageContent?: boolean;
  /** Limits the posts in each channel, with Discord's headers. The default is no limit. */
  postLimit?: { posts: number; seconds: number };
}

export type DiscordPermission = "view" | "send" | "history";

export interface DiscordSaid extends Said {
  /** Further fields of Discord's message object, such as `sticker_items` or `type`. */
  fields?: Record<string, unknown>;
}

export interface DiscordStandIn extends ChatStandIn {
  /** The id of the bot's managed role. Write `<@&id>` in a text to mention it. */
  readonly botRole: string;
  /** Creates a role of people, and returns its id. */
  role(name: string): string;
  say(place: Place, message: DiscordSaid): string;
  /** Deletes a person's message or a post. */
  remove(place: Place, messageId: string): void;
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
  /** Makes that side answer 503, and ends gateway sessions if it is hit. `undefined` ends that. */
  outage(side: "gateway" | "rest" | "all" | undefined): void;
  /** Runs before each REST request, written `GET /channels/1`. A status that it gives is the answer. */
  intercept(
    decide: ((request: string) => number | undefined | Promise<number | undefined>) | undefined,
  ): void;
  /** How many sessions were started, and how many resumed. */
  sessions(): { identified: number; resumed: number };
}
