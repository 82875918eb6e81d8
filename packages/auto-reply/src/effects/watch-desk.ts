import type { Visit } from "@turnkeeper/core/internal";
import { pause, untilAny } from "@turnkeeper/waiting";
import { type DeskLines, returnFromDesk, saidDuring } from "../admin/desk.js";
import type { Conversation } from "../scope.js";
import { retryStore } from "../store/calls.js";
import { reportFault } from "../supervision/faults.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

const LOOK_EVERY_MS = 1000;

/** What was said at the terminal, or nothing while the terminal is open and may stay so. */
async function look({ id, runner }: Conversation, visit: Visit): Promise<DeskLines | undefined> {
  const { desk } = runner;
  if (!desk) throw new Error("The chat's agent is no longer the one that the terminal opened.");
  if (visit.isRecalled) await desk.recall(id);
  else if (await desk.isReserved(id)) return undefined;
  return saidDuring(visit, desk);
}

/** Checks once whether the terminal has closed. The engine asks again until it has. */
export const watchDesk: Effect<"watch-desk"> = async (conversation) => {
  const { scope, id, journal, abandoned } = conversation;
  const stops = [abandoned, scope.closing];
  await untilAny(stops, (stop) => pause(LOOK_EVERY_MS, stop));
  const visit = journal.state.desk;
  if (!visit || visit.machine !== conversation.situation().machine) return () => [];
  let lines: DeskLines | undefined;
  try {
    lines = await untilAny(stops, (stop) =>
      supervise("The desk", DEADLINES.maintenance, () => look(conversation, visit), stop),
    );
  } catch (error) {
    if (stops.some(({ aborted }) => aborted)) return () => [];
    const what = "the session could not be brought back from its terminal";
    reportFault(conversation, { event: "desk-failed", what }, error);
    return (_, { now }) => [{ type: "desk-closed", at: now, id: visit.id, abandoned: true }];
  }
  if (!lines) return () => [];
  // The command may have opened its terminal, and died, since this worker last read the journal.
  await journal.exclusive(() => journal.append([]));
  if (!visit.opened && journal.state.desk?.opened) return () => [];
  const record = (): Promise<number> => returnFromDesk(scope.store, id, visit, lines);
  await retryStore(scope, record, { giveUp: abandoned, conversation: id });
  return () => [];
};
