import type { Store } from "@turnkeeper/core";
import {
  addTotals,
  DAY,
  dayOf,
  ledgerId,
  pages,
  parseOptions,
  timeZoneSchema,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { pacedReader } from "../store/calls.js";

export interface UsageRow {
  /** `YYYY-MM-DD`, in the bot's time zone. */
  day: string;
  conversation: string;
  /** `platform:id`. Absent for turns that your program or the chat's settings began. */
  sender?: string;
  costUsd: number;
  inputTokens: number;
  outputTokens: number;
  /** The input tokens that were read from the prompt cache, and about how much that saved. */
  cachedTokens: number;
  savedUsd: number;
}

export const periodSchema = z.strictObject({
  days: z.int().positive().max(3660).default(30),
  timeZone: timeZoneSchema.default(() => Intl.DateTimeFormat().resolvedOptions().timeZone),
});

/** What the last `days` cost, oldest first. A turn's senders share its figures equally. */
export async function usageReport(
  store: Store,
  options: { days?: number | undefined; timeZone?: string | undefined } = {},
): Promise<UsageRow[]> {
  const { days, timeZone } = parseOptions("usageReport", periodSchema, options);
  const today = Date.parse(dayOf(Date.now(), timeZone));
  const rows = new Map<string, UsageRow>();
  // Tomorrow is read too, because the bot's zone may be ahead of the one that was given.
  for (let ago = days - 1; ago >= -1; ago -= 1) {
    const day = dayOf(today - ago * DAY, "UTC");
    for await (const page of pages(pacedReader(store, ledgerId(day)), { types: ["spent"] })) {
      for (const entry of page.filter((it) => it.type === "spent")) {
        const { conversation } = entry;
        const senders = entry.senders.length > 0 ? entry.senders : [undefined];
        for (const sender of senders) {
          const key = `${day} ${conversation} ${sender}`;
          const sums = addTotals(rows.get(key) ?? {}, entry, 1 / senders.length);
          rows.set(key, { day, conversation, ...(sender && { sender }), ...sums });
        }
      }
    }
  }
  return [...rows.values()];
}
