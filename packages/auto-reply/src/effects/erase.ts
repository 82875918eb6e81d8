import { afterErasure, type NewEntry } from "@turnkeeper/core/internal";
import { unlessAborted, untilAny } from "@turnkeeper/waiting";
import { purge } from "../admin/forget.js";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import type { Effect } from "./effect.js";
import { eraseInStore, jobAt } from "./erasure/job.js";

/** Carries out a job beside the chat's other work, after the jobs of other conversations. */
export async function runErasure(
  conversation: Pick<Conversation, "scope" | "id" | "journal" | "abandoned">,
  job: number,
  isListed: boolean,
): Promise<NewEntry[]> {
  const { scope, id, journal, abandoned } = conversation;
  try {
    await untilAny([abandoned, scope.closing], async (stop) => {
      const work = scope.erasing.last.then(() => {
        stop.throwIfAborted();
        return eraseInStore(scope, id, job, { state: journal.state, isListed, stop });
      });
      scope.erasing.last = work.catch(() => {});
      await work;
      const entry = await jobAt(scope, id, job);
      if (entry?.type !== "erased" || entry.person === undefined) return;
      // The command that asked may have been killed before its purge. A purge writes the whole file,
      // so the jobs that are queued by now go first, and share it.
      await unlessAborted(scope.erasing.last, stop);
      await unlessAborted(purge(scope), stop);
    });
    return [afterErasure(job, "done", Date.now())];
  } catch (error) {
    if (abandoned.aborted || scope.closing.aborted) return [];
    reportFault(
      conversation,
      { event: "erasure-failed", what: "erasing failed, and will be tried again" },
      error,
    );
    return [afterErasure(job, "failed", Date.now())];
  }
}

export const erase: Effect<"erase"> = async (conversation, { job }) => {
  const entries = await runErasure(conversation, job.seq, true);
  return () => entries;
};
