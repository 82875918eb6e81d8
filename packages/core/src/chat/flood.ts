import { MINUTE } from "../time.js";

/** The turns that one sender has started since `since`, in all of a bot's conversations. */
export interface TurnCount {
  since: number;
  turns: number;
}

export const FLOOD_WINDOW: number = MINUTE;

export const isCurrent = (count: TurnCount, now: number): boolean =>
  now - count.since < FLOOD_WINDOW;

export function countTurn(count: TurnCount | undefined, now: number): TurnCount {
  return count && isCurrent(count, now)
    ? { since: count.since, turns: count.turns + 1 }
    : { since: now, turns: 1 };
}

export function isFlooding(count: TurnCount | undefined, now: number, limit: number): boolean {
  return count !== undefined && isCurrent(count, now) && count.turns >= limit;
}
