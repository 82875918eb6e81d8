import type { Faults } from "@turnkeeper/scheduler";
import type { Database } from "../database/database.js";
import type { Leases } from "./leases.js";

/** What the parts of a running node share. */
export interface Context {
  db: Database;
  leases: Leases;
  faults: Faults;
  /** `node` is new at each start, and `machine` names the disk. */
  self: { node: string; machine: string };
  /** Has the scheduler claim what is due in a channel. */
  look(channel: string): void;
}
