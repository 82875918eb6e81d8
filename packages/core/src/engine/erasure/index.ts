// Taking text back: a deleted message, all that one person said, or all that is too old. Each is a
// job in the journal. Readers leave the text out at once, and the worker then rewrites what is stored.

import { DAY, MINUTE } from "../../time.js";
import type { Folds } from "../kernel/feature.js";
import { type RecordStep, record, type Wait, wait } from "../kernel/step.js";
import type { Outgoing } from "../outbox/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { ErasureSettings } from "./settings.js";
import type { Job } from "./state.js";
import { type JobEntry, targetOf } from "./target.js";

export { entries, log } from "./entries.js";
export { settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

/** A notice outside a turn answers a command, and so may list facts or schedules. */
const mayQuotePeople = ({ source, turn, probes }: Outgoing): boolean =>
  source === "notice" && turn === undefined && probes === undefined;

function addJob({ erasure, outbox }: State, job: JobEntry): Partial<State> {
  const { notices, messages } = targetOf(job);
  const withdraws = outbox.replies
    .filter((reply) => messages?.has(reply.seq) || (notices && mayQuotePeople(reply)))
    .map(({ seq }) => seq);
  return { erasure: [...erasure, { seq: job.seq, notBefore: 0, withdraws }] };
}

export const fold: Folds<State, NewEntry> = {
  erased: addJob,
  deleted: addJob,
  "erasure-ended": ({ erasure }, { job, retryAt }) => ({
    erasure: erasure.flatMap((it) => {
      if (it.seq !== job) return [it];
      return retryAt === undefined ? [] : [{ ...it, notBefore: retryAt }];
    }),
  }),
};

/** Background work lives in its session's process, and only that session can report on the work. */
const hasBackgroundWork = ({ background, queue, turn, session }: State): boolean =>
  session.bindings.length > 0 &&
  (background !== undefined ||
    turn?.cause?.background === true ||
    queue.requests.some((it) => it.type === "prompt" && it.cause?.background));

type ErasureStep = Wait | RecordStep<NewEntry> | { action: "erase"; job: Job };

function decide(state: State, situation: Situation, sessionIsInUse: boolean): ErasureStep {
  const { erasure, outbox, session } = state;
  const { now: at, busy, draining, sending, hooksStartedAt } = situation;
  if (session.toErase && !sessionIsInUse)
    return record({ type: "erased", at, endsSessions: true, ...session.toErase });

  const withdrawn = outbox.replies.find(({ seq }) =>
    erasure.some(({ withdraws }) => withdraws.includes(seq)),
  );
  if (withdrawn)
    return sending ? wait() : record({ type: "reply-ended", at, reply: withdrawn.seq });

  const [job] = erasure;
  // A hook that is running may have read the words already, and write them after the job has passed.
  if (!job || busy.has("erase") || hooksStartedAt.size > 0) return wait();
  if (job.notBefore <= at && !draining) return { action: "erase", job };
  return { action: "wait", until: Math.max(at, job.notBefore), housekeeping: true };
}

/**
 * Anybody can delete a message, so a deletion never ends other people's work. A session that has the
 * message is erased once its run, its background work and its time at the desk are over.
 */
export const next = (state: State, situation: Situation): ErasureStep =>
  decide(state, situation, situation.run !== "none" || hasBackgroundWork(state) || !!state.desk);

const NOTHING_UNDER_WAY: Omit<Situation, "now"> = {
  busy: new Set(),
  hooksStartedAt: new Map(),
  draining: false,
  run: "none",
  sending: false,
};

/** A chat that is not listed gets no runs and no sends, but its erasures go on. */
export const nextInUnlistedChat = (state: State, now: number): ErasureStep =>
  decide(state, { ...NOTHING_UNDER_WAY, now }, false);

export const afterErasure = (job: number, outcome: "done" | "failed", now: number): NewEntry => ({
  type: "erasure-ended",
  at: now,
  job,
  retryAt: outcome === "failed" ? now + MINUTE : undefined,
});

/** What was said before this time is not kept. */
export const retentionHorizon = (
  now: number,
  { retentionDays = Infinity }: ErasureSettings,
): number => now - retentionDays * DAY;
