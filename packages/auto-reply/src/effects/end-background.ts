import { afterBackground } from "@turnkeeper/core/internal";
import { reportFault } from "../supervision/faults.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

export const endBackground: Effect<"end-background"> = async (conversation) => {
  const { scope, id, active } = conversation;
  active.backgroundWatch?.abort();
  const end = (): unknown => scope.runner.endBackground?.(id);
  await supervise("Ending the work", DEADLINES.close, end).catch((error: unknown) => {
    const what = "background work could not be ended";
    reportFault(conversation, { event: "background-failed", what }, error);
  });
  return (state, situation) => afterBackground(state, "lost", situation);
};
