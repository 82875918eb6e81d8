import type { Entry } from "../journal/entries.js";
import type { State } from "../journal/state.js";
import { MINUTE } from "../time.js";

/** Each has the limit to itself. */
export type Counted = "turns" | "commands";

/** The turns or commands of one sender since `since`, in all of a bot's conversations. */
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

/** Whose turn an entry starts, or whose command it answers. */
export function countedBy(entry: Entry, before: State): { what: Counted; sender: string }[] {
  if (entry.type !== "turn-started" && entry.type !== "handled") return [];
  const what = entry.type === "turn-started" ? "turns" : "commands";
  return before.queue.flatMap((request) => {
    const counts = request.type === "command" || (request.type === "message" && what === "turns");
    return counts && entry.requests.includes(request.seq) ? [{ what, sender: request.sender }] : [];
  });
}
