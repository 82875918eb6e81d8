// Erasing a person begins with one request in that person's book. The store then calls `onErased`
// on every machine until that succeeds, so a bot finishes a request whose process was killed.

import { randomUUID } from "node:crypto";
import type { Store } from "@turnkeeper/core";
import {
  type Entry,
  type EntryPlace,
  type ErasureRequest,
  erasureBookId,
  matchesOf,
  type NamedWords,
  type NewEntry,
  namedWords,
  namesOf,
  parseOptions,
  personJob,
  type Read,
  readAll,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { DEADLINES, supervise } from "../calls/supervise.js";
import type { Services } from "../scope.js";
import { conversationsOf, isPermanent, nextTick, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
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

const matchId = ({ conversation, seq }: EntryPlace): string => `${conversation}#${seq}`;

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

/** Gives a job to each conversation that a request concerns. Several processes may do so at once. */
export async function assignJobs({ store }: Services, book: string, seq: number): Promise<void> {
  const [request, ...later] = await readAll(pacedReader(store, book), { after: seq - 1 });
  if (request?.type !== "erasure-requested") return;
  const has = (type: Entry["type"]): boolean =>
    later.some((it) => it.type === type && "request" in it && it.request === seq);
  const note = (entry: NewEntry): Promise<boolean> =>
    recordOnce(store, { conversation: book, key: `${entry.type}:${seq}`, entry });
  if (has("erasure-assigned")) return;

  // The matches come first, because the jobs erase the names by which matches are found.
  if (!has("erasure-matched")) {
    const matches = await findMatches(store, request);
    await note({ type: "erasure-matched", at: Date.now(), request: seq, matches });
  }
  const unreadable = await visitAll(store, request.platform, async (conversation, read) => {
    const job = await personJob(request, conversation, read);
    if (job) await recordOnce(store, job(Date.now()));
  });
  await note({ type: "erasure-assigned", at: Date.now(), request: seq, unreadable });
}

/** The matches of all requests so far, by id. */
async function knownMatches(store: Store, book: string): Promise<Map<string, EntryPlace>> {
  const found = await readAll(pacedReader(store, book), { types: ["erasure-matched"] });
  const places = found.flatMap((it) => (it.type === "erasure-matched" ? it.matches : []));
  return new Map(places.map((place) => [matchId(place), place]));
}

async function undecidedMatches(store: Store, book: string): Promise<NameMatch[]> {
  const matches: NameMatch[] = [];
  for (const [id, { conversation, seq }] of await knownMatches(store, book)) {
    const entries = await pacedReader(store, conversation)({ after: seq - 1, before: seq + 1 });
    for (const words of entries.flatMap(namedWords)) matches.push({ id, conversation, ...words });
  }
  return matches;
}

async function recordRequest(
  store: Store,
  book: string,
  request: Pick<ErasureRequest, "platform" | "person" | "confirmed">,
): Promise<number> {
  const entry = { type: "erasure-requested", at: Date.now(), ...request };
  await recordOnce(store, { conversation: book, key: randomUUID(), entry });
  const requests = await readAll(pacedReader(store, book), { types: [entry.type] });
  const seq = requests.findLast(({ at }) => at === entry.at)?.seq;
  if (seq === undefined) throw new Error("The store did not keep the request to erase.");
  await supervise("The store's erasure", DEADLINES.maintenance, () =>
    store.finishErasure(book, seq),
  );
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
  const book = erasureBookId(platform, person);
  const known = await knownMatches(store, book);
  const confirmed = also.map((id) => {
    const place = known.get(id);
    if (place) return place;
    throw new Error(`"${id}" is no match for ${who}. Erase the person first to list the matches.`);
  });

  const request = await recordRequest(store, book, { platform, person, confirmed });
  await assignJobs(services, book, request);
  let conversations = 0;
  const unfinished = await visitAll(store, platform, async (id) => {
    if (await finishJobsIn(services, id, { person, request })) conversations += 1;
  });
  await purge(services);

  const steps = await readAll(pacedReader(store, book), { after: request });
  const unread = steps.flatMap((it) => (it.type === "erasure-assigned" ? it.unreadable : []));
  const damaged = [...new Set([...unread, ...unfinished])];
  if (damaged.length > 0)
    throw new Error(
      `${who} is erased, except in these damaged conversations: ${damaged.join(", ")}. Forget each of them whole.`,
    );
  return { conversations, matches: await undecidedMatches(store, book) };
}
