// Taking text back: a deleted message, all that one person said, or all that is too old. Each is a
// job in the journal. Readers heed it at once, and its holder then rewrites what is stored.

import * as z from "zod";
import { DAY } from "../../time.js";
import { entry, type Folds, type Formats, type Logs, line } from "../feature.js";
import type { NewEntry, State } from "../machine.js";
import type { BotPolicy } from "../policy.js";
import { markSchema } from "../queue/marks.js";
import { type Situation, type Step, wait } from "../step.js";

export const entries = [
  entry("erased", {
    person: z.string().optional(),
    /** Theirs, for what has no id. They are the last thing that the job erases. */
    names: z.array(z.string()).optional(),
    /** This is their direct chat. */
    direct: z.boolean().optional(),
    before: z.number().optional(),
    /** The CLI sessions have some of it, and so are not resumed. */
    endsSessions: z.boolean(),
  }),
  /** `retryAt`: the attempt failed. */
  entry("erasure-ended", { job: z.number(), retryAt: z.number().optional() }),
  /** It stands for the entries before it, of which retention has left only what is still in force. */
  entry("trimmed", {
    messages: z.number(),
    said: z.number(),
    direct: z.boolean().optional(),
    account: z.string().optional(),
    withheldUpTo: markSchema.optional(),
  }),
];

export const formats: Formats = { erased: 2, "erasure-ended": 2, trimmed: 2 };

export const log: Logs = {
  "erasure-ended": ({ job, retryAt }) =>
    !retryAt && line("debug", `erasure ${job} is done`, { job }),
};

const jobSchema = z.object({ seq: z.number(), notBefore: z.number() });
export type Job = z.infer<typeof jobSchema>;

export const stateSchema = z.array(jobSchema);
export const initial = (): Job[] => [];

const add = ({ erasure }: State, { seq }: { seq: number }): Partial<State> => ({
  erasure: [...erasure, { seq, notBefore: 0 }],
});

export const fold: Folds = {
  erased: add,
  deleted: add,
  "erasure-ended": ({ erasure }, { job, retryAt }) => ({
    erasure: erasure.flatMap((it) => {
      if (it.seq !== job) return [it];
      return retryAt === undefined ? [] : [{ ...it, notBefore: retryAt }];
    }),
  }),
};

export function next({ erasure: [job] }: State, { now, busy, draining }: Situation): Step {
  if (!job || busy.has("erase")) return wait();
  if (job.notBefore <= now && !draining) return { action: "erase", job };
  return { action: "wait", until: Math.max(now, job.notBefore), housekeeping: true };
}

/** What was said before this is not kept. */
export const retentionHorizon = (now: number, { retentionDays = Infinity }: BotPolicy): number =>
  now - retentionDays * DAY;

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
