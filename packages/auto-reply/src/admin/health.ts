import type { BotPolicy } from "@turnkeeper/core/internal";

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
  /** The age of the oldest message that this machine knows to be waiting. Absent: none waits. */
  oldestWaitSeconds?: number;
}

/** What the loop knows of its own health. */
export interface Vitals {
  /** The last error of each store call that is being retried. */
  storeFaults: Map<object, string>;
  /** By conversation. After `staleAt` another machine must have taken it over. */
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
  adapters: readonly (string | undefined)[],
  vitals: Vitals,
  { limits }: BotPolicy,
): Health {
  const wait = oldestWait(vitals, Date.now());
  const [storeFault] = vitals.storeFaults.values();
  const faults = [
    ...adapters,
    storeFault && `the store is failing: ${storeFault}`,
    wait !== undefined &&
      wait > limits.waitSeconds &&
      `a message has waited ${wait} s for its answer. \`turnkeeper status\` shows where.`,
  ].filter((fault) => typeof fault === "string");
  const hears = channels.length > 0 && channels.every(({ deaf }) => deaf === undefined);
  return {
    ok: hears && faults.length === 0,
    channels,
    ...(faults.length > 0 && { faults }),
    ...(wait !== undefined && { oldestWaitSeconds: wait }),
  };
}
