import type { EndedSession, Report, SpokenLine } from "@turnkeeper/core";
import type { Entry } from "@turnkeeper/core/internal";
import type { Deed, ModelInput } from "./model.js";
import type { Platform, SimPost } from "./platform.js";
import type { Erasure } from "./plots.js";

/** All that can be seen of one simulation afterwards. */
export interface Outcome {
  /** Whether the platform drops a send whose key it has seen before. */
  idempotent: boolean;
  erasure: Erasure | undefined;
  platform: Platform;
  /** Each run's input, with the posts and the deeds that there were when the run began. */
  modelInputs: (ModelInput & { posts: SimPost[]; deeds: Deed[] })[];
  deeds: Deed[];
  /** An invoice is listed once for each time that it was paid. */
  payments: string[];
  /** The files of the project, in the seeds that have one. Each payment has left one there. */
  projectFiles: Set<string> | undefined;
  /** Every call of the memory hook that succeeded. */
  memory: EndedSession[];
  saidAtDesk: SpokenLine[];
  journals: Map<string, Entry[]>;
  /** Each chat's journal with every entry as it was first written, before any erasure. */
  writtenJournals: Map<string, Entry[]>;
  /** All the text that the model's sessions still hold. */
  storedSessions: string;
  /** The ids of the files that the store still has. */
  storedFiles: string[];
  /** In dollars: the day's cap, what the model reported, and what the ledger has for `days`. */
  money: { cap: number | undefined; reported: number; booked: number; days: number };
  reports: Report[];
  writes: number;
  /** The time of each write that crashed or found the disk full. */
  writeFaults: number[];
  crashes: number;
  /** Whether the bot ran out of work each time that it was given the time to. */
  settled: boolean;
}
