import type { Scope } from "./scope.js";

export interface Bench {
  scope: Scope;
  /** The built command. */
  main: string;
  /** Each bot that a section has started adds its longest block of the event loop, as it ends. */
  blocks?: number[];
  /** Picks a count: the real one, or the small one of `--quick`. */
  size(full: number, quick: number): number;
}

export type Section = (bench: Bench) => Promise<Row[]>;

export interface Row {
  figure: string;
  unit: "ms" | "MB" | "KB" | "bytes" | "calls" | "turns/s" | "%";
  value: number;
  floor?: { name: string; value: number };
  target?: Target;
  /** How it was measured, and whatever a reader needs in order to judge it. */
  note?: string;
}

export interface Target {
  /** `ratio` is the value over the floor, and `speedup` is its inverse. */
  of: "value" | "ratio" | "speedup";
  is: "≤" | "≥" | "=";
  limit: number;
}

export const KB = 1e3;
export const MB = 1e6;

export const count = (value: number): string => Math.round(value).toLocaleString("en-US");
