import type { Report, RunEvent } from "@turnkeeper/core/adapter";
import type { Child } from "../process/child.js";
import { askPerson } from "./approvals.js";
import {
  type Call,
  decline,
  type EndCall,
  type PermissionCall,
  type StartCall,
  type Started,
} from "./control.js";
import { type ReadText, viewOf } from "./describe.js";
import { withoutCaption } from "./own-tools.js";

/** The calls of one run that wait for its caller. Each is answered once. */
export interface Calls {
  open(call: Call): void;
  any(): boolean;
  /** Whether every call is answered, and every tool whose start this run reported has ended. */
  allEnded(): boolean;
  /** The CLI no longer wants an answer. */
  withdraw(requestId: string): void;
  /** With `keepSubagentCalls`, subagents' questions are left for a later run. */
  declineAll(keepSubagentCalls?: boolean): void;
}

interface Spec {
  child: Child;
  agent: boolean;
  readText: ReadText;
  /** Says whether the run waits for a person. Returns false if too many runs wait already. */
  setWaiting(waiting: boolean): boolean;
  answered(call: Call): void;
  emit(event: RunEvent): void;
  warn(report: Pick<Report, "event" | "message">): void;
}

/** A caller that takes longer than this over a call is probably asking a person. */
const SLOW_ANSWER_MS = 2000;

export function createCalls(spec: Spec): Calls {
  const { child, agent, readText, setWaiting, answered, emit, warn } = spec;
  /** Each open call, with the timer that marks it as slow. */
  const calls = new Map<Call, NodeJS.Timeout>();
  const unended = new Set<string>();
  const waitingForPerson = new Set<Call>();

  function remove(call: Call): boolean {
    clearTimeout(calls.get(call));
    if (!calls.delete(call)) return false;
    waitingForPerson.delete(call);
    setWaiting(waitingForPerson.size > 0);
    return true;
  }

  /** Closes the call, and says whether it was open. */
  function close(call: Call): boolean {
    const wasOpen = remove(call);
    if (wasOpen) answered(call);
    return wasOpen;
  }

  function markWaiting(call: Call): boolean {
    if (!setWaiting(true)) return false;
    waitingForPerson.add(call);
    return true;
  }

  /**
   * A subagent's start or end can be on its way to the caller as the run ends. The caller's answer
   * then still counts, or the next run would be told of the same call.
   */
  function closeEvenIfLate(call: StartCall | EndCall): void {
    if (!close(call)) child.background.withdraw(call.requestId);
  }

  /** `call` is what waits for the answer: the start itself, or a question that outlasted its run. */
  async function reportStart(
    call: Call,
    started: Started,
    respond: (refusal?: string) => void,
  ): Promise<void> {
    const { id, tool, input, readOnly, subagent } = started;
    unended.add(id);
    const view = await viewOf(tool, input, readText);
    if (!calls.has(call)) return;
    emit({
      type: "call",
      id,
      tool,
      input: withoutCaption(tool, input),
      readOnly,
      ...(view && { view }),
      ...(subagent && { subagent }),
      respond,
    });
  }

  function reportPermission(call: PermissionCall): void {
    const { started, request } = call;
    const ask = (): void =>
      askPerson({
        call,
        permissions: child.permissions,
        readText,
        agent,
        emit,
        close: () => close(call),
        isOpen: () => calls.has(call),
      });
    // The caller closes its record of a call when the run ends. A subagent's call that still waits
    // for permission is therefore reported again, or a yes would run it unrecorded.
    if (started?.subagent && started.tool === request.tool_name && !unended.has(started.id))
      void reportStart(call, started, (refusal) => {
        if (refusal === undefined) ask();
        else if (close(call)) call.deny(refusal);
      });
    else ask();
  }

  function reportEnd(call: EndCall): void {
    const { id, outcome, result } = call;
    unended.delete(id);
    const respond = (): void => {
      closeEvenIfLate(call);
      call.respond();
    };
    emit({ type: "call-ended", id, outcome, result, respond });
  }

  function report(call: Call): void {
    if (call.type === "start")
      void reportStart(call, call, (refusal) => {
        closeEvenIfLate(call);
        call.respond(refusal, { reported: true });
      });
    else if (call.type === "end") reportEnd(call);
    else if (call.type === "step")
      emit({ type: "step", respond: (input) => void (close(call) && call.respond(input)) });
    else if (call.type === "tool") {
      const { name, input } = call;
      emit({
        type: "tool",
        name,
        input,
        respond: (result) => void (close(call) && call.respond(result)),
      });
    } else reportPermission(call);
  }

  return {
    open(call: Call): void {
      if (call.type === "permission" && !markWaiting(call)) {
        decline(call);
        warn({
          event: "too-many-approvals",
          message: "A tool call was denied unasked, because too many runs wait for an approval.",
        });
        return;
      }
      calls.set(call, setTimeout(markWaiting, SLOW_ANSWER_MS, call));
      report(call);
    },
    any: (): boolean => calls.size > 0,
    allEnded: (): boolean => calls.size + unended.size === 0,
    withdraw(requestId: string): void {
      for (const call of calls.keys()) if (call.requestId === requestId) remove(call);
    },
    declineAll(keepSubagentCalls: boolean = false): void {
      for (const call of calls.keys()) {
        remove(call);
        if (keepSubagentCalls && call.subagent) child.background.call(call);
        else decline(call);
      }
    },
  };
}
