// Each hook runs for each ended session until it succeeds. One that fails or hangs holds nothing up.

import * as z from "zod";
import { backoff } from "../../backoff.js";
import type { SpokenLine } from "../../ports/hook.js";
import { MINUTE } from "../../time.js";
import { entry, type Folds, type Logs, line } from "../feature.js";
import type { EntryOf, NewEntry, State } from "../machine.js";
import { isInSpan, type Read, spanRange, toLines } from "../queue/lines.js";
import { markSchema } from "../queue/marks.js";
import { revise } from "../revisions/revise.js";
import { endReasonSchema } from "../session/state.js";
import { type Situation, type Step, wait } from "../step.js";

export const entries = [
  entry("hook-ran", {
    session: z.number(),
    hook: z.string(),
    failed: z.object({ reason: z.string(), retryAt: z.number() }).optional(),
  }),
];

export const log: Logs = {
  "hook-ran"({ hook, failed }) {
    const what = failed ? `failed and will be retried: ${failed.reason}` : "ran";
    return line(failed ? "error" : "debug", `hook ${hook} ${what}`, { hook, failed: !!failed });
  },
};

const endedSchema = z.object({
  id: z.number(),
  reason: endReasonSchema,
  from: markSchema,
  upTo: markSchema,
  hooks: z.array(z.object({ name: z.string(), failures: z.number(), notBefore: z.number() })),
});
export type Ended = z.infer<typeof endedSchema>;

/** The sessions whose hooks have not all run. */
export const stateSchema = z.array(endedSchema);
export const initial = (): Ended[] => [];

function noteRun(ended: Ended, { session, hook, failed }: EntryOf<"hook-ran">): Ended {
  if (ended.id !== session) return ended;
  const hooks = ended.hooks.flatMap((pending) => {
    if (pending.name !== hook) return [pending];
    return failed
      ? [{ name: hook, failures: pending.failures + 1, notBefore: failed.retryAt }]
      : [];
  });
  return { ...ended, hooks };
}

const stillOpen = ({ hooks }: Ended): boolean => hooks.length > 0;

export const fold: Folds = {
  "session-ended"(state, { seq, reason, upTo, hooks }, before) {
    const pending = hooks.map((name) => ({ name, failures: 0, notBefore: 0 }));
    const ended = { id: seq, reason, from: before.session.from, upTo, hooks: pending };
    return { hooks: [...state.hooks, ended].filter(stillOpen) };
  },
  "hook-ran": (state, entry) => ({
    hooks: state.hooks.map((ended) => noteRun(ended, entry)).filter(stillOpen),
  }),
};

export function next(state: State, { now, hooks, hooksStartedAt }: Situation): Step {
  const [due] = state.hooks
    .flatMap((session) => session.hooks.map((hook) => ({ session, ...hook })))
    .filter(({ name }) => hooks.includes(name) && !hooksStartedAt.has(name))
    .sort((a, b) => a.notBefore - b.notBefore);
  if (!due || due.notBefore > now) return wait(due?.notBefore);
  return { action: "hook", session: due.session, hook: due.name };
}

export async function sessionLines(
  session: Omit<Ended, "hooks">,
  read: Read,
): Promise<SpokenLine[]> {
  const entries = await read({ ...spanRange(session), before: session.id });
  // Later edits are left out, so that a repeated call has the same lines.
  const deletions = await read({ after: session.id, types: ["deleted", "erased"] });
  const said = revise(
    entries.filter((entry) => isInSpan(entry, session)),
    [...entries, ...deletions],
  );
  return toLines(said).map(({ role, speaker, text, at }) => ({ role, speaker, text, at }));
}

const LONGEST_BACKOFF = 10 * MINUTE;

export function afterHook(
  session: Ended,
  hook: string,
  reason: string | undefined,
  now: number,
): NewEntry {
  const failures = (session.hooks.find(({ name }) => name === hook)?.failures ?? 0) + 1;
  const retryAt = now + backoff(failures, LONGEST_BACKOFF);
  const failed = reason === undefined ? undefined : { reason, retryAt };
  return { type: "hook-ran", at: now, session: session.id, hook, failed };
}

/** The ended sessions that have anything from `seq` on. */
export async function sessionsFrom(seq: number, read: Read): Promise<Omit<Ended, "hooks">[]> {
  const types = ["session-ended"] as const;
  const [earlier] = await read({ types, before: seq, newestFirst: true, limit: 1 });
  let from = earlier?.type === "session-ended" ? earlier.upTo : { heard: 0, said: 0, count: 0 };
  return (await read({ types, after: earlier?.seq })).flatMap((entry) => {
    if (entry.type !== "session-ended") return [];
    const session = { id: entry.seq, reason: entry.reason, from, upTo: entry.upTo };
    from = entry.upTo;
    return [session];
  });
}
