import type { Hold, Release } from "@turnkeeper/core";
import {
  filesInUse,
  nextInUnlistedChat,
  toCheckpoint,
  unlistedRecheck,
} from "@turnkeeper/core/internal";
import type { Conversation, Services } from "../../scope.js";
import { callStore } from "../../store/calls.js";
import { loadState } from "../../store/state.js";
import { openJournal } from "../../worker/journal.js";
import { runErasure } from "../erase.js";
import { jobAt } from "./job.js";

/** Retention can take unsent replies from an unlisted chat, and their files must go with them. */
async function dropUnusedFiles({ store }: Services, id: string, before: number): Promise<void> {
  const files = store.files?.(id);
  if (!files) return;
  const inUse = filesInUse(await loadState(store, id));
  const unused = (await callStore(() => files.list()))
    .filter((file) => file.at < before && !inUse.includes(file.id))
    .map((file) => file.id);
  if (unused.length > 0) await callStore(() => files.drop(unused));
}

/** Takes one step of erasure in a chat that is not listed, and so gets no other work done. */
export async function eraseUnlisted(
  hold: Hold,
  scope: Conversation["scope"],
  abandoned: AbortSignal,
): Promise<Release> {
  const id = hold.conversation;
  const journal = await openJournal(hold, scope, abandoned, () => {}, { renewsCheckpoint: false });
  const step = nextInUnlistedChat(journal.state, Date.now());
  if (step.action === "wait") {
    const wakeAt = unlistedRecheck(journal.state, Date.now());
    return { checkpoint: toCheckpoint(journal.state), wakeAt, housekeeping: true };
  }
  if (step.action === "record") await journal.append(step.entries);
  else {
    const job = await jobAt(scope, id, step.job.seq);
    const ended = await runErasure({ scope, id, journal, abandoned }, step.job.seq, false);
    if (job?.type === "erased" && job.before) await dropUnusedFiles(scope, id, job.before);
    await journal.append(ended);
  }
  // The state in memory may have work that retention has just removed, so it is no checkpoint.
  return { wakeAt: Date.now(), housekeeping: true };
}
