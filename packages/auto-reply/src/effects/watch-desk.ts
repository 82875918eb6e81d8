import type { Visit } from "@turnkeeper/core/internal";
import { pause, untilAny } from "@turnkeeper/waiting";
import { returnFromDesk } from "../admin/desk.js";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

const LOOK_EVERY_MS = 1000;

/** Brings the session back, unless a terminal still has it and may keep it. */
async function returnIfClosed({ scope, id, runner }: Conversation, visit: Visit): Promise<void> {
  const { desk } = runner;
  if (!desk) throw new Error("The chat's agent is no longer the one that the terminal opened.");
  if (visit.isRecalled) await desk.recall(id);
  else if (await desk.isReserved(id)) return;
  await returnFromDesk(scope.store, desk, id, visit);
}

/** Looks once. The decision asks again for as long as the visit lasts. */
export const watchDesk: Effect<"watch-desk"> = async (conversation) => {
  const { scope, journal, abandoned } = conversation;
  const stops = [abandoned, scope.closing];
  await untilAny(stops, (stop) => pause(LOOK_EVERY_MS, stop));
  // The command may have recorded more since this worker last read the journal.
  await journal.exclusive(() => journal.append([]));
  const visit = journal.state.desk;
  if (!visit || visit.machine !== conversation.situation().machine) return () => [];
  try {
    await untilAny(stops, (stop) =>
      supervise("The desk", DEADLINES.maintenance, () => returnIfClosed(conversation, visit), stop),
    );
    return () => [];
  } catch (error) {
    if (stops.some(({ aborted }) => aborted)) return () => [];
    const what = "the session could not be brought back from its terminal";
    reportFault(conversation, { event: "desk-failed", what }, error);
    return (_, { now }) => [{ type: "desk-closed", at: now, id: visit.id, abandoned: true }];
  }
};
