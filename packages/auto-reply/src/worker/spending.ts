import { randomUUID } from "node:crypto";
import type { Sender, Usage } from "@turnkeeper/core";
import {
  addTotals,
  budgetWarning,
  checkRun,
  dayOf,
  describeError,
  emptyLedger,
  getsWarning,
  hasCap,
  type Ledger,
  ledgerId,
  type NewEntry,
  noteSpending,
  type RunPoint,
  spending,
} from "@turnkeeper/core/internal";
import {
  accessLists,
  type BotScope,
  type Conversation,
  conversationAt,
  policyAt,
  type Services,
} from "../scope.js";
import { followJournal, record, type SharedJournal } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";

export interface Spending {
  today?: SharedJournal<Ledger>;
  /** The charges that are being stored. `close` waits for them. */
  writing: Set<Promise<void>>;
}

const UNREAD = emptyLedger("");

export const ledgerOf = ({ spending }: Services): Ledger => spending.today?.value ?? UNREAD;

/** Reads what is new in today's ledger. A bot without a cap has no use for it. */
export async function refreshLedger(services: Services): Promise<void> {
  if (!hasCap(services.policy.limits)) return;
  const day = dayOf(Date.now(), services.policy.timeZone);
  if (ledgerOf(services).day !== day)
    services.spending.today = followJournal(
      services,
      ledgerId(day),
      emptyLedger(day),
      noteSpending,
    );
  await services.spending.today?.refresh();
}

/** Waits for this process's charges, and then reads those of every machine. */
export async function settleLedger(services: Services): Promise<void> {
  if (!hasCap(services.policy.limits)) return;
  await Promise.all(services.spending.writing);
  await refreshLedger(services);
}

const askIfDirect = ({ channel }: BotScope, chat: string): Promise<boolean | undefined> =>
  supervise("The channel's isDirect", DEADLINES.send, async (signal) =>
    channel.isDirect?.(chat, signal),
  );

/** The conversations of one bot in which its admins get the warning. */
async function adminChats(bot: BotScope): Promise<string[]> {
  const { admins, blocked } = accessLists(bot);
  const conversations: string[] = [];
  for (const chat of new Set(admins)) {
    if (!policyAt(bot, { chat })) continue;
    const conversation = conversationAt(bot, { chat });
    const isListedById =
      bot.access.value.chats.has(chat) || !!bot.channel.chats?.some(({ id }) => id === chat);
    const direct =
      (await loadState(bot.store, conversation)).queue.direct ??
      (isListedById ? await askIfDirect(bot, chat) : undefined);
    if (getsWarning({ direct, isListedById, isBlocked: blocked.includes(chat) }))
      conversations.push(conversation);
  }
  return conversations;
}

/** Several runs may cross the mark together. They use the same key, so each admin hears once. */
async function warnAdmins(services: Services): Promise<void> {
  const ledger = ledgerOf(services);
  const text = budgetWarning(ledger, services.policy);
  if (text === undefined) return;
  const key = `budget:${ledger.day}`;
  const at = Date.now();
  const write = (conversation: string, entry: NewEntry): Promise<boolean> =>
    record(services, { conversation, key, entry }, services.halted);
  for (const bot of services.bots.values())
    for (const conversation of await adminChats(bot))
      await write(conversation, { type: "reply", at, source: "notice", text, key });
  await write(ledgerId(ledger.day), { type: "budget-warned", at });
}

/** Makes the function that one run calls at each of its points. It calls `stop` at a cap. */
export function watchCaps(conversation: Conversation, stop: () => void): (point: RunPoint) => void {
  let wasOver = false;
  return (point) => {
    const checked = checkRun(point, wasOver, conversation.journal.state, conversation.situation());
    wasOver = checked.isOver;
    if (checked.stop) stop();
  };
}

/**
 * Makes the function that charges one run. It waits for the store only if a cap needs the figure.
 * The open turn's senders pay, unless `payers` are given.
 */
export function createMeter(
  conversation: Conversation,
  payers?: readonly Sender[],
): (usage: Usage | undefined) => Promise<void> {
  const { scope, id, journal } = conversation;
  let charged: Usage = {};
  return async (usage = {}) => {
    const of = { conversation: id, senders: payers ?? journal.state.turn?.senders ?? [] };
    const entry = spending(usage, charged, of, conversation.situation());
    if (!entry) return;
    charged = addTotals(charged, entry);
    const ledger = ledgerId(dayOf(entry.at, scope.policy.timeZone));
    const charge = async (): Promise<void> => {
      await record(scope, { conversation: ledger, key: randomUUID(), entry }, scope.halted);
      await refreshLedger(scope);
      // The next charge tries again, since the ledger does not yet say that the admins were warned.
      await warnAdmins(scope).catch((error: unknown) => {
        const message = `the admins could not be warned about the budget: ${describeError(error)}`;
        scope.report({ level: "error", event: "budget-warning-failed", message });
      });
    };
    const writing = charge()
      .catch(() =>
        scope.report({
          level: "error",
          event: "charge-lost",
          message: "a run's cost could not be stored",
          conversation: id,
        }),
      )
      .finally(() => scope.spending.writing.delete(writing));
    scope.spending.writing.add(writing);
    if (hasCap(scope.policy.limits)) await writing;
  };
}
