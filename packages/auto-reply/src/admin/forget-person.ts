// Erasing a person begins with one request in a shared journal. The store then calls `onErased`
// on every machine until that succeeds, so a bot finishes a request whose process was killed.

import { randomUUID } from "node:crypto";
import type { Store } from "@turnkeeper/core";
import { isPermanent } from "@turnkeeper/core/adapter";
import {
  describeError,
  type Entry,
  type EntryPlace,
  ERASURE_JOURNAL,
  type ErasureRequest,
  entryAt,
  matchesFor,
  matchesOf,
  type NamedWords,
  type NewEntry,
  namedWords,
  namesOf,
  nextRequestStep,
  parseOptions,
  personJob,
  type Read,
  readAll,
  readRequests,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import type { Services } from "../scope.js";
import { conversationsOf, nextTick, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import { eraseInJoinedChats } from "../worker/joined.js";
import { finishJob, finishJoinedJobs, purge } from "./forget.js";

const optionsSchema = z.strictObject({ also: z.array(z.string()).default([]) });

export interface ForgetPersonOptions {
  /** The `id` of each match, from an earlier call, that is this person's too. */
  also?: readonly string[];
}

export interface ForgottenPerson {
  /** How many conversations had the person's words. */
  conversations: number;
  /** Words under one of the person's names and no id, which may be a namesake's. They are kept. */
  matches: NameMatch[];
}

export interface NameMatch {
  id: string;
  conversation: string;
  kind: NamedWords["kind"];
  name: string;
  text: string;
  /** Epoch milliseconds. */
  at: number;
}

const requestsIn = (store: Store): Promise<ErasureRequest[]> =>
  readRequests(pacedReader(store, ERASURE_JOURNAL));

/** Visits every conversation of a platform, and gives those whose journal is too damaged to read. */
async function visitAll(
  store: Store,
  platform: string,
  visit: (conversation: string, read: Read<Entry>) => Promise<void>,
): Promise<string[]> {
  const unreadable: string[] = [];
  for await (const id of conversationsOf(store, encodeURIComponent(platform))) {
    try {
      await visit(id, pacedReader(store, id));
    } catch (error) {
      if (!isPermanent(error)) throw error;
      unreadable.push(id);
    }
    await nextTick();
  }
  return unreadable;
}

async function findMatches(store: Store, request: ErasureRequest): Promise<EntryPlace[]> {
  const names = new Set<string>();
  await visitAll(store, request.platform, async (_, read) => {
    for (const name of await namesOf(request.person, read)) names.add(name);
  });
  const matches: EntryPlace[] = [];
  if (names.size === 0) return matches;
  await visitAll(store, request.platform, async (conversation, read) => {
    for (const seq of await matchesOf(names, read)) matches.push({ conversation, seq });
  });
  return matches;
}

/** Takes a request's remaining steps. Several processes may do so at once. */
export async function assignJobs({ store }: Services, seq: number): Promise<void> {
  const note = (entry: NewEntry): Promise<boolean> =>
    recordOnce(store, { conversation: ERASURE_JOURNAL, key: `${entry.type}:${seq}`, entry });
  for (;;) {
    const request = (await requestsIn(store)).find((it) => it.seq === seq);
    if (!request || nextRequestStep(request) === "done") return;
    if (nextRequestStep(request) === "match") {
      const matches = await findMatches(store, request);
      await note({ type: "erasure-matched", at: Date.now(), request: seq, matches });
    } else {
      const unreadable = await visitAll(store, request.platform, async (conversation, read) => {
        const job = await personJob(request, conversation, read);
        if (job) await recordOnce(store, job(Date.now()));
      });
      await note({ type: "erasure-assigned", at: Date.now(), request: seq, unreadable });
    }
  }
}

const handToMachines = (store: Store, request: number): Promise<void> =>
  supervise("The store's erasure", DEADLINES.maintenance, () =>
    store.finishErasure(ERASURE_JOURNAL, request),
  );

/** A command can be killed after it has recorded its request, and before any machine was told. */
export async function resumeRequests({ store, report, closing }: Services): Promise<void> {
  try {
    for (const request of await requestsIn(store))
      if (nextRequestStep(request) !== "done") await handToMachines(store, request.seq);
  } catch (error) {
    const message = `unfinished erasures could not be looked for: ${describeError(error)}`;
    if (!closing.aborted) report({ level: "error", event: "erasure-failed", message });
  }
}

async function undecided(store: Store, places: Map<string, EntryPlace>): Promise<NameMatch[]> {
  const matches: NameMatch[] = [];
  for (const [id, { conversation, seq }] of places) {
    const entries = await pacedReader(store, conversation)(entryAt(seq));
    for (const words of entries.flatMap(namedWords)) matches.push({ id, conversation, ...words });
  }
  return matches;
}

async function recordRequest(
  store: Store,
  request: Pick<ErasureRequest, "platform" | "person" | "confirmed">,
): Promise<number> {
  const entry = { type: "erasure-requested", at: Date.now(), id: randomUUID(), ...request };
  await recordOnce(store, { conversation: ERASURE_JOURNAL, key: entry.id, entry });
  const seq = (await requestsIn(store)).find(({ id }) => id === entry.id)?.seq;
  if (seq === undefined) throw new Error("The store did not keep the request to erase.");
  await handToMachines(store, seq);
  return seq;
}

/** Carries out the request's job in one conversation, and any that a killed request left there. */
async function finishJobsIn(
  services: Services,
  id: string,
  { person, request }: { person: string; request: number },
): Promise<boolean> {
  const { store } = services;
  const jobs = (await readAll(pacedReader(store, id), { types: ["erased"] })).flatMap((job) =>
    job.type === "erased" && job.person === person ? [job] : [],
  );
  const open = jobs.length > 0 ? (await loadState(store, id)).erasure : [];
  const due = jobs.filter(
    (job) => job.request === request || open.some((it) => it.seq === job.seq),
  );
  for (const job of due) {
    await finishJob(services, id, job.seq);
    await finishJoinedJobs(services, await eraseInJoinedChats(services, id, job));
  }
  return due.length > 0;
}

export async function forgetPerson(
  services: Services,
  who: string,
  options: ForgetPersonOptions = {},
): Promise<ForgottenPerson> {
  const { store } = services;
  const { also } = parseOptions("forgetPerson", optionsSchema, options);
  const [, platform, person] = /^([^:\s]+):([^:\s]+)$/.exec(who.trim()) ?? [];
  if (!platform || !person)
    throw new Error(`"${who}" names no person. Write it as platform:id, such as telegram:4242.`);
  const known = matchesFor({ platform, person }, await requestsIn(store));
  const confirmed = also.map((id) => {
    const place = known.get(id);
    if (place) return place;
    throw new Error(`"${id}" is no match for ${who}. Erase the person first to list the matches.`);
  });

  const request = await recordRequest(store, { platform, person, confirmed });
  await assignJobs(services, request);
  let conversations = 0;
  const unfinished = await visitAll(store, platform, async (id) => {
    if (await finishJobsIn(services, id, { person, request })) conversations += 1;
  });
  await purge(services);

  const requests = await requestsIn(store);
  const unread = requests.find(({ seq }) => seq === request)?.unreadable ?? [];
  const damaged = [...new Set([...unread, ...unfinished])];
  if (damaged.length > 0)
    throw new Error(
      `${who} is erased, except in these damaged conversations: ${damaged.join(", ")}. Forget each of them whole.`,
    );
  const matches = await undecided(store, matchesFor({ platform, person }, requests));
  return { conversations, matches };
}
