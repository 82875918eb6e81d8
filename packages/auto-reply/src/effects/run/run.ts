import type { RunEnd, RunEvent } from "@turnkeeper/core";
import {
  type Asking,
  adoptsTurn,
  ask,
  beforeToolCall,
  checkLastInput,
  type Entry,
  isAsking,
  openTurn,
  planRun,
  respond,
  resumption,
  rewind,
  runnerSetup,
  type State,
  type Stopping,
  toolError,
  withoutMention,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import { reportFault } from "../../calls/faults.js";
import { DEADLINES, supervise } from "../../calls/supervise.js";
import { digest } from "../../digest.js";
import type { Conversation } from "../../scope.js";
import { createMeter, settleLedger, watchCaps } from "../../worker/spending.js";
import { createTracker, type Tracker } from "./activity.js";
import { createDraft, type Draft } from "./draft.js";
import { gatherInput } from "./input.js";
import { runEvents } from "./run-events.js";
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

/**
 * If the agent's session has lost its latest turns, records that, so that they are told again. A
 * session that the runner cannot inspect is trusted.
 */
async function checkSession(conversation: Conversation, stop: AbortSignal): Promise<void> {
  const { scope, journal, situation, commit } = conversation;
  const { binding } = resumption(journal.state, situation());
  if (!binding || !scope.runner.lastInput) return;
  const ask = (signal: AbortSignal): unknown => scope.runner.lastInput?.(binding.sessionId, signal);
  const last = await supervise("Inspecting the session", DEADLINES.lastInput, ask, stop)
    .then(checkLastInput)
    .catch((error: unknown) => {
      const what = "the runner could not tell what its session holds";
      if (!stop.aborted)
        reportFault(conversation, { level: "warn", event: "session-unchecked", what }, error);
    });
  if (last) await commit((state, moment) => ({ entries: rewind(state, last, moment) }));
}

export function startRun(conversation: Conversation, wake: () => void): Run {
  const { scope, id, journal, commit } = conversation;
  const control = new AbortController();
  const { signal } = control;
  const draft = createDraft(conversation, wake);
  const callTool = toolCaller(conversation, signal);
  const tracker = createTracker(scope.beforeSend !== undefined, wake);
  const charge = createMeter(conversation);
  const checkCaps = watchCaps(conversation, () => control.abort("stopping" satisfies Stopping));
  const questions = new Map<string, Asking>();
  let unposted: string[] = [];
  let isIdle = true;
  let hasRunner = false;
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

  async function followCall(event: Extract<RunEvent, { type: "tool" }>): Promise<void> {
    if (event.name !== "message") {
      checkCaps("step");
      tracker.step(event.name);
    }
    const stopped = { ...toolError("The turn was stopped."), endsRun: true };
    const result = signal.aborted ? stopped : await callTool(event.name, event.input);
    if (!result.endsRun) checkCaps("step");
    event.respond(result);
  }

  async function followQuestion(event: Asking): Promise<void> {
    checkCaps("step");
    if (signal.aborted) return respond(event, undefined);
    await commit((state, situation) => {
      const asked = ask(state, event, situation, digest);
      questions.set(asked.id, event);
      return asked;
    });
  }

  async function follow(event: Exclude<RunEvent, RunEnd>): Promise<void> {
    heardAt = Date.now();
    if (event.type === "draft") return draft.write(event.text);
    if (event.type === "text") return void (event.text.trim() !== "" && unposted.push(event.text));
    if (event.type === "tasks") return tracker.tasks(event.tasks);
    if (event.type === "call" || event.type === "call-ended" || event.type === "step")
      return event.respond();
    if (event.type === "usage") {
      await charge(event.usage);
      return checkCaps("charged");
    }
    await beforeCall(event.type === "tool" ? event.name : undefined);
    if (event.type === "tool") return followCall(event);
    if (event.type !== "activity") return followQuestion(event);
    checkCaps("step");
    tracker.step(event.tool, event.step);
  }

  async function perform(): Promise<RunEnd> {
    await checkSession(conversation, signal);
    const situation = conversation.situation();
    const plan = planRun(journal.state, situation);
    const setup = runnerSetup(situation, scope.tools, journal.state);
    const isCompact = openTurn(journal.state).kind === "compact";
    const input = isCompact ? "compact" : await gatherInput(conversation, plan, signal);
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
      const { failure, detail } = end;
      const message = `the run failed (${failure}): ${detail}`;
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
    isIdle: () => isIdle && (!hasRunner || scope.runner.reportsActivity === true),
    heardAt: () => heardAt,
    stop(why: Stopping): void {
      control.abort(why);
      // A question outlasts a shutdown, so the model must not hear that it was denied.
      if (why === "leaving") return;
      for (const event of questions.values()) respond(event, undefined);
      questions.clear();
    },
    note(entry: Entry, before: State): void {
      const event = entry.type === "approval-settled" && questions.get(entry.approval);
      if (event) {
        questions.delete(entry.approval);
        tracker.restart();
        const { answer } = before.questions.find((it) => it.id === entry.approval) ?? {};
        const text = answer?.text && withoutMention(answer.text, scope.bot.handle);
        respond(event, answer && { ...answer, text });
      }
      if (entry.type === "reply" && entry.source === "status") tracker.markShown();
      if (entry.type === "reply" && entry.source === "preview") draft.markShown();
    },
  };
}
