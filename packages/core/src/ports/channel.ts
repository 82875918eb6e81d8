import type { Place } from "../chat/address.js";
import type { Attachment, InboundMessage, Sender } from "../chat/message.js";
import type { ChatSettings } from "../chat/settings.js";
import type { Reporter } from "./report.js";

/** One bot on one chat platform. It translates, and decides nothing. */
export interface Channel<P extends Part = Part> {
  readonly platform: string;
  /** Ids of people or of roles. The access lists are read at each step, so they may change. */
  readonly admins: readonly string[];
  readonly blocked?: readonly string[] | undefined;
  /** The chats of a `chats` list. Their schedules start at once, without waiting for a message. */
  readonly chats?: readonly ChatSettings[] | undefined;
  /** The largest file that `send` takes. A channel without this takes no files. */
  readonly maxFileBytes?: number | undefined;
  /** Whether sending again under the same `key` can never show a part twice. */
  readonly idempotent: boolean;
  /**
   * How to type a command, on a platform where `/name` alone does not reach the bot. It is added to
   * the answers to `/help` and to a pairing code.
   */
  readonly commandHint?: string | undefined;
  /**
   * The one character that people type in place of `/` there. It calls a project's skill, in a
   * message that is for the bot, and notices name commands with it. The channel itself writes a
   * chat command with `/`.
   */
  readonly commandPrefix?: string | undefined;
  /** The least time between two edits of one post, in a direct chat or in a group. */
  editIntervalMs?(direct: boolean): number;
  /** Gives the text without the channel's tokens. It is applied to tool calls before they are journalled. */
  redact?(text: string): string;
  /** The place's entry in the access list, if it is listed. */
  settings(place: Place): ChatSettings | undefined;
  /**
   * Awaited before a conversation is served. Use it if `settings` depends on notes that another
   * machine may have written.
   */
  loadSettings?(place: Place): Promise<void>;
  /**
   * Whether an id names a person's direct chat, and not a group, a server or a role. It is asked
   * before something private goes to a chat from which no message has come yet.
   */
  isDirect?(chat: string, signal: AbortSignal): Promise<boolean>;
  /** The place that an id in `chats` names, if that can be a thread. The default is `{ chat: id }`. */
  placeOf?(id: string): Promise<Place>;
  /**
   * Awaited before the agent or a hook reads a conversation; commands and sends go on meanwhile.
   * Tells the inbox of the edits and deletions that the channel missed there, and returns at once
   * if it cannot have missed any. After a failure it tries again until `signal` aborts.
   */
  reconcile?(place: Place, signal: AbortSignal): Promise<void>;
  /**
   * A person's roles in a place as they are now: none for somebody who has left, and `undefined` if
   * roles do not matter there or cannot be known. Awaited before a schedule fires, and now and then
   * before a run. After a passing failure it tries again until `signal` aborts.
   */
  rolesOf?(place: Place, person: string, signal: AbortSignal): Promise<string[] | undefined>;
  /**
   * Starts receiving, and rejects on a fault that only the operator can mend, such as a bad token.
   * Calls `connect` once, when the bot's identity is known; that may be after it has resolved.
   */
  listen(connect: (bot: Bot) => Promise<Inbox>, report: Reporter): Promise<void>;
  /** Stops receiving. Sending goes on working, so that running turns can finish. */
  stop(): Promise<void>;
  /**
   * Pure. Splits Markdown into parts that the platform accepts; blank text gives none. The parts of
   * a long reply are journalled as JSON, so a later release must still be able to send them.
   * Only the first `most` parts are used, so the others may be left out.
   */
  render(markdown: string, most?: number): P[];
  /** Makes one attempt, and never rejects. The caller does the waiting and the retrying. */
  send(delivery: Delivery<P>): Promise<SendOutcome>;
  /**
   * Deletes one of the bot's posts, in one attempt. A post that is gone already counts as `sent`.
   */
  remove?(place: Place, id: string, signal?: AbortSignal): Promise<SendOutcome>;
  /** Shows the bot as typing for at least five seconds. */
  typing(place: Place, signal?: AbortSignal): Promise<void>;
  /**
   * Makes one attempt. Rejects as soon as the file proves larger than `maxBytes`, and with a passing
   * `Fault` where a retry can help.
   */
  download(attachment: Attachment, maxBytes: number, signal?: AbortSignal): Promise<Uint8Array>;
}

export interface Bot {
  id: string;
  /** What people type after `@` to mention the bot. */
  handle: string;
}

/** One platform message. A channel may add its own formatting fields. */
export interface Part {
  text: string;
}

