// Taking text back: a deleted message, all that one person said, or all that is too old. Each is a
// job in the journal. Readers heed it at once, and its holder then rewrites what is stored.

import { DAY } from "../../time.js";
import type { Folds } from "../kernel/feature.js";
import { type Wait, wait } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { ErasureSettings } from "./settings.js";
import type { Job } from "./state.js";

export { entries, log } from "./entries.js";
export { settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

const add = ({ erasure }: State, { seq }: { seq: number }): Partial<State> => ({
  erasure: [...erasure, { seq, notBefore: 0 }],
});

export const fold: Folds<State, NewEntry> = {
  erased: add,
  deleted: add,
  "erasure-ended": ({ erasure }, { job, retryAt }) => ({
    erasure: erasure.flatMap((it) => {
      if (it.seq !== job) return [it];
      return retryAt === undefined ? [] : [{ ...it, notBefore: retryAt }];
    }),
  }),
};

export function next(
  { erasure: [job] }: State,
  { now, busy, draining }: Situation,
): Wait | { action: "erase"; job: Job } {
  if (!job || busy.has("erase")) return wait();
  if (job.notBefore <= now && !draining) return { action: "erase", job };
  return { action: "wait", until: Math.max(now, job.notBefore), housekeeping: true };
}

/** What was said before this is not kept. */
export const retentionHorizon = (
  now: number,
  { retentionDays = Infinity }: ErasureSettings,
): number => now - retentionDays * DAY;

export function retentionJob({ session }: State, before: number, at: number): NewEntry {
  return { type: "erased", at, before, endsSessions: (session.startedAt ?? Infinity) < before };
}

/** CLI sessions that began before this may have what a job erased. One that is still bound has not. */
export function taintedBefore({ session, turn }: State, jobAt: number): number {
  const survives =
    session.bindings.some(({ runs }) => (runs[0]?.from ?? 0) < jobAt) ||
    (turn?.run !== undefined && turn.run.at < jobAt && !turn.run.hasDeleted);
  return survives ? Math.min(jobAt, session.startedAt ?? jobAt) : jobAt;
}
