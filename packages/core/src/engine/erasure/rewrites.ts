// The changes that carry out a job, a page at a time. Each leaves a journal that folds rightly, and
// making any of them again changes nothing.

import type { Rewrite } from "../../ports/store.js";
import { isAskedBy } from "../calls/entries.js";
import { pages } from "../history/pages.js";
import type { Read } from "../kernel/entry.js";
import type { Entry, State } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";
import { eraseEntry } from "../tables.js";
import { reachedBy } from "./references.js";
import { trimming } from "./retention.js";
import { type JobEntry, reachOf, targetOf } from "./target.js";

export const differs = (a: Entry, b: Entry): boolean =>
  a !== b && JSON.stringify(a) !== JSON.stringify(b);

/** Whether the entry is a reply that is still to be sent, or a question of a turn that goes on. */
function isStillNeeded(entry: Entry, { outbox, erasure, turn }: State): boolean {
  if (entry.type === "approval-asked")
    return turn !== undefined && turn.requests.length > 0 && entry.seq > turn.id;
  const reply = entry.type === "rendered" ? entry.reply : entry.seq;
  return (
    outbox.replies.some(({ seq }) => seq === reply) &&
    !erasure.some(({ withdraws }) => withdraws.includes(reply))
  );
}

const REWRITTEN_AT_ONCE = 200;

/** The entries that a job may change, a page at a time. */
async function* candidates(job: JobEntry, read: Read<Entry>): AsyncGenerator<Entry[]> {
  // What a person writes after the job is kept. A deleted message goes from later entries too.
  if (job.type === "erased") return yield* pages(read, { after: 0, before: job.seq });
  const entries = await reachedBy(job, Math.max(0, reachOf(job) - 1), read);
  for (let from = 0; from < entries.length; from += REWRITTEN_AT_ONCE)
    yield entries.slice(from, from + REWRITTEN_AT_ONCE);
}

export async function* rewritesFor(
  job: JobEntry,
  { state, isListed }: { state: State; isListed: boolean },
  read: Read<Entry>,
): AsyncGenerator<Rewrite> {
  if (job.type === "erased" && job.before !== undefined)
    return yield* trimming(read, { job: job.seq, horizon: job.before, isListed });
  const target = targetOf(job);
  if (!target.notices && !target.messages?.size) return;

  const messages = new Set(job.type === "deleted" ? [...job.ids, ...job.seqs] : []);
  // A question shows its call's input, so a turn's questions are erased with that turn's calls.
  let erasesQuestions = false;
  function erase(entry: Entry): Entry {
    if (entry.type === "turn-started") erasesQuestions = false;
    if (entry.type === "call-started") erasesQuestions = isAskedBy(entry, target);
    if (isStillNeeded(entry, state)) return entry;
    if (erasesQuestions && entry.type === "reply" && entry.source === "approval")
      messages.add(entry.seq);
    const notices = target.notices || (erasesQuestions && entry.type === "approval-asked");
    const left = eraseEntry(entry, { ...target, messages, notices });
    // An erased forward is somebody else's message, which has its own edits, quotes and transcript.
    if (left !== entry && left.type === "message" && isBlank(left.message))
      messages.add(left.message.id).add(left.seq);
    return differs(left, entry) ? left : entry;
  }
  for await (const page of candidates(job, read)) {
    const replace = page.map(erase).filter((entry, index) => entry !== page[index]);
    if (replace.length > 0) yield { replace, remove: [] };
  }
  // Storing the job afresh drops the person's names, which an earlier release kept in the job.
  if (target.person !== undefined) yield { replace: [job], remove: [] };
}
