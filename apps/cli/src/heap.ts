import { setFlagsFromString } from "node:v8";

/**
 * Left alone, V8 lets garbage grow to more than the bot's whole heap, in each generation.
 * Call this after the start: once a flag has changed, Node compiles its own modules afresh
 * instead of taking them from its code cache.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--optimize-for-size");
  // Baseline machine code takes megabytes, and saves a turn under a millisecond.
  setFlagsFromString("--no-sparkplug");
}
