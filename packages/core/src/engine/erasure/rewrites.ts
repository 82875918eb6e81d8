// The changes that carry out a job, a page at a time. Each leaves a journal that folds rightly, and
// doing any of them again changes nothing.

import type { Range, Rewrite } from "../../ports/store.js";
import type { EntryOf, ErasureTarget, Read } from "../kernel/entry.js";
import { type Entry, emptyState, fold, type State } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";
import { eraseEntry, keptEntries } from "../tables.js";
import type { NewEntry } from "./needs.js";
import { targetOf } from "./target.js";

const PAGE = 200;

export async function* pages(read: Read<Entry>, range: Range): AsyncGenerator<Entry[]> {
  for (let { after } = range; ; ) {
    const page = await read({ ...range, after, limit: PAGE });
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
    after = page.at(-1)?.seq;
  }
}

/** Every name that a person has written under. */
export async function namesOf(person: string, read: Read<Entry>): Promise<string[]> {
  const names = new Set<string>();
  for await (const page of pages(read, { types: ["message"] })) {
    for (const entry of page)
      if (entry.type === "message" && entry.message.sender.id === person)
        names.add(entry.message.sender.name);
  }
  return [...names].filter(Boolean);
}

export async function holdsAny(target: ErasureTarget, read: Read<Entry>): Promise<boolean> {
  for await (const page of pages(read, {}))
    if (page.some((entry) => eraseEntry(entry, target) !== entry)) return true;
  return false;
}

async function* replacing(
  read: Read<Entry>,
  range: Range,
  change: (entry: Entry) => Entry,
): AsyncGenerator<Rewrite> {
  for await (const page of pages(read, range)) {
    const replace = page
      .map(change)
      .filter((entry, at) => JSON.stringify(entry) !== JSON.stringify(page[at]));
    if (replace.length > 0) yield { replace, remove: [] };
  }
}

/** The journal can begin here, because nothing under way points further back. */
const isAtRest = ({ phase, queue, outbox, progress, background }: State): boolean =>
  phase === "idle" &&
  !background &&
  queue.requests.length + outbox.replies.length + progress.posts.length === 0;

async function* trimming(read: Read<Entry>, job: number, before: number): AsyncGenerator<Rewrite> {
  let state = emptyState();
  let passed: number[] = [];
  for await (const page of pages(read, { before: job })) {
    const young = page.findIndex(({ at }) => at >= before);
    let cut: State | undefined;
    for (const entry of young < 0 ? page : page.slice(0, young)) {
      state = fold(state, [entry]);
      passed.push(entry.seq);
      if (isAtRest(state) && !keptEntries(state).has(entry.seq)) cut = state;
    }
    if (cut) {
      const { seq, lastAt: at = 0, queue, outbox, session } = cut;
      const kept = keptEntries(cut);
      yield {
        replace: [
          {
            type: "trimmed",
            seq,
            at,
            messages: queue.messages,
            said: outbox.said,
            direct: queue.direct,
            account: session.account,
            withheldUpTo: session.withheldUpTo,
          },
        ],
        remove: passed.filter((it) => it < seq && !kept.has(it)),
      };
      passed = passed.filter((it) => it >= seq || kept.has(it));
    }
    if (young >= 0) break;
  }
  // Imported talk is older than its place in the journal.
  for await (const page of pages(read, { types: ["imported"] })) {
    const remove = page.filter(({ at }) => at < before).map(({ seq }) => seq);
    if (remove.length > 0) yield { replace: [], remove };
  }
}

/** The first entry that a job can touch. */
export const reachOf = (job: EntryOf<NewEntry, "erased" | "deleted">): number =>
  job.type === "deleted" ? Math.min(...job.seqs) : 0;

export async function* rewritesFor(
  job: EntryOf<NewEntry, "erased" | "deleted">,
  { outbox }: State,
  read: Read<Entry>,
): AsyncGenerator<Rewrite> {
  if (job.type === "erased" && job.before !== undefined)
    return yield* trimming(read, job.seq, job.before);
  const target = targetOf(job);
  const range = { after: Math.max(0, reachOf(job) - 1), before: job.seq };
  // What has yet to be sent stays whole.
  const unsent = Math.min(...outbox.replies.map(({ seq }) => seq));
  const isUnsent = (entry: Entry): boolean =>
    entry.seq >= unsent && ["reply", "rendered"].includes(entry.type);
  if (target.person === undefined)
    return yield* replacing(read, range, (it) => (isUnsent(it) ? it : eraseEntry(it, target)));
  // A forward of their words is somebody else's message, which has its own quotes and transcript.
  const messages = new Set<string | number>();
  yield* replacing(read, range, (entry) => {
    if (isUnsent(entry)) return entry;
    const left = blankNotice(eraseEntry(entry, { ...target, messages }));
    if (left.type === "message" && isBlank(left.message))
      messages.add(left.message.id).add(left.seq);
    return left;
  });
  if (job.type === "erased" && job.names)
    yield { replace: [{ ...job, names: undefined }], remove: [] };
}

/** Notices and questions are no part of history, but a list of facts among them quotes people. */
export function blankNotice(entry: Entry): Entry {
  if (entry.type === "rendered") return { ...entry, parts: [] };
  const isNotice =
    entry.type === "reply" && ["notice", "approval", "status"].includes(entry.source);
  return isNotice ? { ...entry, text: "", file: undefined } : entry;
}
