import {
  decodeEntry,
  describeError,
  type Entry,
  Fault,
  type Reporter,
} from "@turnkeeper/core/adapter";
import * as z from "zod";

/** It takes no cause, since a parser's error quotes the entry. */
export const damaged = (what: string): Fault =>
  new Fault(
    "permanent",
    `${what} is damaged. Stop the bot, and restore turnkeeper.db from a backup, or run \`turnkeeper doctor --salvage\` to keep every conversation that can still be read.`,
  );

export const isPermanent = (error: unknown): error is Fault =>
  error instanceof Fault && error.kind === "permanent";

/** The result of `read`, or nothing if it meets damage. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isPermanent(error)) return undefined;
    throw error;
  }
}

/** The other reason for an entry not to decode is a later format. */
export const isMalformed = (error: unknown): boolean =>
  error instanceof SyntaxError || error instanceof z.ZodError;

export function decodeRow(name: string, { seq, body }: { seq: number; body: string }): Entry {
  try {
    return decodeEntry(seq, body);
  } catch (error) {
    throw isMalformed(error)
      ? damaged(`Entry ${seq} of ${name}`)
      : new Fault("permanent", describeError(error));
  }
}

/** The permanent faults that a store has met. A restart, as after a repair, tries them afresh. */
export interface Damage {
  /** Reports `error` if it is permanent, and the first of its conversation, or outside any. */
  note(conversation: string | undefined, error: unknown): void;
  /** Conversations that are no longer handed out. */
  setAside: Set<string>;
  clear(conversation: string): void;
  health(): string | undefined;
}

export function createDamage(report: Reporter): Damage {
  const faults = new Map<string | undefined, string>();
  const setAside = new Set<string>();
  return {
    note(conversation: string | undefined, error: unknown): void {
      if (!isPermanent(error) || faults.has(conversation)) return;
      const { message } = error;
      faults.set(conversation, message);
      const where = conversation ? { conversation } : {};
      report({ level: "error", event: "store-damaged", message, ...where });
    },
    setAside,
    clear(conversation: string): void {
      faults.delete(conversation);
      setAside.delete(conversation);
    },
    health(): string | undefined {
      const [first] = faults;
      const more = faults.size > 1 ? ` and ${faults.size - 1} more` : "";
      return first && `${first[0] ?? "The store"}${more}: ${first[1]}`;
    },
  };
}
