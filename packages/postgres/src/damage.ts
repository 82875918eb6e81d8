import {
  decodeEntry,
  describeError,
  type Entry,
  Fault,
  type Reporter,
} from "@turnkeeper/core/adapter";
import * as z from "zod";

export interface Row {
  seq: number;
  body: string;
}

export const isPermanent = (error: unknown): error is Fault =>
  error instanceof Fault && error.kind === "permanent";

export function decodeRows(name: string, rows: Row[]): Entry[] {
  return rows.map(({ seq, body }) => {
    try {
      return decodeEntry(seq, body);
    } catch (error) {
      // A parser's error quotes the entry, so it is not passed on. The other kind is a later format.
      const damaged = error instanceof SyntaxError || error instanceof z.ZodError;
      throw new Fault(
        "permanent",
        damaged
          ? `Entry ${seq} of ${name} is damaged. Restore the database from a backup, or let that conversation start afresh with \`turnkeeper forget ${name}\`.`
          : describeError(error),
      );
    }
  });
}

/** The permanent faults that a store has met. A restart, as after an upgrade, tries them afresh. */
export interface Damage {
  /** Reports `error` if it is permanent, and the first of its conversation. */
  note(conversation: string, error: unknown): void;
  /** Conversations that this node no longer claims. Another node may be able to serve them. */
  setAside: Set<string>;
  clear(conversation: string): void;
  health(): string | undefined;
}

export function createDamage(report: Reporter): Damage {
  const faults = new Map<string, string>();
  const setAside = new Set<string>();
  return {
    note(conversation: string, error: unknown): void {
      if (!isPermanent(error) || faults.has(conversation)) return;
      faults.set(conversation, error.message);
      report({ level: "error", event: "store-damaged", message: error.message, conversation });
    },
    setAside,
    clear(conversation: string): void {
      faults.delete(conversation);
      setAside.delete(conversation);
    },
    health(): string | undefined {
      const [first] = faults;
      const more = faults.size > 1 ? ` and ${faults.size - 1} more` : "";
      return first && `${first[0]}${more}: ${first[1]}`;
    },
  };
}
