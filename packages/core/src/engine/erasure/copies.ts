// What a job takes outside its own journal: the runner's sessions and files, and what a chat that
// `people` joins to this one has read.

import type { ForgetOnly } from "../../ports/runner.js";
import { readAll } from "../history/pages.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import { referenceTo } from "../kernel/reference.js";
import type { Recording } from "../kernel/step.js";
import type { Entry } from "../machine.js";
import type { NewEntry, State } from "./needs.js";
import { stretchesShown } from "./stretches.js";
import type { JobEntry } from "./target.js";

/**
 * The sessions that began before the returned time are erased. A session that is still bound or
 * running after the job never had the words, so the time is then no later than its start.
 */
function erasableBefore({ session, turn }: State, jobAt: number): number {
  const survives =
    session.bindings.some(({ runs }) => (runs[0]?.from ?? 0) < jobAt) ||
    (turn?.run !== undefined && turn.run.at < jobAt && !turn.run.hasErased);
  return survives ? Math.min(jobAt, session.startedAt ?? jobAt) : jobAt;
}

/**
 * The ended sessions that had a deleted message, and the message's files. The present session gets
 * a job of its own, once its work is over.
 */
async function afterDeletion(
  deletion: EntryOf<NewEntry, "deleted">,
  read: Read<Entry>,
): Promise<ForgetOnly[]> {
  const messages = deletion.files;
  const sessions = (await stretchesShown(deletion, read)).map((times) => ({ ...times, messages }));
  const onlyFiles = { before: 0, messages };
  return sessions.length === 0 && messages.length > 0 ? [onlyFiles] : sessions;
}

/**
 * The calls of the runner's `forget` that a job needs. The state is loaded only if it is needed,
 * because after a rewrite that takes a fold of the whole journal.
 */
export async function runnerErasures(
  job: JobEntry,
  loadState: () => Promise<State>,
  read: Read<Entry>,
): Promise<ForgetOnly[]> {
  if (job.type === "deleted") return afterDeletion(job, read);
  const before = erasableBefore(await loadState(), job.at);
  // Notes do not say whose words they hold, so all that may hold the person's are erased.
  const notes = job.person === undefined ? {} : { notesFrom: job.direct ? 0 : (job.from ?? 0) };
  if (job.before === undefined) return [{ from: job.from, before, messages: job.files, ...notes }];
  // A session that began after the horizon can have older talk from its recap. A file cannot.
  return [{ before, messages: [] }, { before: job.before }];
}

/** An erasure that can take words which a joined chat has read. */
export type SharedErasure = JobEntry | Extract<Entry, { type: "forgotten" }>;

export const concernsJoinedChats = (entry: Entry): entry is SharedErasure =>
  entry.type === "forgotten" ||
  (entry.type === "deleted" && entry.seqs.length > 0) ||
  (entry.type === "erased" && entry.person !== undefined);

/** The job that an erasure in `source` needs in a joined chat, if any. */
export async function joinedJob(
  erasure: SharedErasure,
  source: string,
  joined: { conversation: string; read: Read<Entry> },
  now: number,
): Promise<Recording | undefined> {
  const { conversation, read } = joined;
  const key = `joined:${source}:${erasure.seq}`;
  if (erasure.type !== "deleted") {
    const entry = { type: "erased", at: now, joined: true, endsSessions: true, files: [] };
    return { conversation, key, entry };
  }
  // A joined chat shares facts, which a deletion leaves, and sees messages only through `recall`.
  const references = erasure.seqs.map(referenceTo);
  const said = (await readAll(read, { types: ["recalled"], references }))
    .filter((it) => it.type === "recalled" && it.conversation === source)
    .filter((it) => it.type === "recalled" && it.seqs.some((seq) => erasure.seqs.includes(seq)))
    .map(({ seq }) => seq);
  if (said.length === 0) return undefined;
  const shown = { heard: [], said };
  const entry = { type: "deleted", at: now, ids: [], seqs: [], shown, files: [] };
  return { conversation, key, entry };
}
