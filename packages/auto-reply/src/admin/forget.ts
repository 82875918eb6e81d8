import { parseConversationId } from "@turnkeeper/core";
import { pause } from "@turnkeeper/waiting";
import { eraseInStore, eraseLocally } from "../effects/erasure/job.js";
import type { Services } from "../scope.js";
import { pacedReader } from "../store/calls.js";
import { loadState } from "../store/state.js";
import { allThenThrow, DEADLINES, supervise } from "../supervision/supervise.js";
import { eraseInJoinedChats } from "../worker/joined.js";

/** How long a bot that holds a conversation may take to end a job, once the rewriting is done. */
const HOLDER_SHOWS_WITHIN = 15_000;

/** Erases what the runners and the hooks keep of a conversation. One failure stops no other part. */
export function eraseFiles({ runners, hooks, policy }: Services, id: string): Promise<void> {
  const address = parseConversationId(id);
  return allThenThrow([
    runners.forget(id),
    ...hooks.map((hook) =>
      supervise(`The forget of hook ${hook.name}`, policy.limits.hookSeconds, (signal) =>
        hook.forget?.(address, { signal }),
      ),
    ),
  ]);
}

/** Records a job in each chat that is joined to a forgotten one, and gives those chats. */
export async function forgetInJoinedChats(services: Services, id: string): Promise<string[]> {
  const [forgotten] = await pacedReader(services.store, id)({ types: ["forgotten"], limit: 1 });
  return forgotten ? eraseInJoinedChats(services, id, forgotten) : [];
}

/** Erasing a session ends its process, so a bot that runs elsewhere does that itself, after the run. */
async function isRunningElsewhere(services: Services, id: string, seq: number): Promise<boolean> {
  if (services.bots.size > 0) return false;
  for (const until = Date.now() + HOLDER_SHOWS_WITHIN; Date.now() < until; ) {
    const { turn, erasure } = await loadState(services.store, id);
    if (!turn?.run?.hasErased) return false;
    if (erasure.every((job) => job.seq !== seq)) return true;
    await pause(250, services.closing);
    services.closing.throwIfAborted();
  }
  return false;
}

/** Carries out a job in this process, since no bot may be running. Doing a job twice is harmless. */
export async function finishJob(services: Services, id: string, seq: number): Promise<void> {
  const state = await loadState(services.store, id);
  await eraseInStore(services, id, seq, { state, isListed: true });
  if (!(await isRunningElsewhere(services, id, seq))) await eraseLocally(services, id, seq);
}

/** Carries out the newest job that each of these chats has had from a joined chat. */
export async function finishJoinedJobs(
  services: Services,
  chats: readonly string[],
): Promise<void> {
  for (const id of chats) {
    const jobs = await pacedReader(services.store, id)({ types: ["erased"] });
    const job = jobs.findLast((it) => it.type === "erased" && it.joined);
    if (job) await finishJob(services, id, job.seq);
  }
}

/** Resolves when the store's own files no longer hold what was erased. */
export const purge = ({ store }: Services): Promise<void> =>
  supervise("The store's purge", DEADLINES.maintenance, async () => store.purge?.());
