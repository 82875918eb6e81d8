import * as z from "zod";
import { callSchema, isAskedBy } from "../calls/entries.js";
import { type EntriesOf, entry } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

const { senders, requests } = callSchema.shape;

export const entries = [
  /** The `search` tool found nothing, which shows the operator a gap in the folder. */
  entry(
    "search-missed",
    {
      senders,
      requests,
      /** The query is empty once it has been erased. */
      query: z.string(),
      /** The call's idempotency key, by which a rerun's same search is recognised. */
      key: z.string(),
    },
    (search, target) => (isAskedBy(search, target) ? { ...search, query: "" } : search),
  ),
];
export type KnowledgeEntry = EntriesOf<typeof entries>;

export const log: Logs<KnowledgeEntry> = {
  "search-missed": () => line("debug", "a search of the knowledge folder found nothing"),
};
