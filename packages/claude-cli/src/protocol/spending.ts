import { addTotals, type Totals } from "@turnkeeper/core/adapter";
import type { Ask, CliEvent, UsageByModel } from "./messages.js";

/**
 * What a process has spent that no run has been charged for, by the CLI's own count. It includes
 * subagents, and turns that no run followed.
 */
export interface Spending {
  take(event: CliEvent): void;
  /** Asks the process what it has spent, in the middle of a turn. Undefined if the sum has not grown. */
  sample(): Promise<Totals | undefined>;
  /** Learns a resumed session's earlier total. Call this before the first turn that is sampled. */
  prepare(): void;
  /** Gives all that is known to be spent, and starts again from nothing. */
  charge(): Totals;
}

const NOTHING: Totals = addTotals({}, {});

export function createSpending(ask: Ask, resumed: boolean): Spending {
  /** The session's total at the last result. A resumed session's total includes earlier processes. */
  let settled: Totals | undefined = resumed ? undefined : NOTHING;
  let results = 0;
  let ended = NOTHING;
  let running = NOTHING;

  /** Undefined if the turn ended before the answer came. */
  async function askTotal(): Promise<Totals | undefined> {
    const before = results;
    const answer = await ask({ subtype: "get_usage", skip_behaviors: true });
    return answer?.session && results === before ? sum(answer.session.model_usage) : undefined;
  }

  return {
    take(event: CliEvent): void {
      if (event.type !== "result") return;
      results++;
      ended = addTotals(ended, sum(event.model_usage_since_last_result));
      running = NOTHING;
      settled = sum(event.modelUsage);
    },
    prepare(): void {
      if (!settled)
        void askTotal().then((total) => {
          settled ??= total;
        });
    },
    async sample(): Promise<Totals | undefined> {
      const total = await askTotal();
      const now = total && settled && addTotals(total, settled, -1);
      if (!now || now.inputTokens <= running.inputTokens) return undefined;
      running = now;
      return addTotals(ended, running);
    },
    charge(): Totals {
      const spent = addTotals(ended, running);
      // The next result will count the running turn again.
      ended = addTotals(NOTHING, running, -1);
      return spent;
    },
  };
}

/** Claude's list prices, as multiples of the price of an input token. */
const PRICE = { output: 5, cacheWrite: 1.25, cacheRead: 0.1 };

/** The CLI reports no prices, so the price of an input token is worked out from the cost. */
function spentOn(used: NonNullable<UsageByModel>[string]): Totals {
  const { costUSD: costUsd = 0, inputTokens: uncached = 0, outputTokens = 0 } = used;
  const { cacheReadInputTokens: read = 0, cacheCreationInputTokens: written = 0 } = used;
  const weighed =
    uncached + PRICE.output * outputTokens + PRICE.cacheWrite * written + PRICE.cacheRead * read;
  return {
    costUsd,
    inputTokens: uncached + read + written,
    outputTokens,
    cachedTokens: read,
    savedUsd: read > 0 ? (costUsd / weighed) * read * (1 - PRICE.cacheRead) : 0,
  };
}

const sum = (byModel: UsageByModel): Totals =>
  Object.values(byModel ?? {}).reduce(
    (total: Totals, used) => addTotals(total, spentOn(used)),
    NOTHING,
  );
