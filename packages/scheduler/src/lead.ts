import type { Faults } from "./faults.js";

/** Runs a leader's task once. It never rejects, and reports a failure unless the lead is over. */
export async function runLeadTask(
  channel: string,
  task: (signal: AbortSignal) => Promise<void>,
  signal: AbortSignal,
  faults: Faults,
): Promise<void> {
  try {
    if (!signal.aborted) await task(signal);
  } catch (error) {
    if (!signal.aborted) faults.warn("lead-failed", `Receiving for ${channel} failed`, error);
  }
}
