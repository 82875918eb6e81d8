import type { EntryOf, ErasureTarget } from "../kernel/entry.js";
import type { RevisionEntry } from "../revisions/entries.js";
import type { ErasureEntry } from "./entries.js";

export const targetOf = (
  job: EntryOf<ErasureEntry | RevisionEntry, "erased" | "deleted">,
): ErasureTarget =>
  job.type === "erased"
    ? { person: job.person, names: new Set(job.names), direct: job.direct }
    : { messages: new Set([...job.ids, ...job.seqs]) };
