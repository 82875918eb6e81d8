import { randomUUID } from "node:crypto";
import { type Address, parseConversationId, type Store } from "@turnkeeper/core";
import { channelId } from "@turnkeeper/core/adapter";
import {
  type AccessState,
  accessJournalId,
  emptyAccess,
  isSharedJournal,
  noteAccess,
  parseOptions,
  wasClockAhead,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { callStore, conversationsOf, reader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";

// A backup carries a note that says when it was made. This file turns the note into entries of the
// bots' access journals, from which every node learns that it runs on a restored store.

type BotAddress = Pick<Address, "platform" | "bot">;

const NOTES = "turnkeeper";
const timeSchema = z.coerce.number().positive().optional().catch(undefined);

/** Records the restore in a bot's access journal, once, if the store came from a backup. */
export async function recordRestore(store: Store, bot: BotAddress): Promise<void> {
  const notes = store.notes(NOTES);
  const noted = await callStore(() => notes.list(""));
  const backupAt = timeSchema.parse(noted.get("backup"));
  if (backupAt === undefined) return;
  // All bots share the time of the first start, so one that is attached later misses nothing more.
  const key = `restored:${backupAt}`;
  let at = timeSchema.parse(noted.get(key));
  // With a first start that lies in the future, every new message would count as missed.
  if (at === undefined || wasClockAhead(at, Date.now())) {
    at = Date.now();
    await callStore(() => notes.set(key, String(at)));
  }
  const entry = { type: "restored", at, backupAt } as const;
  await recordOnce(store, { conversation: accessJournalId(bot), key: `${key}:${at}`, entry });
}

/** What the log says at each start, for as long as the operator has not confirmed a restore. */
export function describeUnconfirmed({ restore, unconfirmed }: AccessState): string | undefined {
  if (!restore || !unconfirmed) return undefined;
  const list = (ids: ReadonlySet<string>): string => [...ids].join(", ") || "none";
  return `this store is a backup of ${new Date(restore.backupAt).toISOString()}. What was said or fell due between then and its first start is not run. Rights that were granted from the chat may have been taken away since, so they wait: paired admins (${list(unconfirmed.admins)}), allowed chats (${list(unconfirmed.chats)}) and Always allow rules. To give them back, run \`turnkeeper confirm-restore\`, with --except ID for any that should stay away. Leaving out an admin also drops the rules.`;
}

async function botsOf(store: Store): Promise<BotAddress[]> {
  const bots = new Map<string, BotAddress>();
  for await (const id of conversationsOf(store)) {
    if (isSharedJournal(id)) continue;
    const address = parseConversationId(id);
    bots.set(channelId(address), address);
  }
  return [...bots.values()];
}

async function accessOf(store: Store, bot: BotAddress): Promise<AccessState> {
  const access = emptyAccess();
  for (const entry of await reader(store, accessJournalId(bot))({})) noteAccess(access, entry);
  return access;
}

/** The bots, each as `platform:bot`, whose rights wait for `confirmRestore`. It writes nothing. */
export async function unconfirmedBots(store: Store): Promise<string[]> {
  const noted = await callStore(() => store.notes(NOTES).list("backup"));
  const backupAt = timeSchema.parse(noted.get("backup"));
  const waiting: string[] = [];
  for (const bot of await botsOf(store)) {
    const { restore, unconfirmed } = await accessOf(store, bot);
    // A bot that has not started from the backup yet will suspend its rights when it does.
    if (unconfirmed || (backupAt !== undefined && restore?.backupAt !== backupAt))
      waiting.push(channelId(bot));
  }
  return waiting;
}

export interface ConfirmedRights {
  /** `platform:bot`. */
  bot: string;
  admins: string[];
  chats: string[];
}

const optionsSchema = z.strictObject({ except: z.array(z.string()).default([]) });

/**
 * Gives back the rights that had been granted from the chat when a restored backup was made, apart
 * from those of the people and chats in `except`. Resolves to a row for each bot that was waiting.
 */
export async function confirmRestore(
  store: Store,
  options: { except?: readonly string[] | undefined } = {},
): Promise<ConfirmedRights[]> {
  const { except } = parseOptions("confirmRestore", optionsSchema, options);
  const waiting: (ConfirmedRights & { conversation: string })[] = [];
  for (const bot of await botsOf(store)) {
    await recordRestore(store, bot);
    const conversation = accessJournalId(bot);
    const access = await accessOf(store, bot);
    if (!access.unconfirmed) continue;
    const { admins, chats } = access.unconfirmed;
    waiting.push({ conversation, bot: channelId(bot), admins: [...admins], chats: [...chats] });
  }
  // A mistyped id would give back the very right that the operator meant to withhold.
  const ids = waiting.flatMap(({ admins, chats }) => [...admins, ...chats]);
  const unknown = except.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new Error(
      `No waiting admin or chat has the id ${unknown}, so nothing was confirmed. These wait: ${[...new Set(ids)].join(", ") || "none"}.`,
    );
  for (const { conversation } of waiting) {
    const entry = { type: "restore-confirmed", at: Date.now(), except } as const;
    await recordOnce(store, { conversation, key: `confirmed:${randomUUID()}`, entry });
  }
  const kept = (list: string[]): string[] => list.filter((id) => !except.includes(id));
  return waiting.map(({ bot, admins, chats }) => ({
    bot,
    admins: kept(admins),
    chats: kept(chats),
  }));
}
