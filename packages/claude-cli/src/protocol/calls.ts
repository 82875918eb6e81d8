import type { Report, RunEvent } from "@turnkeeper/core/adapter";
import type { Child } from "../process/child.js";
import { askPerson } from "./approvals.js";
import { type Call, decline, isFromSubagent } from "./control.js";
import type { ReadText } from "./describe.js";

/** The calls of one run that wait for its caller. Each is answered once. */
export interface Calls {
  open(call: Call): void;
  any(): boolean;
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

export function createCalls(spec: Spec): Calls {
  const { child, agent, readText, setWaiting, answered, emit, warn } = spec;
  const calls = new Set<Call>();

  function remove(call: Call): boolean {
    if (!calls.delete(call)) return false;
    setWaiting([...calls].some(({ type }) => type === "permission"));
    return true;
  }

  return {
    open(call: Call): void {
      if (call.type === "permission" && !setWaiting(true)) {
        decline(call);
        warn({
          event: "too-many-approvals",
          message: "A tool call was denied unasked, because too many runs wait for an approval.",
        });
        return;
      }
      calls.add(call);
      const close = (): boolean => {
        const wasOpen = remove(call);
        if (wasOpen) answered(call);
        return wasOpen;
      };
      if (call.type === "tool") {
        const { name, input } = call;
        emit({
          type: "tool",
          name,
          input,
          respond: (result) => void (close() && call.respond(result)),
        });
      } else
        askPerson({
          call,
          permissions: child.permissions,
          readText,
          agent,
          emit,
          close,
          isOpen: () => calls.has(call),
        });
    },
    any: (): boolean => calls.size > 0,
    withdraw(requestId: string): void {
      for (const call of calls) if (call.requestId === requestId) remove(call);
    },
    declineAll(keepSubagentCalls: boolean = false): void {
      for (const call of calls) {
        remove(call);
        if (keepSubagentCalls && isFromSubagent(call)) child.background.call(call);
        else decline(call);
      }
    },
  };
}
