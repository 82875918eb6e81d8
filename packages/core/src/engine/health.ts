import type { BotPolicy } from "./policy.js";

/** What a running bot has observed of itself. */
export interface Symptoms {
  /** For each attached channel, why no message can arrive, if that is so. */
  channels: readonly { deaf?: string | undefined }[];
  /** What the store and the runner each say is wrong with themselves, if anything. */
  adapterFaults: readonly (string | undefined)[];
  /** The error of a store call that is being retried. */
  storeFault: string | undefined;
  oldestWaitSeconds: number | undefined;
}

/** A bot is healthy when it has a channel, every channel receives, and nothing holds up answers. */
export function judgeHealth(
  { channels, adapterFaults, storeFault, oldestWaitSeconds: wait }: Symptoms,
  { limits }: BotPolicy,
): { ok: boolean; faults: string[] } {
  const faults = adapterFaults.filter((fault) => fault !== undefined);
  if (storeFault !== undefined) faults.push(`the store is failing: ${storeFault}`);
  if (wait !== undefined && wait > limits.waitSeconds)
    faults.push(
      `a message has waited ${wait} s for its answer. \`turnkeeper status\` shows where.`,
    );
  const receives = channels.length > 0 && channels.every(({ deaf }) => deaf === undefined);
  return { ok: receives && faults.length === 0, faults };
}
