import type { NewEntry } from "./entries.js";

const REDOABLE: ReadonlySet<NewEntry["type"]> = new Set([
  "turn-started",
  "run-started",
  "run-ended",
  "reply",
  "turn-ended",
]);

/**
 * Whether losing this entry, together with its holder, costs only a run that is done again. The
 * chat sees nothing of it before a `sending` entry, and making that durable covers all before it.
 */
export const isRedoable = ({ type }: NewEntry): boolean => REDOABLE.has(type);
