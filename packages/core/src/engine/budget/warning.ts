// Admins hear once a day that most of the budget is spent. What the bot costs is nobody else's business.

import { fill } from "../kernel/settings.js";
import { hasReached, type Ledger } from "../ledger/ledger.js";
import type { LedgerSettings } from "../ledger/settings.js";
import type { BudgetSettings } from "./settings.js";

const WARNING_SHARE = 0.8;

/** The text of the warning, if it is due and has not been given today. */
export function budgetWarning(
  { costUsd, warned }: Ledger,
  policy: BudgetSettings & LedgerSettings,
): string | undefined {
  const cap = policy.limits.usdPerDay;
  if (cap === undefined || warned || !hasReached(costUsd, WARNING_SHARE * cap)) return undefined;
  const values = { spent: `$${costUsd.toFixed(2)}`, cap: `$${cap.toFixed(2)}` };
  return fill(policy.notices.budgetWarning, values);
}

/** What is known of the chat that has the same id as an entry of `admins`. */
export interface AdminChat {
  /** Whether the chat is a direct one, by its messages or else by its channel, if either tells. */
  direct: boolean | undefined;
  /** The operator's list or a pairing code named this very chat. A `chats` function does not count. */
  isListedById: boolean;
  isBlocked: boolean;
}

/** An admin's id may be a role's or a group's, so there must be a sign that it is a person's. */
export const getsWarning = ({ direct, isListedById, isBlocked }: AdminChat): boolean =>
  !isBlocked && (direct ?? isListedById);
