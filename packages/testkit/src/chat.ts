import type { Place } from "@turnkeeper/core";

/** A platform on loopback, with the same controls for each, so that one test serves all. */
export interface ChatStandIn {
  readonly platform: string;
  readonly token: string;
  /** The second token, on a platform that has one for its socket. */
  readonly appToken?: string;
  /** The value for the channel's `apiRoot`. */
  readonly apiRoot: string;
  readonly bot: { id: string; handle: string };
  /** Creates a person. The person's id also names their direct chat with the bot. */
  person(name: string): Person;
  /** Creates a group, or a server's channel, with the bot in it. */
  group(): Place;
  /** Creates a forum topic or a thread in a group. */
  thread(group: Place): Place;
  /** Deletes a forum topic or a thread. The contract suite skips that test if this is absent. */
  deleteThread?(thread: Place): void;
  /** Posts as a person and returns the message's id. The bot need not be running. */
  say(place: Place, message: Said): string;
  /** Delivers an earlier message to the bot once more. */
  redeliver(place: Place, messageId: string): void;
  /** Presses a button, and resolves to what the bot tells the person about it. */
  press(post: Post, label: string, by: Person): Promise<string>;
  /** The bot's messages as they stand now, oldest first: in one place, or in all. */
  posts(place?: Place): Post[];
  /** How many typing actions the place has had. */
  typings(place: Place): number;
  /** Whether a bot is polling, has a webhook set, or holds the gateway. */
  listening(): boolean;
  /** Lets `decide` inject a fault into each post and edit from now on. `undefined` ends that. */
  sabotage(
    decide: ((attempt: SendAttempt) => Fault | undefined | Promise<Fault | undefined>) | undefined,
  ): void;
  /** Resolves to the first truthy result of `check`, which runs now and after every change. */
  until<T>(check: () => T | undefined | false): Promise<T>;
  close(): Promise<void>;
}

export interface Person {
  id: string;
  name: string;
}

export interface Said {
  from: Person;
  text: string;
  /** Puts a mention of the bot and a space before the text. */
  mention?: boolean;
  /** The id of a person's message or of a post. */
  replyTo?: string;
  /**
   * Several files make an album. The MIME type tells a photo, a voice note (`audio/ogg`) and a file
   * apart.
   */
  files?: readonly { name: string; mimeType: string; data: Uint8Array }[];
  fromBot?: boolean;
}

export interface Post {
  id: string;
  place: Place;
  /** The text as the platform keeps it: without markup on Telegram and Slack, and as Markdown on Discord. */
  text: string;
  /** The post's text before each edit. */
  earlier: string[];
  replyTo?: string | undefined;
  buttons: string[];
  /** The file that the post carries. The post's `text` is then empty. */
  file?: { name: string; data: Uint8Array } | undefined;
  /** Whether the post was sent without a notification. */
  silent?: boolean | undefined;
}

export interface SendAttempt {
  place: Place;
  text: string;
}

export type Fault =
  /** Not posted: HTTP 500. */
  | { type: "server-error" }
  /** Not posted: HTTP 429. */
  | { type: "rate-limit"; seconds: number }
  /** Not posted: HTTP 403. */
  | { type: "forbidden" }
  /** Not posted, and the connection is cut. */
  | { type: "lost-request" }
  /** Posted, and then the connection is cut. */
  | { type: "lost-response" };
