import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { Row } from "./section.js";

/** The row for the longest time that the event loop stood still during `work`. */
export async function longestBlock(what: string, work: () => Promise<unknown>): Promise<Row> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  // It measures between its ticks, so it needs one on each side.
  await sleep(5);
  await work();
  await sleep(5);
  delays.disable();
  return {
    figure: `${what}: longest block of the event loop`,
    unit: "ms",
    value: delays.max / 1e6,
    target: { of: "value", is: "≤", limit: 100 },
  };
}
