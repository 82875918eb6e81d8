// Finds the ended stretches of sessions in which an agent may have had some words. Each lookup uses
// an index, so the work does not grow with the number of sessions.

import type { Range } from "../../ports/store.js";
import { readAll } from "../history/pages.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import { referenceTo } from "../kernel/reference.js";
import type { Entry, NewEntry } from "../machine.js";
import type { Shown } from "../revisions/shown.js";
import { sessionReferent } from "./references.js";

type End = EntryOf<NewEntry, "session-ended">;

const types = ["session-ended"];
const isEnd = (entry: Entry): entry is End => entry.type === "session-ended";

const firstEnd = async (range: Range, read: Read<Entry>): Promise<End | undefined> =>
  (await read({ ...range, types, limit: 1 })).find(isEnd);

const previousEnd = ({ seq }: End, read: Read<Entry>): Promise<End | undefined> =>
  firstEnd({ before: seq, newestFirst: true }, read);

/** The ends of the stretches that have the entries. The present stretch has no end. */
async function endsAround(shown: Shown, read: Read<Entry>): Promise<End[]> {
  const ends: End[] = [];
  for (const side of ["heard", "said"] as const)
    for (const seq of shown[side]) {
      let end = await firstEnd({ after: seq }, read);
      // A message that was waiting when a session ended belongs to the next one.
      while (end && end.upTo[side] < seq) end = await firstEnd({ after: end.seq }, read);
      if (end) ends.push(end);
    }
  return ends;
}

/** The ends of the same session's later stretches, whose recaps can repeat this stretch. */
async function laterEnds(end: End, read: Read<Entry>): Promise<End[]> {
  // An end of format 2 does not say where its session began.
  const origin = (end.kept?.from ?? (await previousEnd(end, read))?.upTo)?.said ?? 0;
  const references = [referenceTo(sessionReferent(origin))];
  const found = await readAll(read, { types, after: end.seq, references });
  return found.filter(isEnd).filter(({ kept }) => kept?.from.said === origin);
}

const distinct = (ends: readonly End[]): End[] => [
  ...new Map(ends.map((end) => [end.seq, end])).values(),
];

/** When each stretch began and ended that may have had `shown`, and was over before `seq`. */
export async function stretchesShown(
  { shown, seq }: { shown: Shown; seq: number },
  read: Read<Entry>,
): Promise<{ from: number; before: number }[]> {
  const ends: End[] = [];
  for (const end of distinct(await endsAround(shown, read)))
    ends.push(end, ...(await laterEnds(end, read)));
  const times: { from: number; before: number }[] = [];
  for (const end of distinct(ends))
    if (end.seq < seq)
      times.push({ from: (await previousEnd(end, read))?.at ?? 0, before: end.at });
  return times;
}
