import { checkLastInput, resumption, rewind } from "@turnkeeper/core/internal";
import type { Conversation } from "../../scope.js";
import { reportFault } from "../../supervision/faults.js";
import { DEADLINES, supervise } from "../../supervision/supervise.js";

/**
 * If the agent's session has lost its latest turns, records that, so that they are told again. A
 * session that the runner cannot inspect is trusted.
 */
export async function checkSession(conversation: Conversation, stop: AbortSignal): Promise<void> {
  const { runner, journal, situation, commit } = conversation;
  const { binding } = resumption(journal.state, situation());
  if (!binding || !runner.lastInput) return;
  const ask = (signal: AbortSignal): unknown => runner.lastInput?.(binding.sessionId, signal);
  const last = await supervise("Inspecting the session", DEADLINES.lastInput, ask, stop)
    .then(checkLastInput)
    .catch((error: unknown) => {
      const what = "the runner could not tell what its session holds";
      if (!stop.aborted)
        reportFault(conversation, { level: "warn", event: "session-unchecked", what }, error);
    });
  if (last) await commit((state, moment) => ({ entries: rewind(state, last, moment) }));
}
