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
  return blockRow(what, delays.max / 1e6);
}

export const blockRow = (what: string, ms: number): Row => ({
  figure: `${what}: longest block of the event loop`,
  unit: "ms",
  value: ms,
  target: { of: "value", is: "≤", limit: 100 },
});

/** Preloaded into the built command. It measures from SIGUSR2 on, and prints its figure at exit. */
export const PROBE = `process.once("SIGUSR2", () => {
  const delays = require("node:perf_hooks").monitorEventLoopDelay();
  delays.enable();
  process.on("exit", () => console.error("longest block " + delays.max / 1e6));
});`;

export const probed = (stderr: string): number[] =>
  [...stderr.matchAll(/^longest block (.+)$/gm)].map(([, ms]) => Number(ms));
