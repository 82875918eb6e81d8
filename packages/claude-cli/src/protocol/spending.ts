import type { Usage } from "@turnkeeper/core/adapter";
import type { Ask, CliEvent, UsageByModel } from "./messages.js";

export type Spent = Record<keyof Pick<Usage, "costUsd" | "inputTokens" | "outputTokens">, number>;

/**
 * What a process has spent that no run has been charged for, by the CLI's own count. It includes
 * subagents, and turns that no run followed.
 */
export interface Spending {
  take(event: CliEvent): void;
  /** Asks the process what it has spent, in the middle of a turn. Undefined if the sum has not grown. */
  sample(): Promise<Spent | undefined>;
  /** Learns a resumed session's earlier total. Call this before the first turn that is sampled. */
  prepare(): void;
  /** Gives all that is known to be spent, and starts again from nothing. */
  charge(): Spent;
}

const NOTHING: Spent = { costUsd: 0, inputTokens: 0, outputTokens: 0 };

export function createSpending(ask: Ask, resumed: boolean): Spending {
  /** The session's total at the last result. A resumed session's total includes earlier processes. */
  let settled: Spent | undefined = resumed ? undefined : NOTHING;
  let results = 0;
  let ended = NOTHING;
  let running = NOTHING;

  /** Undefined if the turn ended before the answer came. */
  async function askTotal(): Promise<Spent | undefined> {
    const before = results;
    const answer = await ask({ subtype: "get_usage", skip_behaviors: true });
    return answer?.session && results === before ? sum(answer.session.model_usage) : undefined;
  }

  return {
    take(event: CliEvent): void {
      if (event.type !== "result") return;
      results++;
      ended = add(ended, sum(event.model_usage_since_last_result));
      running = NOTHING;
      settled = sum(event.modelUsage);
    },
    prepare(): void {
      if (!settled)
        void askTotal().then((total) => {
          settled ??= total;
        });
    },
    async sample(): Promise<Spent | undefined> {
      const total = await askTotal();
      const now = total && settled && add(total, settled, -1);
      if (!now || now.inputTokens <= running.inputTokens) return undefined;
      running = now;
      return add(ended, running);
    },
    charge(): Spent {
      const spent = add(ended, running);
      // The next result will count the running turn again.
      ended = add(NOTHING, running, -1);
      return spent;
    },
  };
}

const add = (a: Spent, b: Spent, sign: number = 1): Spent => ({
  costUsd: a.costUsd + sign * b.costUsd,
  inputTokens: a.inputTokens + sign * b.inputTokens,
  outputTokens: a.outputTokens + sign * b.outputTokens,
});

function sum(byModel: UsageByModel): Spent {
  return Object.values(byModel ?? {})
    .map((used) => ({
      costUsd: used.costUSD ?? 0,
      inputTokens:
        (used.inputTokens ?? 0) +
        (used.cacheReadInputTokens ?? 0) +
        (used.cacheCreationInputTokens ?? 0),
      outputTokens: used.outputTokens ?? 0,
    }))
    .reduce((total, spent) => add(total, spent), NOTHING);
}
