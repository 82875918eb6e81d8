// The admins, chats and blocked people that were added from the chat. They add to the lists in the
// channel's config, and are kept in one shared journal for each bot.

import { type Address, channelId, conversationId, sharedJournalId } from "../../chat/address.js";
import { type AnyEntry, type EntryOf, isOneOf } from "../kernel/entry.js";
import type { Recording } from "../kernel/step.js";
import * as projects from "../projects/entries.js";
import { noteRestore, type Restorable } from "../restore/rights.js";
import { type AccessEntry, entries } from "./entries.js";

type List = EntryOf<AccessEntry, "access-changed">["list"];

export interface AccessState extends Restorable {
  blocked: Set<string>;
  /** The profile that `/project` chose, by `placeId`. */
  projects: Map<string, string | undefined>;
}

export const accessJournalId = (bot: Pick<Address, "platform" | "bot">): string =>
  sharedJournalId("access", channelId(bot));

export const emptyAccess = (): AccessState => ({
  admins: new Set(),
  chats: new Set(),
  blocked: new Set(),
  projects: new Map(),
});

/** Applies one entry of the bot's access journal to `access`. */
export function noteAccess(access: AccessState, entry: AnyEntry): void {
  noteRestore(access, entry);
  if (isOneOf(projects.entries, entry)) access.projects.set(entry.id, entry.profile);
  if (!isOneOf(entries, entry) || entry.type !== "access-changed") return;
  access[entry.list][entry.on ? "add" : "delete"](entry.id);
  // A change made after a restore is newer than the backup, so confirming must not undo it.
  if (entry.list !== "blocked") access.unconfirmed?.[entry.list].delete(entry.id);
}

/** The key comes from the message, so a message that is delivered again cannot undo a later change. */
export const changeAccess = (
  address: Address,
  message: string,
  change: { list: List; id: string; on: boolean },
  at: number,
): Recording<AccessEntry> => ({
  conversation: accessJournalId(address),
  key: `${change.list} ${conversationId(address)} ${message}`,
  entry: { type: "access-changed", at, ...change },
});
