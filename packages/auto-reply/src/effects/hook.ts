import { afterHook, type Ended, type NewEntry, sessionLines } from "@turnkeeper/core/internal";
import { aborted, pause, untilAny } from "@turnkeeper/waiting";
import type { Conversation } from "../scope.js";
import { reader } from "../store/calls.js";
import { describeWithout } from "../supervision/faults.js";
import { supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

/** How long `close` and `forget` let a running hook finish. One that is cut short runs again later. */
const GRACE = 2000;

/** Runs one hook for one session, and gives the entries that say what came of it. */
async function runHook(
  { scope, id: conversation, address, journal, abandoned }: Conversation,
  session: Ended,
  name: string,
): Promise<NewEntry[]> {
  const lines = await sessionLines(session, journal.read);
  const { id, reason } = session;
  const ended = { address, id, reason, timeZone: scope.policy.timeZone, lines };
  const hook = scope.hooks.find((it) => it.name === name);
  const over = new AbortController();
  void untilAny([abandoned, scope.closing, over.signal], aborted)
    .then(() => pause(GRACE, over.signal))
    .then(() => over.abort());
  let call: Promise<void> | undefined;
  try {
    await supervise(
      "It",
      scope.policy.limits.hookSeconds,
      (signal) => {
        call = hook?.sessionEnded(ended, { signal });
        return call;
      },
      over.signal,
    );
    return [afterHook(session, name, undefined, Date.now())];
  } catch (error) {
    // A call that was given up may still write, after its conversation was forgotten.
    void Promise.resolve(call)
      .then(async () => {
        const [entry] = await reader(scope.store, conversation)({ after: id - 1, limit: 1 });
        if (entry?.type === "forgotten") await hook?.forget?.(address);
      })
      .catch(() => {});
    if (over.signal.aborted) return [];
    const said = lines.map(({ text }) => text);
    return [afterHook(session, name, describeWithout(error, said), Date.now())];
  } finally {
    over.abort();
  }
}

export const hook: Effect<"hook"> = async (conversation, { session, hook: name }) => {
  const { hooksStartedAt } = conversation.active;
  hooksStartedAt.set(name, Date.now());
  const entries = await runHook(conversation, session, name);
  return () => {
    // A hook that was cut short still counts as running, or it would start again at once.
    if (entries.length > 0) hooksStartedAt.delete(name);
    return entries;
  };
};
