import type { EntryOf, ErasureTarget } from "../kernel/entry.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { ErasureEntry } from "./entries.js";

/** An entry that asks for something to be erased. */
export type JobEntry = EntryOf<ErasureEntry | RevisionEntry, "erased" | "deleted">;

export const isJob = (entry: { type: string; seq: number }): entry is JobEntry =>
  entry.type === "erased" || entry.type === "deleted";

export function targetOf(job: JobEntry): ErasureTarget {
  if (job.type === "deleted") return { messages: new Set([...job.ids, ...job.seqs]) };
  const { person, confirmed, direct, joined } = job;
  const notices = person !== undefined || joined;
  return { person, confirmed: new Set(confirmed), direct, notices };
}

/** The `seq` of the first entry that a job can change. */
export const reachOf = (job: JobEntry): number =>
  job.type === "deleted" ? Math.min(job.quotedFrom ?? job.seq, ...job.seqs) : 0;
