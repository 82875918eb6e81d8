import { type BotPolicy, judgeHealth } from "@turnkeeper/core/internal";

export interface ChannelHealth {
  platform: string;
  /** Why no message can arrive at present. */
  deaf?: string | undefined;
}

export interface Health {
  ok: boolean;
  channels: ChannelHealth[];
  /** What else keeps people from being answered at present, each with its cause. */
  faults?: string[];
  /** The age of the oldest message that this machine knows to be waiting. Absent if none waits. */
  oldestWaitSeconds?: number;
}

/** What the loop knows of its own health. */
export interface Vitals {
  /** The last error of each store call that is being retried. */
  storeFaults: Map<object, string>;
  /** For each conversation, since when its oldest message has waited. An item that is still here
   * after `staleAt` is dropped, because another machine has then taken the conversation over. */
  waiting: Map<string, { since(): number; staleAt: number }>;
}

export const createVitals = (): Vitals => ({ storeFaults: new Map(), waiting: new Map() });

function oldestWait({ waiting }: Vitals, now: number): number | undefined {
  let oldest: number | undefined;
  for (const [conversation, { since, staleAt }] of waiting) {
    if (staleAt < now) waiting.delete(conversation);
    else oldest = Math.min(since(), oldest ?? now);
  }
  return oldest === undefined ? undefined : Math.floor((now - oldest) / 1000);
}

export function assessHealth(
  channels: ChannelHealth[],
  adapterFaults: readonly (string | undefined)[],
  vitals: Vitals,
  policy: BotPolicy,
): Health {
  const oldestWaitSeconds = oldestWait(vitals, Date.now());
  const [storeFault] = vitals.storeFaults.values();
  const symptoms = { channels, adapterFaults, storeFault, oldestWaitSeconds };
  const { ok, faults } = judgeHealth(symptoms, policy);
  return {
    ok,
    channels,
    ...(faults.length > 0 && { faults }),
    ...(oldestWaitSeconds !== undefined && { oldestWaitSeconds }),
  };
}
