import type { RunEnd } from "@turnkeeper/core";
import {
  afterCompaction,
  type CompactionEnd,
  isCompactionCapped,
  runnerSetup,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import type { Conversation } from "../scope.js";
import { createMeter, settleLedger } from "../worker/spending.js";
import type { Effect } from "./effect.js";
import { runEvents } from "./run/run-events.js";

async function summarise(
  conversation: Conversation,
  sessionId: string,
  control: AbortController,
): Promise<CompactionEnd> {
  const { scope, id, journal, situation } = conversation;
  const { signal } = control;
  const charge = createMeter(conversation, journal.state.compaction.lastRun?.senders);
  let hasBegun = false;

  /** After a restart the ledger has not been read yet, and other chats may have spent since. */
  async function beforeInput(): Promise<void> {
    await unlessAborted(settleLedger(scope), signal).catch(() => {});
    if (isCompactionCapped(journal.state, situation())) control.abort();
    hasBegun = !signal.aborted;
  }

  // The prompt and the tools are those of a turn, or the model could not read its cache.
  const setup = runnerSetup(situation(), scope.tools, journal.state);
  const request = { ...setup, conversation: id, sessionId, input: "compact", beforeInput } as const;
  let end: RunEnd = { type: "end", outcome: "stopped" };
  for await (const event of runEvents(conversation, request, signal)) {
    // No turn is open to answer a call or a question, so one of those ends the compaction.
    if ("respond" in event) break;
    if (event.type === "usage" || event.type === "end") await charge(event.usage);
    if (event.type === "end") end = event;
  }
  return { end, hasBegun, wasStopped: signal.aborted };
}

/** The outcome is journalled here, because a run that waits for `ended` is planned from it. */
export const compact: Effect<"compact"> = async (conversation, { sessionId }) => {
  const { scope, id, active, commit } = conversation;
  const control = new AbortController();
  const ended = summarise(conversation, sessionId, control).then((seen) =>
    commit((state, { now }) => ({ entries: afterCompaction(state, seen, now) })),
  );
  active.compaction = { ended, stop: () => control.abort() };
  scope.runs.set(id, ended);
  await ended.finally(() => {
    active.compaction = undefined;
    if (scope.runs.get(id) === ended) scope.runs.delete(id);
  });
  return () => [];
};

export const stopCompaction: Effect<"stop-compaction"> = async ({ active }) => {
  active.compaction?.stop();
  await active.compaction?.ended;
  return () => [];
};
