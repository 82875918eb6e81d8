import type { Damage } from "../damage.js";
import type { Database } from "../database/database.js";
import type { HoldControl } from "./hold.js";
import type { Leases } from "./leases.js";

/** What the parts of a running node share. */
export interface Context {
  db: Database;
  leases: Leases;
  damage: Damage;
  /** `node` is new at each start, and `machine` names the disk. */
  self: { node: string; machine: string };
  closing: AbortSignal;
  /** The conversations that this node holds. */
  holds: Map<string, HoldControl>;
  /** The end of each running holder. */
  holders: Map<string, Promise<unknown>>;
  /** Reports a fault that will be tried again. */
  warn(event: string, what: string, error: unknown, conversation?: string): void;
}
