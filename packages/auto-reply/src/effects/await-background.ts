import { afterBackground } from "@turnkeeper/core/internal";
import { unlessAborted, untilAny } from "@turnkeeper/waiting";
import * as z from "zod";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

const outcomeSchema = z.enum(["turn", "done", "lost"]);

/** Waits without a deadline, since the work may be a server. It gives nothing if `stop` aborts. */
function watchBackground(
  conversation: Conversation,
  end: boolean,
  stop: AbortSignal,
): Promise<z.infer<typeof outcomeSchema> | undefined> {
  const { scope, runner, id } = conversation;
  return untilAny([stop, scope.closing], async (signal) => {
    try {
      if (end)
        await supervise(
          "Ending the work",
          DEADLINES.close,
          () => runner.endBackground?.(id),
          signal,
        );
      const outcome = await unlessAborted(
        Promise.resolve(runner.awaitBackground?.(id, signal) ?? "done"),
        signal,
      );
      return signal.aborted ? undefined : outcomeSchema.parse(outcome);
    } catch (error) {
      if (signal.aborted) return undefined;
      reportFault(
        conversation,
        { event: "background-failed", what: "waiting for background work failed" },
        error,
      );
      return "lost";
    }
  });
}

export const awaitBackground: Effect<"await-background"> = async (conversation, { end }) => {
  const watch = new AbortController();
  conversation.active.backgroundWatch = watch;
  const outcome = await watchBackground(conversation, end, watch.signal);
  return (state, situation) =>
    outcome && !watch.signal.aborted ? afterBackground(state, outcome, situation) : [];
};
