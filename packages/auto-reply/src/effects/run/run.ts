import type { InputBlock, RunEnd, RunEvent } from "@turnkeeper/core";
import {
  adoptsTurn,
  beforeToolCall,
  type Entry,
  isAsking,
  openTurn,
  planRun,
  runnerSetup,
  type State,
  type Stopping,
  toolError,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import type { Conversation } from "../../scope.js";
import { createMeter, settleLedger, watchCaps } from "../../worker/spending.js";
import { createTracker, type Tracker } from "./activity.js";
import { createCalls, STOPPED_TEXT } from "./calls.js";
import { checkSession } from "./check-session.js";
import { createDraft, type Draft } from "./draft.js";
import { gatherInput, gatherReminder } from "./input.js";
import { createQuestions } from "./questions.js";
import { runEvents } from "./run-events.js";
import { steer } from "./steer.js";
import { toolCaller } from "./tool-calls.js";
import { showTyping } from "./typing.js";

/** A run that is under way. The caller journals what follows from its end. */
export interface Run {
  /** `unposted`: what the model wrote after it last had something posted. */
  readonly ended: Promise<{ end: RunEnd; unposted: string[] }>;
  readonly draft: Draft;
  readonly tracker: Tracker;
  stopping(): Stopping | undefined;
  /** Whether the model is known to have called no tool yet. */
  isIdle(): boolean;
  /** When the runner last gave an event. */
  heardAt(): number | undefined;
  stop(why: Stopping): void;
  /** Tells the run of an entry that has been appended. */
  note(entry: Entry, before: State): void;
}

const STOPPED: RunEnd = { type: "end", outcome: "stopped" };

export function startRun(conversation: Conversation): Run {
  const { scope, id, journal, commit, wake } = conversation;
  const control = new AbortController();
  const { signal } = control;
  const draft = createDraft(conversation, wake);
  const questions = createQuestions(conversation, signal);
  const calls = createCalls(conversation, questions, signal);
  const callTool = toolCaller(conversation, calls, signal);
  const tracker = createTracker(scope.beforeSend !== undefined, wake);
  const charge = createMeter(conversation);
  const checkCaps = watchCaps(conversation, () => control.abort("stopping" satisfies Stopping));
  let unposted: string[] = [];
  let isIdle = true;
  let hasRunner = false;
  let needsReminder = false;
  let heardAt: number | undefined;

  async function beforeCall(tool?: string): Promise<void> {
    isIdle = false;
    if (unposted.length === 0) return;
    ({ unposted } = await commit((state, { now }) =>
      signal.aborted ? { entries: [], unposted } : beforeToolCall(state, unposted, tool, now),
    ));
  }

  /** Other conversations may have used up a spending cap while this run waited for a process. */
  async function beforeInput(): Promise<void> {
    await unlessAborted(settleLedger(scope), signal).catch(() => {});
    checkCaps("input");
  }

  async function followTool(event: Extract<RunEvent, { type: "tool" }>): Promise<void> {
    if (event.name !== "message") {
      checkCaps("step");
      tracker.step(event.name);
    }
    const stopped = { ...toolError(STOPPED_TEXT), endsRun: true };
    const result = signal.aborted ? stopped : await callTool(event.name, event.input);
    if (!result.endsRun) checkCaps("step");
    event.respond(result);
  }

  /** The entry comes first, because a run that crashes cannot report its compaction at its end. */
  async function followCompaction(done: boolean): Promise<void> {
    tracker.compacting(!done);
    needsReminder = done;
    if (done) return;
    await commit((_, { now: at, machine }) => ({
      entries: [{ type: "session-compacted", at, machine, unconfirmed: true }],
    }));
  }

  async function stepInput(): Promise<InputBlock[] | undefined> {
    const reminder = needsReminder ? await gatherReminder(conversation) : undefined;
    needsReminder = false;
    const steering = await steer(conversation, signal);
    return reminder ? [...reminder, ...(steering ?? [])] : steering;
  }

  async function awaitCompaction({ ended }: { ended: Promise<unknown> }): Promise<void> {
    if (journal.state.compaction.running?.overdue) tracker.compacting(true);
    await unlessAborted(ended, signal).catch(() => {});
    if (tracker.activity()) tracker.compacting(false);
  }

  async function follow(event: Exclude<RunEvent, RunEnd>): Promise<void> {
    heardAt = Date.now();
    if (event.type === "draft") return draft.write(event.text);
    if (event.type === "text") return void (event.text.trim() !== "" && unposted.push(event.text));
    if (event.type === "tasks") return tracker.tasks(event.tasks);
    if (event.type === "compacting") return followCompaction(event.done);
    if (event.type === "usage") {
      await charge(event.usage);
      return checkCaps("charged");
    }
    if (event.type === "call-ended") return calls.followEnd(event);
    await beforeCall(event.type === "tool" ? event.name : undefined);
    if (event.type === "tool") return followTool(event);
    if (event.type === "step") return event.respond(await stepInput());
    checkCaps("step");
    if (event.type === "activity") return tracker.step(event.tool, event.step);
    if (event.type === "call") return calls.followCall(event);
    return event.type === "permission" ? calls.followPermission(event) : questions.put(event);
  }

  async function perform(): Promise<RunEnd> {
    if (conversation.active.compaction) await awaitCompaction(conversation.active.compaction);
    await checkSession(conversation, signal);
    const situation = conversation.situation();
    const plan = planRun(journal.state, situation);
    const setup = runnerSetup(situation, scope.tools, journal.state);
    const isCompact = openTurn(journal.state).kind === "compact";
    const input = isCompact ? "compact" : await gatherInput(conversation, plan, signal);
    // The turn's messages may have been erased since the run was decided on.
    if (openTurn(journal.state).requests.length === 0) control.abort("stopping" satisfies Stopping);
    if (signal.aborted) return STOPPED;
    hasRunner = true;
    const adopt = adoptsTurn(openTurn(journal.state)) || undefined;
    const request = {
      ...setup,
      conversation: id,
      sessionId: plan.sessionId,
      input,
      adopt,
      // A turn that the runner began is paid for already.
      beforeInput: adopt ? undefined : beforeInput,
    } as const;
    for await (const event of runEvents(conversation, request, signal)) {
      if (event.type === "end") return charge(event.usage).then(() => event);
      await follow(event);
    }
    return STOPPED;
  }

  function finish(end: RunEnd): Awaited<Run["ended"]> {
    if (end.outcome === "failed") {
      const { failure, summary } = end;
      // The end's `detail` stays out of the log, because a service may quote any part of the talk.
      const message = `the run failed (${failure})${summary ? `: ${summary}` : ""}`;
      scope.report({
        level: "error",
        event: "run-failed",
        message,
        conversation: id,
        detail: { failure },
      });
    }
    return { end, unposted };
  }

  const stopTyping = showTyping(
    conversation,
    () =>
      journal.state.turn?.kind !== "room_event" &&
      !isAsking(journal.state) &&
      !journal.state.turn?.cause,
  );
  return {
    ended: perform()
      .finally(() => {
        stopTyping();
        draft.close();
      })
      .then(finish),
    draft,
    tracker,
    stopping: () => (signal.aborted ? (signal.reason as Stopping) : undefined),
    isIdle: () => isIdle && (!hasRunner || conversation.runner.reportsActivity === true),
    heardAt: () => heardAt,
    stop(why: Stopping): void {
      control.abort(why);
      // A question outlasts a shutdown, so the model must not hear that it was denied.
      if (why !== "leaving") questions.giveUp();
    },
    note(entry: Entry, before: State): void {
      if (questions.settle(entry, before)) tracker.restart();
      if (entry.type === "reply" && entry.source === "status") tracker.markShown();
      if (entry.type === "reply" && entry.source === "preview") draft.markShown();
    },
  };
}
