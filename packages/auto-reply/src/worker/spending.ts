import { randomUUID } from "node:crypto";
import type { Usage } from "@turnkeeper/core";
import {
  budgetWarning,
  type Charged,
  dayOf,
  emptyLedger,
  type Ledger,
  ledgerId,
  type NewEntry,
  noteSpending,
  spending,
} from "@turnkeeper/core/internal";
import {
  accessLists,
  type Conversation,
  conversationAt,
  policyAt,
  type Services,
} from "../scope.js";
import { type Book, followBook, record } from "../store/shared-journal.js";

export interface Spending {
  today?: Book<Ledger>;
  /** Charges that nobody waits for, but `close`. */
  writing: Set<Promise<void>>;
}

const hasCap = ({ policy: { limits } }: Services): boolean =>
  limits.usdPerDay !== undefined || limits.usdPerSenderPerDay !== undefined;

const UNREAD = emptyLedger("");

export const ledgerOf = ({ spending }: Services): Ledger => spending.today?.value ?? UNREAD;

/** Only a cap needs the ledger read. */
export async function refreshLedger(services: Services): Promise<void> {
  if (!hasCap(services)) return;
  const day = dayOf(Date.now(), services.policy.timeZone);
  if (ledgerOf(services).day !== day)
    services.spending.today = followBook(services, ledgerId(day), emptyLedger(day), noteSpending);
  await services.spending.today?.refresh();
}

/** Has the ledger show all that is known to be spent, on any machine. */
export async function settleLedger(services: Services): Promise<void> {
  if (!hasCap(services)) return;
  await Promise.all(services.spending.writing);
  await refreshLedger(services);
}

/** Each admin hears in their direct chat. If none has one, the chat that crossed the mark does. */
async function warnAdmins({ scope, id }: Conversation): Promise<void> {
  const ledger = ledgerOf(scope);
  const text = budgetWarning(ledger, scope.policy);
  if (text === undefined) return;
  const direct = [...scope.bots.values()].flatMap((bot) =>
    accessLists(bot).admins.flatMap((chat) =>
      policyAt(bot, { chat }) ? [conversationAt(bot, { chat })] : [],
    ),
  );
  const key = `budget:${ledger.day}`;
  const at = Date.now();
  const write = (conversation: string, entry: NewEntry): Promise<boolean> =>
    record(scope, { conversation, key, entry }, scope.halted);
  const warning = { type: "reply", at, source: "notice", text, key } as const;
  for (const conversation of direct) await write(conversation, warning);
  // Several chats may cross the mark together, and one of them gets the key.
  const isFirst = await write(ledgerId(ledger.day), { type: "budget-warned", at });
  if (isFirst && direct.length === 0 && accessLists(scope).admins.length > 0)
    await write(id, warning);
}

/** Charges one run, as it goes. Only with a cap does it wait: otherwise the answer shares the fsync. */
export function createMeter(
  conversation: Conversation,
): (usage: Usage | undefined) => Promise<void> {
  const { scope, id, journal } = conversation;
  const charged: Charged = { costUsd: 0, inputTokens: 0, outputTokens: 0 };
  return async (usage = {}) => {
    const of = { conversation: id, senders: journal.state.turn?.senders ?? [] };
    const entry = spending(usage, charged, of, conversation.situation());
    if (!entry) return;
    for (const what of ["costUsd", "inputTokens", "outputTokens"] as const)
      charged[what] += entry[what];
    const book = ledgerId(dayOf(entry.at, scope.policy.timeZone));
    const charge = async (): Promise<void> => {
      await record(scope, { conversation: book, key: randomUUID(), entry }, scope.halted);
      await refreshLedger(scope);
      await warnAdmins(conversation);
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
    if (hasCap(scope)) await writing;
  };
}
