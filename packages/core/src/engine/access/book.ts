// The admins, chats and blocked people that were added from the chat. They add to the lists in the
// channel's config, and are kept in one shared journal for each bot.

import { type Address, bookId, channelId, conversationId } from "../../chat/address.js";
import { type AnyEntry, type EntryOf, isOneOf } from "../kernel/entry.js";
import type { Recording } from "../kernel/step.js";
import { type AccessEntry, entries, type Restore } from "./entries.js";

type List = EntryOf<AccessEntry, "access-changed">["list"];

export interface AccessBook extends Record<List, Set<string>> {
  /** The bot's latest start from a backup. */
  restore?: Restore;
  /** The rights that came from a backup. None is in force until the operator confirms the restore. */
  unconfirmed?: { admins: Set<string>; chats: Set<string>; upTo: number } | undefined;
}

export const accessBookId = (bot: Pick<Address, "platform" | "bot">): string =>
  bookId("access", channelId(bot));

export const emptyAccessBook = (): AccessBook => ({
  admins: new Set(),
  chats: new Set(),
  blocked: new Set(),
});

/** The lists that a restore suspends. A block grants nothing, so restored blocks stay in force. */
const GRANTING = ["admins", "chats"] as const;

function suspend(book: AccessBook, { at, backupAt }: Restore): void {
  const { admins = new Set<string>(), chats = new Set<string>() } = book.unconfirmed ?? {};
  book.restore = { at, backupAt };
  book.unconfirmed = { admins, chats, upTo: backupAt };
  for (const list of GRANTING) {
    for (const id of book[list]) book.unconfirmed[list].add(id);
    book[list].clear();
  }
}

function confirm(book: AccessBook, except: readonly string[]): void {
  for (const list of GRANTING)
    for (const id of book.unconfirmed?.[list] ?? []) if (!except.includes(id)) book[list].add(id);
  book.unconfirmed = undefined;
}

/** Applies one entry of the bot's access journal to `book`. */
export function noteAccess(book: AccessBook, entry: AnyEntry): void {
  if (!isOneOf(entries, entry)) return;
  if (entry.type === "restored") suspend(book, entry);
  if (entry.type === "restore-confirmed") confirm(book, entry.except);
  if (entry.type !== "access-changed") return;
  book[entry.list][entry.on ? "add" : "delete"](entry.id);
  // A change made after a restore is newer than the backup, so confirming must not undo it.
  if (entry.list !== "blocked") book.unconfirmed?.[entry.list].delete(entry.id);
}

/** The key comes from the message, so a message that is delivered again cannot undo a later change. */
export const changeAccess = (
  address: Address,
  message: string,
  change: { list: List; id: string; on: boolean },
  at: number,
): Recording<AccessEntry> => ({
  conversation: accessBookId(address),
  key: `${change.list} ${conversationId(address)} ${message}`,
  entry: { type: "access-changed", at, ...change },
});
