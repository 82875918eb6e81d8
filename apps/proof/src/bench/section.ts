import type { Scope } from "./scope.js";

export interface Bench {
  scope: Scope;
  /** The built command. */
  main: string;
  /** Picks a count: the real one, or the small one of `--quick`. */
  size(full: number, quick: number): number;
}

export type Section = (bench: Bench) => Promise<Row[]>;

export interface Row {
  figure: string;
  unit: "ms" | "MB" | "KB" | "bytes" | "calls" | "turns/s" | "rows/s" | "%" | "USD" | "×";
  value: number;
  /** What the same work takes without Turnkeeper, or in the simplest case. */
  floor?: { name: string; value: number };
  guard?: Guard;
  /** How it was measured, and whatever a reader needs in order to judge it. */
  note?: string;
}

/** A limit that the project holds itself to. The benchmark fails if one is missed. */
export interface Guard {
  /** `ratio` is the value divided by the floor. */
  of: "value" | "ratio";
  is: "≤" | "≥";
  limit: number;
}

export const KB = 1e3;
export const MB = 1e6;

export const count = (value: number): string => Math.round(value).toLocaleString("en-US");
