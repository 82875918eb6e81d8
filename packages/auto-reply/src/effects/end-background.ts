import { afterBackground } from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

/** Has the runner end the conversation's background work. A failure is only reported. */
export async function stopBackground(conversation: Conversation): Promise<void> {
  const end = (): unknown => conversation.runner.endBackground?.(conversation.id);
  await supervise("Ending the work", DEADLINES.close, end).catch((error: unknown) => {
    const what = "background work could not be ended";
    reportFault(conversation, { event: "background-failed", what }, error);
  });
}

export const endBackground: Effect<"end-background"> = async (conversation) => {
  conversation.active.backgroundWatch?.abort();
  await stopBackground(conversation);
  return (state, situation) => afterBackground(state, "lost", situation);
};
