import type { Entry, RunEnd, RunEvent } from "@turnkeeper/core";
import {
  askApproval,
  beforeToolCall,
  checkLastInput,
  openTurn,
  planRun,
  resumption,
  rewind,
  runnerSetup,
  type Stopping,
  toolError,
} from "@turnkeeper/core/internal";
import { createDraft, type Draft } from "./draft.js";
import { reportFault } from "./faults.js";
import { gatherInput } from "./input.js";
import { runEvents } from "./run-events.js";
import type { Conversation } from "./scope.js";
import { showTyping } from "./sending.js";
import { DEADLINES, supervise } from "./supervise.js";
import { toolCaller } from "./tool-calls.js";

/** The run that was just journalled. What its end means is for the caller to record. */
export interface Run {
  /** `unposted`: what the model wrote after it last had something posted. */
  readonly ended: Promise<{ end: RunEnd; unposted: string[] }>;
  readonly draft: Draft;
  readonly stopping: Stopping | undefined;
  readonly isIdle: boolean;
  /** When its runner last gave an event. */
  readonly heardAt: number | undefined;
  stop(why: Stopping): void;
  /** Tells it of an entry that has been appended. */
  note(entry: Entry): void;
}

const STOPPED: RunEnd = { type: "end", outcome: "stopped" };

/** Sets the binding back if the session has lost turns. Where that cannot be known, it is trusted. */
async function checkSession(conversation: Conversation, stop: AbortSignal): Promise<void> {
  const { scope, journal, situation, commit } = conversation;
  const { binding } = resumption(journal.state, situation());
  if (!binding || !scope.runner.lastInput) return;
  const ask = (signal: AbortSignal): unknown => scope.runner.lastInput?.(binding.sessionId, signal);
  const last = await supervise("It", DEADLINES.lastInput, ask, stop)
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
  const over = new AbortController();
  const { signal } = control;
  const draft = createDraft(conversation, over.signal, wake);
  const callTool = toolCaller(conversation, signal);
  const approvals = new Map<string, (allow: boolean) => void>();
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

  async function follow(event: Exclude<RunEvent, RunEnd>): Promise<void> {
    heardAt = Date.now();
    if (event.type === "draft") return draft.write(event.text);
    if (event.type === "text") return void (event.text.trim() !== "" && unposted.push(event.text));
    if (event.type === "tasks" || event.type === "usage") return;
    await beforeCall(event.type === "tool" ? event.name : undefined);
    if (event.type === "tool") {
      const stopped = { ...toolError("The turn was stopped."), endsRun: true };
      event.respond(signal.aborted ? stopped : await callTool(event.name, event.input));
    } else if (event.type === "permission") {
      if (signal.aborted) return event.respond(false);
      await commit((state, moment) => {
        const asked = askApproval(state, event, moment);
        approvals.set(asked.approval, event.respond);
        return asked;
      });
    }
  }

  async function perform(): Promise<RunEnd> {
    await checkSession(conversation, signal);
    const situation = conversation.situation();
    const plan = planRun(journal.state, situation);
    const setup = runnerSetup(situation.policy, scope.tools, journal.state);
    const isCompact = openTurn(journal.state).kind === "compact";
    const input = isCompact ? "compact" : await gatherInput(conversation, plan, signal);
    if (signal.aborted) return STOPPED;
    hasRunner = true;
    const request = { ...setup, conversation: id, sessionId: plan.sessionId, input } as const;
    for await (const event of runEvents(conversation, request, signal)) {
      if (event.type === "end") return event;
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
    () => journal.state.turn?.kind !== "room_event" && journal.state.questions.length === 0,
  );
  return {
    ended: perform()
      .finally(() => {
        stopTyping();
        over.abort();
      })
      .then(finish),
    draft,
    get stopping(): Stopping | undefined {
      return signal.aborted ? (signal.reason as Stopping) : undefined;
    },
    get isIdle(): boolean {
      return isIdle && (!hasRunner || scope.runner.reportsActivity === true);
    },
    get heardAt(): number | undefined {
      return heardAt;
    },
    stop: (why) => control.abort(why),
    note(entry: Entry): void {
      if (entry.type === "approval-settled") approvals.get(entry.approval)?.(entry.allowed);
      if (entry.type === "reply" && entry.source === "preview") draft.markShown();
    },
  };
}
