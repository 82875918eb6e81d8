// The journal of requests to erase a person. A request is recorded, then its matches by name are noted,
// and then each conversation is assigned a job. Any process can take the next step of any request.

import { sharedJournalId } from "../../chat/address.js";
import { readAll } from "../history/pages.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import type { Entry } from "../machine.js";
import type { EntryPlace, ErasureEntry } from "./entries.js";

export const ERASURE_JOURNAL: string = sharedJournalId("erasures", "people");

export type ErasureRequest = EntryOf<ErasureEntry, "erasure-requested"> & {
  /** Each of these is absent until its step has been taken. */
  matches?: EntryPlace[];
  unreadable?: string[];
};

export async function readRequests(read: Read<Entry>): Promise<ErasureRequest[]> {
  const requests = new Map<number, ErasureRequest>();
  for (const entry of await readAll(read, {})) {
    if (entry.type === "erasure-requested") requests.set(entry.seq, { ...entry });
    if (entry.type !== "erasure-matched" && entry.type !== "erasure-assigned") continue;
    const request = requests.get(entry.request);
    if (request && entry.type === "erasure-matched") request.matches = entry.matches;
    if (request && entry.type === "erasure-assigned") request.unreadable = entry.unreadable;
  }
  return [...requests.values()];
}

/** The matches come first, because the jobs erase the names by which matches are found. */
export function nextRequestStep({
  matches,
  unreadable,
}: ErasureRequest): "match" | "assign" | "done" {
  if (!matches) return "match";
  return unreadable ? "done" : "assign";
}

/** The matches that all requests for one person have found, by the id that the operator is shown. */
export function matchesFor(
  { platform, person }: Pick<ErasureRequest, "platform" | "person">,
  requests: readonly ErasureRequest[],
): Map<string, EntryPlace> {
  const places = requests
    .filter((request) => request.platform === platform && request.person === person)
    .flatMap(({ matches = [] }) => matches);
  return new Map(places.map((place) => [`${place.conversation}#${place.seq}`, place]));
}
