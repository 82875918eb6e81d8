import { randomUUID } from "node:crypto";
import {
  type Entry,
  type Hold,
  type NewEntry,
  parseConversationId,
  type Release,
} from "@turnkeeper/core";
import {
  holdsAny,
  namesOf,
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
import { pause, untilAny } from "@turnkeeper/waiting";
import { recordOnce } from "./books.js";
import { reportFault } from "./faults.js";
import { openJournal } from "./journal.js";
import type { Conversation, Services } from "./scope.js";
import { loadState } from "./state.js";
import { callStore, conversationsOf, nextTick, pacedReader } from "./store-calls.js";
import { allThenThrow, DEADLINES, supervise } from "./supervise.js";

const RETRY = 60_000;
/** How long a bot that holds a conversation may take to end a job, once the rewriting is done. */
const HOLDER_SHOWS_WITHIN = 15_000;

type Job = Extract<Entry, { type: "erased" | "deleted" }>;

/** A session can be a year long. */
const inPages =
  (read: Read): Read =>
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

async function carryOut(
  services: Services,
  id: string,
  seq: number,
  { state, stop }: { state: State; stop?: AbortSignal },
): Promise<void> {
  const { store } = services;
  const job = store.rewrite && (await jobAt(services, id, seq));
  if (!job) return;
  for await (const change of rewritesFor(job, state, pacedReader(store, id))) {
    stop?.throwIfAborted();
    await callStore(async (signal) => store.rewrite?.(id, change, signal));
    await nextTick();
  }
  await supervise(
    "The store's erasure",
    DEADLINES.maintenance,
    () => store.finishErasure?.(id, seq),
    stop,
  );
}

/** The holder's part. It goes on beside the chat, and after any other conversation's. */
export async function runErasure(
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

/** Erasing a transcript ends its CLI, so a bot in another process does it itself, after the run. */
async function isRunningElsewhere(services: Services, id: string, seq: number): Promise<boolean> {
  if (services.bots.size > 0) return false;
  for (const until = Date.now() + HOLDER_SHOWS_WITHIN; Date.now() < until; ) {
    const { turn, erasure } = await loadState(services.store, id);
    if (!turn?.run?.hasDeleted) return false;
    if (erasure.every((job) => job.seq !== seq)) return true;
    await pause(250, services.closing);
    services.closing.throwIfAborted();
  }
  return false;
}

/** The job is recorded first, so a bot finishes it if this process does not. */
export async function forgetPerson(
  services: Services,
  who: string,
): Promise<{ conversations: number }> {
  const { store } = services;
  const [, platform, person] = /^([^:\s]+):([^:\s]+)$/.exec(who.trim()) ?? [];
  if (!platform || !person)
    throw new Error(`"${who}" names no person. Write it as platform:id, such as telegram:4242.`);
  if (!store.rewrite)
    throw new Error(
      "This store cannot erase a part of a conversation. Use forget() for the whole.",
    );

  const names = new Set<string>();
  const [withMessages, others]: [string[], string[]] = [[], []];
  for await (const id of conversationsOf(store, encodeURIComponent(platform))) {
    const found = await namesOf(person, pacedReader(store, id));
    for (const name of found) names.add(name);
    (found.length > 0 ? withMessages : others).push(id);
    await nextTick();
  }
  const jobs: { id: string; seq: number }[] = [];
  // Their own messages go last: after a crash, a second call learns their names from those.
  for (const id of [...others, ...withMessages]) {
    const read = pacedReader(store, id);
    const direct = parseConversationId(id).chat === person;
    await nextTick();
    if (!(await holdsAny({ person, names, direct }, read))) continue;
    const target = { person, names: [...names], direct };
    const entry = { type: "erased", at: Date.now(), ...target, endsSessions: true } as const;
    await recordOnce(store, { conversation: id, key: `erased:${randomUUID()}`, entry });
    const recent = await read({ types: ["erased"], newestFirst: true, limit: 20 });
    jobs.push({
      id,
      seq: recent.find((it) => it.type === "erased" && it.person === person)?.seq ?? 0,
    });
  }
  for (const { id, seq } of jobs) {
    await carryOut(services, id, seq, { state: await loadState(store, id) });
    if (!(await isRunningElsewhere(services, id, seq))) await eraseLocally(services, id, seq);
  }
  return { conversations: jobs.length };
}
