// A right in a backup may have been taken away since, so it waits for the operator to confirm it.

import { type AnyEntry, isOneOf } from "../kernel/entry.js";
import { entries } from "./entries.js";

/** A block grants nothing, so restored blocks stay in force. */
const GRANTING = ["admins", "chats"] as const;
type Rights = Record<(typeof GRANTING)[number], Set<string>>;

export interface Restore {
  /** When the backup was made, and when the bot was first started from it. */
  backupAt: number;
  at: number;
}

/** The rights that were granted from the chat, and what restores have done to them. */
export interface Restorable extends Rights {
  restore?: Restore;
  /** The rights that wait for the operator. It is absent once the latest restore is confirmed. */
  unconfirmed?: Rights | undefined;
  /** The chats that waited for the latest confirmation, and when it came. */
  confirmed?: { chats: ReadonlySet<string>; at: number } | undefined;
  /** Rules and modes that were granted before this time never hold again. */
  withdrawnUpTo?: number | undefined;
}

function suspend(rights: Restorable, { at, backupAt }: Restore): void {
  const waiting = rights.unconfirmed ?? { admins: new Set(), chats: new Set() };
  for (const list of GRANTING) {
    for (const id of rights[list]) waiting[list].add(id);
    rights[list].clear();
  }
  rights.restore = { at, backupAt };
  rights.unconfirmed = waiting;
  rights.confirmed = undefined;
}

function confirm(rights: Restorable, except: readonly string[], at: number): void {
  const { unconfirmed, restore } = rights;
  if (!unconfirmed) return;
  for (const list of GRANTING)
    for (const id of unconfirmed[list]) if (!except.includes(id)) rights[list].add(id);
  // A rule does not say who granted it, so an admin who is left out takes all of the rules along.
  if (except.some((id) => unconfirmed.admins.has(id))) rights.withdrawnUpTo = restore?.at;
  rights.confirmed = { chats: unconfirmed.chats, at };
  rights.unconfirmed = undefined;
}

export function noteRestore(rights: Restorable, entry: AnyEntry): void {
  if (!isOneOf(entries, entry)) return;
  if (entry.type === "restored") suspend(rights, entry);
  if (entry.type === "restore-confirmed") confirm(rights, entry.except, entry.at);
}

/** The restore as one chat met it. A chat that waited for the operator has missed all until then. */
export const restoreIn = ({ restore, confirmed }: Restorable, chat: string): Restore | undefined =>
  restore && confirmed?.chats.has(chat) ? { ...restore, at: confirmed.at } : restore;
