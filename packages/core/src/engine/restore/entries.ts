import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

export const entries = [
  /** In a bot's access journal: the bot was first started from the backup that was made at `backupAt`. */
  entry("restored", { backupAt: z.number() }, NO_WORDS),
  /** In the same journal: the backup's rights hold again, but not for the ids in `except`. */
  entry("restore-confirmed", { except: z.array(z.string()) }, NO_WORDS),
  /**
   * In a conversation: the backup's preview and question posts are neither edited nor removed. The
   * preview may have become the answer since, and a question's post may show who decided.
   */
  entry("posts-abandoned", {}, NO_WORDS),
  /** In a conversation: the chat has been told of the restore. */
  entry("restore-announced", { backupAt: z.number() }, NO_WORDS),
];
export type RestoreEntry = EntriesOf<typeof entries>;
