import { sharedJournalId } from "../../chat/address.js";
import type { Sender } from "../../chat/message.js";
import { type Totals, totals, type Usage } from "../../ports/run-outcome.js";
import { dayOf } from "../../time.js";
import { type AnyEntry, isOneOf } from "../kernel/entry.js";
import type { Environment, Moment } from "../kernel/environment.js";
import type { ChatPolicy } from "../kernel/settings.js";
import { entries, type LedgerEntry } from "./entries.js";
import type { LedgerSettings } from "./settings.js";

export interface Ledger {
  day: string;
  costUsd: number;
  /** What each sender has spent, under the key `platform:id`. */
  bySender: Map<string, number>;
  /** The admins have had the day's warning. */
  warned: boolean;
}

export const ledgerId = (day: string): string => sharedJournalId("usage", day);

export const emptyLedger = (day: string): Ledger => ({
  day,
  costUsd: 0,
  bySender: new Map(),
  warned: false,
});

/** The senders of one turn share its cost equally. */
export function noteSpending(ledger: Ledger, entry: AnyEntry): void {
  if (!isOneOf(entries, entry)) return;
  if (entry.type === "budget-warned") ledger.warned = true;
  if (entry.type !== "spent") return;
  ledger.costUsd += entry.costUsd;
  for (const sender of entry.senders) {
    const before = ledger.bySender.get(sender) ?? 0;
    ledger.bySender.set(sender, before + entry.costUsd / entry.senders.length);
  }
}

/** The entry for what a run has used beyond what it was `charged` for, if anything. */
export function spending(
  usage: Usage,
  charged: Usage,
  of: { conversation: string; senders: readonly Sender[] },
  { now: at, address }: Pick<Spent, "now" | "address">,
): (LedgerEntry & Totals) | undefined {
  const used = totals((name) => Math.max(0, (usage[name] ?? 0) - (charged[name] ?? 0)));
  if (Object.values(used).every((figure) => figure === 0)) return undefined;
  const senders = of.senders.map(({ id }) => `${address.platform}:${id}`);
  return { type: "spent", at, conversation: of.conversation, senders, ...used };
}

/** Allows for rounding: in floating point, 0.7 + 0.1 falls just short of 0.8. */
export const hasReached = (spent: number, cap = Infinity): boolean => spent + 1e-9 >= cap;

export const hasCap = (
  limits: Pick<LedgerSettings["limits"], "usdPerDay" | "usdPerSenderPerDay">,
): boolean => limits.usdPerDay !== undefined || limits.usdPerSenderPerDay !== undefined;

/** What is needed to tell whether a cap has been reached. */
export interface Spent extends Moment<ChatPolicy & LedgerSettings>, Pick<Environment, "address"> {
  ledger: Ledger;
}

/** The cap, if any, that stops a run for these people. One sender with money left is enough to run. */
export function capReached(
  senders: readonly Sender[],
  { ledger: read, policy, address, now }: Spent,
): "budget" | "senderBudget" | undefined {
  if (!hasCap(policy.limits)) return undefined;
  const { usdPerDay, usdPerSenderPerDay } = policy.limits;
  const today = dayOf(now, policy.botTimeZone);
  const ledger = read.day === today ? read : emptyLedger(today);
  if (hasReached(ledger.costUsd, usdPerDay)) return "budget";
  const isOver = ({ id }: Sender): boolean =>
    hasReached(ledger.bySender.get(`${address.platform}:${id}`) ?? 0, usdPerSenderPerDay);
  return senders.length > 0 && senders.every(isOver) ? "senderBudget" : undefined;
}
