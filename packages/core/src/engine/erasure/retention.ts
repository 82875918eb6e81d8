// Retention: when a journal needs a job, and how the job cuts off the journal's old beginning.

import type { Rewrite } from "../../ports/store.js";
import { DAY, dayOf, HOUR, SECOND } from "../../time.js";
import { pages } from "../history/pages.js";
import type { Read } from "../kernel/entry.js";
import type { Recording } from "../kernel/step.js";
import { ledgerId } from "../ledger/ledger.js";
import { type Entry, emptyState, fold, type State } from "../machine.js";
import { keptEntries } from "../tables.js";
import { retentionHorizon } from "./index.js";
import type { ErasureSettings } from "./settings.js";

/** How far back the first sweep looks for ledgers. */
const LEDGER_DAYS = 400;
/** After this long, a day is over in every time zone. */
const DAY_ENDS_WITHIN = 2 * DAY;

const TYPES_WITH_TALK: readonly Entry["type"][] = [
  "message",
  "edited",
  "command",
  "reply",
  "said",
  "desk-said",
  "transcribed",
  "passage",
  "prompt",
  "post",
  "call-started",
];

export const sweepInterval = ({ retentionDays = 1 }: ErasureSettings): number =>
  Math.max(SECOND, Math.min(1, retentionDays) * 6 * HOUR);

export async function hasTalkBefore(horizon: number, read: Read<Entry>): Promise<boolean> {
  const [first] = await read({ types: TYPES_WITH_TALK, limit: 1 });
  if (first && first.at < horizon) return true;
  for await (const page of pages(read, { types: ["imported"] }))
    if (page.some(({ at }) => at < horizon)) return true;
  return false;
}

/** Every machine sweeps, and the key makes one job of all their sweeps. */
export function retentionJob(
  conversation: string,
  { session, recall }: State,
  now: number,
  policy: ErasureSettings,
): Recording {
  const before = retentionHorizon(now, policy);
  const startedAt = session.resumed?.startedAt ?? session.startedAt ?? Infinity;
  // A young session has old words too, if a search has shown it some.
  const oldest = Math.min(startedAt, recall.oldestShownAt ?? Infinity);
  const endsSessions = oldest < before;
  return {
    conversation,
    key: `retention:${policy.retentionDays}:${Math.floor(now / sweepInterval(policy))}`,
    entry: { type: "erased", at: now, before, endsSessions },
  };
}

/** The ledgers that have expired since the sweep whose horizon was `previous`. */
export function expiredLedgers(horizon: number, previous = horizon - LEDGER_DAYS * DAY): string[] {
  const ids: string[] = [];
  for (let at = previous; at < horizon; at += DAY)
    ids.push(ledgerId(dayOf(at - DAY_ENDS_WITHIN, "UTC")));
  return ids;
}

/** Whether the journal can begin here, because nothing under way points further back. */
const isAtRest = ({ phase, queue, outbox, progress, background, desk, session }: State): boolean =>
  phase === "idle" &&
  !background &&
  !desk &&
  !session.toErase &&
  queue.requests.length + outbox.replies.length + progress.posts.length === 0;

/** Puts a `trimmed` entry in the place of the state's last entry, and removes the earlier entries. */
function cutAt(state: State, earlier: readonly number[]): Rewrite {
  const { seq, lastAt: at = 0, queue, outbox, session } = state;
  const kept = keptEntries(state);
  const { messages, direct } = queue;
  const { account, withheldUpTo } = session;
  return {
    replace: [
      { type: "trimmed", seq, at, messages, said: outbox.said, direct, account, withheldUpTo },
    ],
    remove: earlier.filter((it) => it < seq && !kept.has(it)),
  };
}

/**
 * The changes that remove what is older than `horizon`. Unfinished work keeps its entries, except in
 * a chat that is not listed: nothing would ever finish the work there.
 */
export async function* trimming(
  read: Read<Entry>,
  { job, horizon, isListed }: { job: number; horizon: number; isListed: boolean },
): AsyncGenerator<Rewrite> {
  let state = emptyState();
  let lastOld: State | undefined;
  let passed: number[] = [];
  let isOld = true;
  for await (const page of pages(read, { before: job })) {
    let lastAtRest: State | undefined;
    for (const entry of page) {
      isOld &&= entry.at < horizon;
      state = fold(state, [entry]);
      if (!isOld) continue;
      passed.push(entry.seq);
      if (keptEntries(state).has(entry.seq)) continue;
      lastOld = state;
      if (isAtRest(state)) lastAtRest = state;
    }
    if (lastAtRest) {
      const cut = cutAt(lastAtRest, passed);
      yield cut;
      const removed = new Set(cut.remove);
      passed = passed.filter((seq) => !removed.has(seq));
    }
    if (!isOld && isListed) break;
  }
  // Work that went on after the horizon has younger entries, and is left for a later sweep.
  const hasStoodStill = lastOld?.phase === state.phase && lastOld.outbox === state.outbox;
  if (!isListed && lastOld && hasStoodStill && !isAtRest(lastOld)) yield cutAt(lastOld, passed);

  // Imported talk is older than its place in the journal.
  for await (const page of pages(read, { types: ["imported"] })) {
    const remove = page.filter(({ at }) => at < horizon).map(({ seq }) => seq);
    if (remove.length > 0) yield { replace: [], remove };
  }
}
