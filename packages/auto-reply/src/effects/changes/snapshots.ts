import type { Workplace, Workspaces } from "@turnkeeper/core";
import {
  afterFirstSnapshot,
  checkWorkspace,
  firstSnapshotDue,
  type NewEntry,
  openChanges,
  whyUnavailable,
} from "@turnkeeper/core/internal";
import type { Conversation } from "../../scope.js";
import { reportFault } from "../../supervision/faults.js";
import { DEADLINES, supervise } from "../../supervision/supervise.js";
import type { Effect } from "../effect.js";

type Method = keyof Workspaces;
type Answer<Name extends Method> = Awaited<ReturnType<Workspaces[Name]>>;

/** Calls the runner about one turn. A failure is reported, and gives "failed". */
export async function askWorkspaces<Name extends Exclude<Method, "status">>(
  conversation: Conversation,
  method: Name,
  { turn, profile }: { turn: number; profile: string },
  stop: AbortSignal = conversation.abandoned,
): Promise<Answer<Name> | "failed"> {
  const where: Workplace = { conversation: conversation.id, profile };
  const call = (signal: AbortSignal): unknown =>
    conversation.runner.workspaces?.[method](where, turn, signal);
  try {
    return checkWorkspace(method, await supervise("It", DEADLINES.snapshot, call, stop));
  } catch (error) {
    const what = `the workspace's ${method} failed`;
    if (!stop.aborted) reportFault(conversation, { event: "snapshot-failed", what }, error);
    return "failed";
  }
}

/** The workspace's project and branch, or nothing if the runner cannot tell in time. */
export async function readStatus(
  conversation: Conversation,
): Promise<Answer<"status"> | undefined> {
  const { policy, takesSnapshots } = conversation.situation();
  if (!takesSnapshots) return undefined;
  const where = { conversation: conversation.id, profile: policy.profile };
  const call = (signal: AbortSignal): unknown =>
    conversation.runner.workspaces?.status(where, signal);
  try {
    return checkWorkspace("status", await supervise("It", DEADLINES.status, call));
  } catch (error) {
    const what = "the workspace's status could not be read";
    reportFault(conversation, { level: "warn", event: "status-failed", what }, error);
    return undefined;
  }
}

/** Call this before a call with an effect runs. A snapshot that fails does not hold up the turn. */
export async function beginChanges(conversation: Conversation, stop: AbortSignal): Promise<void> {
  const due = firstSnapshotDue(conversation.journal.state, conversation.situation());
  const taken = due && (await askWorkspaces(conversation, "begin", due, stop));
  if (!due || !taken || stop.aborted) return;
  await conversation.commit((state, situation) => ({
    entries: afterFirstSnapshot(state, due, taken, situation),
  }));
}

/** Takes the snapshot after a turn's calls, if one is due, and gives the entries that say so. */
export async function endChanges(conversation: Conversation): Promise<NewEntry[]> {
  const open = openChanges(conversation.journal.state);
  if (!open) return [];
  const isHere = !whyUnavailable(open, conversation.situation());
  const changed = !isHere || (await askWorkspaces(conversation, "end", open)) !== false;
  if (conversation.abandoned.aborted) return [];
  return [{ type: "changes-ended", at: Date.now(), turn: open.turn, changed }];
}

export const endLeftChanges: Effect<"end-changes"> = async (conversation) => {
  const entries = await endChanges(conversation);
  return () => entries;
};
