import { type Hold, parseConversationId, type Release } from "@turnkeeper/core";
import {
  type Entry,
  type NewEntry,
  pages,
  type Read,
  reachOf,
  rewritesFor,
  type State,
  sessionLines,
  sessionsFrom,
  taintedBefore,
  toCheckpoint,
  unlistedRecheck,
} from "@turnkeeper/core/internal";
import { untilAny } from "@turnkeeper/waiting";
import { reportFault } from "../calls/faults.js";
import { allThenThrow, DEADLINES, supervise } from "../calls/supervise.js";
import type { Conversation, Services } from "../scope.js";
import { callStore, nextTick, pacedReader } from "../store/calls.js";
import { loadState } from "../store/state.js";
import { openJournal } from "../worker/journal.js";
import type { Effect } from "./effect.js";

const RETRY = 60_000;

type Job = Extract<Entry, { type: "erased" | "deleted" }>;

/** A session can be a year long. */
const inPages =
  (read: Read<Entry>): Read<Entry> =>
  async (range) => {
    const entries: Entry[] = [];
    for await (const page of pages(read, range)) entries.push(...page);
    return entries;
  };

async function jobAt({ store }: Services, id: string, seq: number): Promise<Job | undefined> {
  const [entry] = await pacedReader(store, id)({ after: seq - 1, before: seq + 1 });
  return entry?.type === "erased" || entry?.type === "deleted" ? entry : undefined;
}

/** Erases what a job names from this machine's CLI transcripts and hooks' files. */
export async function eraseLocally(services: Services, id: string, seq: number): Promise<void> {
  const { store, runner, hooks, policy, runs } = services;
  const job = await jobAt(services, id, seq);
  if (!job) return;
  const address = parseConversationId(id);
  const read = pacedReader(store, id);
  const { hookSeconds } = policy.limits;

  async function eraseTranscripts({ at }: Job): Promise<void> {
    // The run may be somebody else's, and is not cut short.
    await runs.get(id)?.catch(() => {});
    const before = taintedBefore(await loadState(store, id), at);
    await supervise("The runner's forget", DEADLINES.close, () => runner.forget(id, { before }));
  }

  async function eraseMemory(job: Job): Promise<void> {
    const before = job.type === "erased" ? job.before : undefined;
    if (before !== undefined)
      return allThenThrow(
        hooks.map((hook) =>
          supervise(`Hook ${hook.name}`, hookSeconds, (signal) =>
            hook.expire?.(address, before, { signal }),
          ),
        ),
      );
    const able = hooks.filter((hook) => hook.sessionErased);
    for (const session of able.length > 0 ? await sessionsFrom(reachOf(job), read) : []) {
      const lines = await sessionLines(session, inPages(read));
      const left = {
        address,
        id: session.id,
        reason: session.reason,
        timeZone: policy.timeZone,
        lines,
      };
      for (const hook of able)
        await supervise(`Hook ${hook.name}`, hookSeconds, (signal) =>
          hook.sessionErased?.(left, { signal }),
        );
    }
  }

  await allThenThrow([eraseTranscripts(job), eraseMemory(job)]);
}

export async function carryOut(
  services: Services,
  id: string,
  seq: number,
  { state, stop }: { state: State; stop?: AbortSignal },
): Promise<void> {
  const { store } = services;
  const job = await jobAt(services, id, seq);
  if (!job) return;
  for await (const change of rewritesFor(job, state, pacedReader(store, id))) {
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

/** The holder's part. It goes on beside the chat, and after any other conversation's. */
async function runErasure(
  conversation: Pick<Conversation, "scope" | "id" | "journal" | "abandoned">,
  job: number,
): Promise<NewEntry[]> {
  const { scope, id, journal, abandoned } = conversation;
  try {
    await untilAny([abandoned, scope.closing], (stop) => {
      const work = scope.erasing.last.then(() => {
        stop.throwIfAborted();
        return carryOut(scope, id, job, { state: journal.state, stop });
      });
      scope.erasing.last = work.catch(() => {});
      return work;
    });
    return [{ type: "erasure-ended", at: Date.now(), job }];
  } catch (error) {
    if (abandoned.aborted || scope.closing.aborted) return [];
    reportFault(
      conversation,
      { event: "erasure-failed", what: "erasing failed, and will be tried again" },
      error,
    );
    return [{ type: "erasure-ended", at: Date.now(), job, retryAt: Date.now() + RETRY }];
  }
}

export const erase: Effect<"erase"> = async (conversation, { job }) => {
  const entries = await runErasure(conversation, job.seq);
  return () => entries;
};

/** A chat that is not listed gets no answers, but what is to be erased there still is. */
export async function eraseUnlisted(
  hold: Hold,
  scope: Conversation["scope"],
  abandoned: AbortSignal,
): Promise<Release> {
  const journal = await openJournal(hold, scope, abandoned, () => {});
  for (const { seq } of journal.state.erasure)
    await journal.append(
      await runErasure({ scope, id: hold.conversation, journal, abandoned }, seq),
    );
  return {
    checkpoint: toCheckpoint(journal.state),
    wakeAt: unlistedRecheck(journal.state, Date.now()),
    housekeeping: true,
  };
}
