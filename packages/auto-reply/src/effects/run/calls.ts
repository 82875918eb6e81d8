// The gate that every call with an effect passes, whether the runner's own or a user's tool.

import type { RunEvent } from "@turnkeeper/core";
import {
  type CallEnd,
  endCall,
  identityOf,
  isAllowedAlready,
  type NewEntry,
  outcomeOf,
  type Permission,
  type Repeat,
  repeatAskedFor,
  repeatOf,
  type Situation,
  type State,
  skipped,
  startCall,
} from "@turnkeeper/core/internal";
import { digest } from "../../digest.js";
import type { Conversation } from "../../scope.js";
import { beginChanges } from "../changes/snapshots.js";
import type { Questions } from "./questions.js";
import { redact } from "./secrets.js";

type CallEvent = Extract<RunEvent, { type: "call" }>;
export type Call = Pick<CallEvent, "id" | "tool" | "input" | "view" | "subagent" | "respond">;

export const STOPPED_TEXT = "The turn was stopped.";

export const digestOf = (call: Pick<Call, "tool" | "input" | "view">): string =>
  digest(identityOf(call));

export interface Calls {
  /**
   * Journals the call's start, and lets the call go on unless it needs a yes first. If the journal
   * cannot be written, this rejects and the call's `respond` is never called.
   */
  start(call: Call, needs?: { repeat?: Repeat | undefined; approval?: boolean }): Promise<void>;
  /** `alongside` gives entries to append together with the outcome. */
  end(
    id: string,
    ending: Required<Pick<CallEnd, "result">> & CallEnd,
    alongside?: (state: State, now: number) => NewEntry[],
  ): Promise<void>;
  followCall(event: CallEvent): Promise<void>;
  followEnd(event: Extract<RunEvent, { type: "call-ended" }>): Promise<void>;
  followPermission(event: Permission): Promise<void>;
}

export function createCalls(
  conversation: Conversation,
  questions: Questions,
  stop: AbortSignal,
): Calls {
  const { scope, journal, commit } = conversation;
  const start: Calls["start"] = async (call, { repeat, approval } = {}) => {
    await beginChanges(conversation, stop);
    // A turn whose messages have all been deleted is about to be stopped.
    if (stop.aborted || !journal.state.turn?.requests.length) return call.respond(STOPPED_TEXT);
    const { id, tool, input, view } = call;
    const subagent = call.subagent !== undefined || undefined;
    const text = redact(scope, JSON.stringify(input ?? null));
    const command = view?.kind === "command" ? redact(scope, view.command) : undefined;
    const path = view?.kind === "change" ? redact(scope, view.path) : undefined;
    const started = (state: State, situation: Situation): NewEntry =>
      startCall(
        state,
        { id, tool, input: text, digest: digestOf(call), subagent, command, path },
        situation,
      );
    if (!repeat && !approval) {
      await commit((state, situation) => ({ entries: [started(state, situation)] }));
      return call.respond();
    }
    const respond: Permission["respond"] = (allow, { reason } = {}) => {
      if (allow) call.respond();
      else if (repeat) call.respond(skipped(repeat, reason));
      else call.respond(`This call was not allowed, and did not run. ${reason ?? ""}`.trim());
    };
    await questions.put(
      { type: "permission", call: id, tool, input, view, repeat, respond },
      started,
    );
  };

  const end: Calls["end"] = async (id, ending, alongside) => {
    const result = redact(scope, ending.result);
    await commit((state, situation) => {
      const ended = endCall(state, id, { ...ending, result }, situation);
      const others = (ended.length > 0 && alongside?.(state, situation.now)) || [];
      return { entries: [...ended, ...others] };
    });
  };

  return {
    start,
    end,
    async followCall(event): Promise<void> {
      if (event.readOnly) return event.respond();
      const repeat = event.unheld ? undefined : repeatOf(journal.state, digestOf(event));
      await start(event, { repeat });
    },
    async followEnd({ id, outcome, result, respond }): Promise<void> {
      await end(id, { outcome: outcomeOf(outcome, stop.aborted), result });
      respond();
    },
    async followPermission(event): Promise<void> {
      if (!stop.aborted && isAllowedAlready(journal.state, event)) return event.respond(true);
      // An `unheld` call could not be asked about at its start, and waits only now.
      const repeat = repeatAskedFor(journal.state, event);
      if (!stop.aborted && event.granted && !repeat) return event.respond(true);
      await questions.put({ ...event, repeat });
    },
  };
}
