// A fact or a schedule belongs to the person who asked for it.

import * as z from "zod";
import { type Sender, senderSchema } from "../../chat/message.js";
import { type ErasureTarget, nameless } from "./entry.js";
import { hasNoAdmins, isAdmin, mayTalk } from "./rights.js";
import type { ChatPolicy } from "./settings.js";

/**
 * The one owner, or nobody where the operator's program or settings asked. An entry of format 2
 * names everybody who shared its turn.
 */
export const ownersSchema = z.array(senderSchema);

interface Owned {
  by: Sender[];
}

interface Chat {
  queue: { direct?: boolean | undefined };
}

export const isOwnedBy = ({ by }: Owned, person: string | undefined): boolean =>
  by.some(({ id }) => id === person);

/** With several owners the text may be any one's words, so erasing one owner erases the text. */
export function eraseOwned<E extends Owned & { text: string; files?: unknown }>(
  entry: E,
  { person }: ErasureTarget,
): E {
  if (!isOwnedBy(entry, person)) return entry;
  const withoutFiles = entry.files ? { files: undefined } : {};
  return { ...entry, ...withoutFiles, by: entry.by.map(nameless), text: "" };
}

/** A fact or a schedule has no effect while none of its owners may talk to the bot. */
export const isInForce = ({ by }: Owned, policy: ChatPolicy): boolean =>
  by.length === 0 || by.some((owner) => mayTalk(owner, policy));

/**
 * Chooses the owner of a fact or a schedule that a turn makes, or gives an error for the model.
 * `named` is the `for` of the tool call.
 */
export function chooseOwner(
  askers: readonly Sender[],
  named: string | undefined,
): Sender[] | string {
  if (named === undefined && askers.length <= 1) return [...askers];
  const owner = askers.find(({ id }) => id === named);
  if (owner) return [owner];
  if (askers.length === 0) return "No person asked in this turn. Leave `for` out.";
  const ids = askers.map(({ id }) => JSON.stringify(id)).join(" or ");
  return `Give \`for\`, the \`user\` id of the person who asked for this: ${ids}.`;
}

/** Whether an item belongs to this owner. In a direct chat, every item is the one person's. */
export const hasSameOwner = (item: Owned, [owner]: readonly Sender[], { queue }: Chat): boolean =>
  queue.direct === true || !owner || item.by.length === 0 || isOwnedBy(item, owner.id);

/** A member of a group may use the group's limits divided by this number. */
const SHARES = 4;

export const shareOf = (limit: number): number => Math.ceil(limit / SHARES);

/** Whether `shareOf` limits this owner. It does not limit admins, or anybody in a direct chat. */
export const isLimitedToShare = (owner: Sender, { queue }: Chat, policy: ChatPolicy): boolean =>
  queue.direct !== true && !isAdmin(owner, policy);

/**
 * Whether these people may change or remove what `owners` own. Each of them needs the right, because
 * anybody's message in a shared turn can steer the model.
 */
export const mayChange = (
  people: readonly Sender[],
  owners: readonly Sender[],
  { queue }: Chat,
  policy: ChatPolicy,
): boolean =>
  queue.direct === true ||
  hasNoAdmins(policy) ||
  people.every((it) => isAdmin(it, policy) || owners.some(({ id }) => id === it.id));
