import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

/** These entries are in the shared journal of a day's spending, and in no conversation. */
export const entries = [
  entry(
    "spent",
    {
      conversation: z.string(),
      senders: z.array(z.string()),
      costUsd: z.number(),
      inputTokens: z.number(),
      outputTokens: z.number(),
      /** Format 2 did not have these two. */
      cachedTokens: z.number().optional(),
      savedUsd: z.number().optional(),
    },
    NO_WORDS,
  ),
  entry("budget-warned", {}, NO_WORDS),
];
export type LedgerEntry = EntriesOf<typeof entries>;

export const log: Logs<LedgerEntry> = {
  "budget-warned": () => line("warn", "80% of limits.usdPerDay is spent"),
};