export interface Delivery<P extends Part = Part> {
  place: Place;
  part: P;
  /** Names this part in its conversation, across retries and restarts. */
  key: string;
  /**
   * The id of the message that this part answers. The part is sent even if that message is gone.
   */
  replyTo?: string | undefined;
  /**
   * The id of an earlier post of the bot's to edit instead. An edit that changes nothing is `sent`,
   * and an edit of a post that is gone is `refused`.
   */
  replace?: string | undefined;
  /** The id of this reply's previous part. A forum uses it to keep all the parts in one post. */
  follows?: string | undefined;
  /** At most ten buttons. An edit without buttons removes the old ones. */
  buttons?: readonly Button[] | undefined;
  /** A file to send. The part's text is then empty, and `replace` is absent. */
  file?: { name: string; data: Uint8Array } | undefined;
  /**
   * The ids of at most 20 people or roles to notify. The channel mentions them on a line above the
   * part, which is short enough for that, and lets nothing in the part notify anybody else.
   * `replace` and `file` are then absent.
   */
  ping?: readonly string[] | undefined;
  /** Post without notifying anybody, as far as the platform allows. */
  silent?: boolean | undefined;
  /** A status post or a preview. In a busy chat it gives way to answers, and is then `later`. */
  temporary?: boolean | undefined;
  /** The time of an earlier attempt that may have arrived. */
  firstTriedAt?: number | undefined;
  /**
   * Send no formatting, because the part keeps failing. If `render` threw, the part has only
   * `text`.
   */
  plain?: boolean | undefined;
  /** Aborts when the caller no longer waits for the outcome. */
  signal?: AbortSignal | undefined;
}

export interface Button {
  label: string;
  /** At most 64 ASCII characters, starting with `tk:`. */
  value: string;
}

export type SendOutcome =
  /** The part was posted. `id` can be passed as a later `replace`. */
  | { outcome: "sent"; id: string }
  /** The part was certainly not posted, and a retry may work: a 429, or no connection. */
  | { outcome: "later"; reason: string; waitMs?: number | undefined }
  /**
   * Trying again cannot help. `threadGone`: the thread no longer exists, so the part is posted in
   * its chat instead. Never set it for a private thread, which not everybody in the chat could read.
   */
  | { outcome: "refused"; reason: string; threadGone?: boolean | undefined }
  /**
   * The part may have been posted: the request left, and no clear answer came. `serverError`: the
   * answer was a 5xx, after which the part is most likely missing, so retries go on as for `later`.
   */
  | { outcome: "unknown"; reason: string; serverError?: boolean | undefined };

/** What a listening channel hands its events to. */
export interface Inbox {
  /**
   * Resolves once the message is stored, known already, or not wanted. Confirm the message to the
   * platform only after that. A failing store is retried, so the call rejects only at shutdown.
   * Await each message of a conversation before passing the next.
   */
  receive(place: Place, message: InboundMessage): Promise<void>;
  /** As `receive`, for a message's new content. `editedAt` is in epoch milliseconds. */
  edited(place: Place, message: InboundMessage, editedAt: number): Promise<void>;
  /** As `receive`, for the ids of messages that were deleted. */
  deleted(place: Place, ids: readonly string[]): Promise<void>;
  /**
   * As `deleted`, for every message of a place and of its threads. Call it only when the platform
   * says that the place no longer exists, and never after a denial or an outage.
   */
  gone?(place: Place): Promise<void>;
  /**
   * The latest messages whose words the conversation holds, newest first: people's, the bot's own,
   * and those that were only quoted. `reconcile` compares them with the platform's history.
   */
  recent?(place: Place, limit: number): Promise<{ id: string; onlyQuoted?: boolean | undefined }[]>;
  /**
   * Passes on a press of one of the bot's buttons. `text` is for the person who pressed. If the
   * press is `accepted`, the question is over and its buttons go.
   */
  press(place: Place, by: Sender, value: string): Promise<{ accepted: boolean; text: string }>;
  /** Tells of a message from a place that is not listed. Nothing of the message is stored. */
  unlisted(place: Place): void;
  /**
   * As `receive`, for a message from a place that is not listed: it may be a pairing code or an
   * admin's `/allow`. `false`: the message is neither, and nothing was stored.
   */
  offer?(place: Place, message: InboundMessage): Promise<boolean>;
  /** The chats that were listed by `/allow` or by pairing. Treat them as listed, with no settings. */
  allowed?(): ReadonlySet<string>;
  /**
   * Whether a restored backup lists the place, and the operator has yet to confirm that. Keep such a
   * place's cursor where it is. `allowed` is up to date once this has resolved.
   */
  awaitsConfirmation?(place: Place): Promise<boolean>;
  /** Whether `receive` would start a turn for this message, within every limit. Stores nothing. */
  wouldAnswer?(place: Place, message: InboundMessage): Promise<boolean>;
  /** Tells why messages cannot arrive at present. `undefined` says that they can arrive again. */
  deaf(reason: string | undefined): void;
  /** Durable notes of this bot, such as cursors. Every machine sees the same ones. */
  notes: Notes;
  /** Runs `task` on one machine at a time, for polling or a gateway. */
  lead: Lead;
}

export interface Notes {
  /** Every note whose key starts with `prefix`. */
  list(prefix: string): Promise<Map<string, string>>;
  set(key: string, value: string): Promise<void>;
}

/**
 * Starts `task` whenever this machine becomes the leader. The task runs until its signal aborts,
 * which it does when the lead is lost or `stop` aborts. Resolves after `stop`, once the task ended.
 */
export type Lead = (
  task: (signal: AbortSignal) => Promise<void>,
  stop: AbortSignal,
) => Promise<void>;
