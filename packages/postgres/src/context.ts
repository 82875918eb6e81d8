import type { Database } from "./database.js";
import type { Holding, Self } from "./hold.js";
import type { Jobs } from "./jobs.js";
import type { Leases } from "./leases.js";

/** What the parts of a running node share. */
export interface Context {
  db: Database;
  jobs: Jobs;
  leases: Leases;
  self: Self;
  closing: AbortSignal;
  /** The conversations that this node holds. */
  holdings: Map<string, Holding>;
  /** The end of each running holder. */
  holders: Map<string, Promise<unknown>>;
  /** Reports a fault that will be tried again. */
  warn(event: string, what: string, error: unknown, conversation?: string): void;
}
