// What admins have changed from the chat. It adds to the channel's own lists.

import { type Address, bookId, channelId, conversationId } from "../../chat/address.js";
import { type AnyEntry, type EntryOf, isOneOf } from "../kernel/entry.js";
import type { Recording } from "../kernel/step.js";
import { type AccessEntry, entries } from "./entries.js";

type List = EntryOf<AccessEntry, "access-changed">["list"];
export type AccessBook = Record<List, Set<string>>;

export const accessBookId = (bot: Pick<Address, "platform" | "bot">): string =>
  bookId("access", channelId(bot));

export const emptyAccessBook = (): AccessBook => ({
  admins: new Set(),
  chats: new Set(),
  blocked: new Set(),
});

export function noteAccess(book: AccessBook, entry: AnyEntry): void {
  if (isOneOf(entries, entry) && entry.type === "access-changed")
    book[entry.list][entry.on ? "add" : "delete"](entry.id);
}

/** The key is the message's, so that its redelivery cannot undo a later change. */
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
