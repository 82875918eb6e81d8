// The two halves of a job. The effect and the operator's commands both carry them out.

import { parseConversationId } from "@turnkeeper/core";
import {
  admitDeletion,
  entryAt,
  erasedSessions,
  isJob,
  type JobEntry,
  rewritesFor,
  runnerErasures,
  type State,
} from "@turnkeeper/core/internal";
import type { Services } from "../../scope.js";
import { callStore, nextTick, pacedReader } from "../../store/calls.js";
import { recordOnce } from "../../store/shared-journal.js";
import { loadState } from "../../store/state.js";
import { allThenThrow, DEADLINES, supervise } from "../../supervision/supervise.js";
import { eraseInJoinedChats } from "../../worker/joined.js";

export async function jobAt(
  { store }: Services,
  id: string,
  seq: number,
): Promise<JobEntry | undefined> {
  const [entry] = await pacedReader(store, id)(entryAt(seq));
  return entry && isJob(entry) ? entry : undefined;
}

async function eraseInRunner(services: Services, id: string, job: JobEntry): Promise<void> {
  const { store, runners, runs } = services;
  // A run in the erased session may be somebody else's, and is not cut short.
  if (job.type === "erased") await runs.get(id)?.catch(() => {});
  const state = (): Promise<State> => loadState(store, id);
  for (const only of await runnerErasures(job, state, pacedReader(store, id)))
    await runners.forget(id, only);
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
