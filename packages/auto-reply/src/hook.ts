import { describeError, type Ended, isInSpan, spanRange, toLines } from "@turnkeeper/core/internal";
import type { Held } from "./held.js";

/** Gives a hook a finished session. Resolves to the reason if the hook fails. */
export async function performHook(
  held: Held,
  session: Ended,
  name: string,
): Promise<string | undefined> {
  const { scope, journal, address } = held;
  const entries = await journal.read({ ...spanRange(session), before: session.id });
  const lines = toLines(entries.filter((entry) => isInSpan(entry, session))).map(
    ({ role, speaker, text, at }) => ({ role, speaker, text, at }),
  );
  const ended = {
    address,
    id: session.id,
    reason: session.reason,
    timeZone: scope.policy.timeZone,
    lines,
  };
  try {
    await scope.hooks.find((hook) => hook.name === name)?.sessionEnded(ended);
    return undefined;
  } catch (error) {
    return describeError(error);
  }
}
