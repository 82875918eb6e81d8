import { type NewEntry, parseConversationId } from "@turnkeeper/core";
import { afterHook, type Ended, sessionLines } from "@turnkeeper/core/internal";
import { aborted, pause, untilAny } from "@turnkeeper/waiting";
import { describeWithout } from "./faults.js";
import type { Conversation, Services } from "./scope.js";
import { reader } from "./store-calls.js";
import { allThenThrow, DEADLINES, supervise } from "./supervise.js";

/** How long `close` and `forget` let a running hook finish. One that is cut short runs again later. */
const GRACE = 2000;

/** Runs one hook for one session, and gives the entries that say what came of it. */
export async function runHook(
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

/** Erases what the runner and the hooks keep of a conversation. One that fails stops no other. */
export function eraseFiles({ runner, hooks, policy }: Services, id: string): Promise<void> {
  const address = parseConversationId(id);
  return allThenThrow([
    supervise("The runner's forget", DEADLINES.close, () => runner.forget(id)),
    ...hooks.map((hook) =>
      supervise(`The forget of hook ${hook.name}`, policy.limits.hookSeconds, (signal) =>
        hook.forget?.(address, { signal }),
      ),
    ),
  ]);
}
