import { type Hold, parseConversationId, type Release } from "@turnkeeper/core";
import {
  admitDeletion,
  afterErasure,
  erasedSessions,
  filesInUse,
  isJob,
  type JobEntry,
  type NewEntry,
  nextInUnlistedChat,
  rewritesFor,
  runnerErasures,
  type State,
  toCheckpoint,
  unlistedRecheck,
} from "@turnkeeper/core/internal";
import { untilAny } from "@turnkeeper/waiting";
import { reportFault } from "../calls/faults.js";
import { allThenThrow, DEADLINES, supervise } from "../calls/supervise.js";
import type { Conversation, Services } from "../scope.js";
import { callStore, nextTick, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
import { eraseInJoinedChats } from "../worker/joined.js";
import { openJournal } from "../worker/journal.js";
import type { Effect } from "./effect.js";

async function jobAt({ store }: Services, id: string, seq: number): Promise<JobEntry | undefined> {
  const [entry] = await pacedReader(store, id)({ after: seq - 1, before: seq + 1 });
  return entry && isJob(entry) ? entry : undefined;
}

async function eraseInRunner(services: Services, id: string, job: JobEntry): Promise<void> {
  const { store, runner, runs } = services;
  // A run in the erased session may be somebody else's, and is not cut short.
  if (job.type === "erased") await runs.get(id)?.catch(() => {});
  const state = await loadState(store, id);
  for (const only of await runnerErasures(job, state, pacedReader(store, id)))
    await supervise("The runner's forget", DEADLINES.close, () => runner.forget(id, only));
}

async function eraseInHooks(services: Services, id: string, job: JobEntry): Promise<void> {
  const { store, hooks, policy } = services;
  const { timeZone, limits } = policy;
  const address = parseConversationId(id);
  const callEach = (
    call: (hook: (typeof hooks)[number], signal: AbortSignal) => Promise<void> | undefined,
  ): Promise<void> =>
    allThenThrow(
      hooks.map((hook) =>
        supervise(`Hook ${hook.name}`, limits.hookSeconds, (signal) => call(hook, signal)),
      ),
    );

  const before = job.type === "erased" ? job.before : undefined;
  if (before !== undefined)
    return callEach((hook, signal) => hook.expire?.(address, before, { signal }));
  if (!hooks.some((hook) => hook.sessionErased)) return;
  for await (const session of erasedSessions(job, pacedReader(store, id)))
    await callEach((hook, signal) =>
      hook.sessionErased?.({ ...session, address, timeZone }, { signal }),
    );
}

/** Erases what a job names from this machine's sessions, saved files and hooks. */
export async function eraseLocally(services: Services, id: string, seq: number): Promise<void> {
  const job = await jobAt(services, id, seq);
  if (job) await allThenThrow([eraseInRunner(services, id, job), eraseInHooks(services, id, job)]);
}

/** Rewrites the journal for a job, and has the store ask every machine to erase its own files. */
export async function eraseInStore(
  services: Services,
  id: string,
  seq: number,
  { stop, ...chat }: { state: State; isListed: boolean; stop?: AbortSignal },
): Promise<void> {
  const { store } = services;
  const read = pacedReader(store, id);
  const job = await jobAt(services, id, seq);
  if (!job) return;
  if (job.type === "deleted" && job.unsearched) {
    const entry = await admitDeletion(job.ids, { now: Date.now(), read }, Infinity);
    // The second job takes over, and must see the journal as it was.
    if (entry) await recordOnce(store, { conversation: id, key: `searched:${seq}`, entry });
    return;
  }
  await eraseInJoinedChats(services, id, job);
  for await (const change of rewritesFor(job, chat, read)) {
    stop?.throwIfAborted();
    await callStore((signal) => store.rewrite(id, change, signal));
    await nextTick();
  }
  await supervise(
    "The store's erasure",
    DEADLINES.maintenance,
    () => store.finishErasure(id, seq),
    stop,
  );
}

/** Carries out a job beside the chat's other work, after the jobs of other conversations. */
async function runErasure(
  conversation: Pick<Conversation, "scope" | "id" | "journal" | "abandoned">,
  job: number,
  isListed: boolean,
): Promise<NewEntry[]> {
  const { scope, id, journal, abandoned } = conversation;
  try {
    await untilAny([abandoned, scope.closing], (stop) => {
      const work = scope.erasing.last.then(() => {
        stop.throwIfAborted();
        return eraseInStore(scope, id, job, { state: journal.state, isListed, stop });
      });
      scope.erasing.last = work.catch(() => {});
      return work;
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
  const journal = await openJournal(hold, scope, abandoned, () => {});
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
