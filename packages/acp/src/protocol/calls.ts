// Turns an agent's reports of its own tool calls, and its permission requests, into a run's events.
// The agent waits for us only when it asks for permission. Any other call can only be recorded.

import { randomUUID } from "node:crypto";
import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { CallOutcome } from "@turnkeeper/core/adapter";
import type { RunJob } from "@turnkeeper/runner-kit";
import { CANCELLED } from "./connection.js";
import { describeCall, fieldsOf, isChatTool, stepOf, textOf, toolOf } from "./describe.js";

interface Call {
  /** An agent's own ids may repeat in a later run or session. */
  id: string;
  /** All that the agent has reported of the call so far. */
  report: ToolCallUpdate;
  isChatTool: boolean;
  isAnnounced?: boolean;
  wasAsked?: boolean;
  hasEnded?: boolean;
}

export interface Calls {
  /** Whether a report is the first of its call. */
  isNew(report: ToolCallUpdate): boolean;
  update(report: ToolCallUpdate): void;
  permit(request: RequestPermissionRequest): Promise<RequestPermissionResponse>;
  /** Whether a call has not ended yet, which explains the agent's silence. */
  isBusy(): boolean;
}

/** A field that a report leaves out keeps its value. */
function merge(known: ToolCallUpdate, report: ToolCallUpdate): ToolCallUpdate {
  const given = Object.entries(report).filter(([, value]) => value !== null && value !== undefined);
  const fields = { ...fieldsOf(known), ...fieldsOf(report) };
  const hasFields = Object.keys(fields).length > 0;
  return { ...known, ...Object.fromEntries(given), ...(hasFields && { rawInput: fields }) };
}

/** An option that lasts is never chosen, because `/revoke` could not take it back. */
function answer({ options }: RequestPermissionRequest, allow: boolean): RequestPermissionResponse {
  const option = options.find(({ kind }) => kind === (allow ? "allow_once" : "reject_once"));
  return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
}

export function createCalls({ request, emit }: RunJob, work: string): Calls {
  const calls = new Map<string, Call>();
  const grantedRules = new Set(request.rules);

  function note(report: ToolCallUpdate): Call {
    const known = calls.get(report.toolCallId);
    if (known) return Object.assign(known, { report: merge(known.report, report) });
    const call = { id: randomUUID(), report, isChatTool: isChatTool(report, request.tools) };
    calls.set(report.toolCallId, call);
    if (request.activity && !call.isChatTool)
      emit({
        type: "activity",
        tool: toolOf(report),
        input: report.rawInput,
        step: stepOf(report),
      });
    return call;
  }

  /** Gives the call's `call` event once, and resolves to whether the call may go on. */
  function announce(call: Call, unheld: boolean): Promise<boolean> {
    if (call.isAnnounced || !request.calls) return Promise.resolve(true);
    call.isAnnounced = true;
    const { rule: _, ...description } = describeCall(call.report, work);
    return new Promise((resolve) => {
      const respond = (refusal?: string): void => resolve(refusal === undefined);
      emit({ type: "call", id: call.id, ...description, unheld, respond });
    });
  }

  function end(call: Call, outcome: CallOutcome): void {
    if (call.hasEnded) return;
    call.hasEnded = true;
    const result = textOf(call.report);
    if (call.isAnnounced) emit({ type: "call-ended", id: call.id, outcome, result, respond() {} });
  }

  async function isAllowed(call: Call): Promise<boolean> {
    const { tool, input, view, readOnly, rule } = describeCall(call.report, work);
    if (!(await announce(call, false)) || (request.mode === "plan" && !readOnly)) return false;
    // A yes to one request, such as for a folder, must not answer the same call's next request.
    const id = call.wasAsked || !call.isAnnounced ? undefined : call.id;
    call.wasAsked = true;
    const rules = rule === undefined ? undefined : [rule];
    const granted = rule !== undefined && grantedRules.has(rule);
    return new Promise((resolve) => {
      const respond = (allow: boolean, how?: { always?: boolean }): void => {
        if (allow && how?.always && rule !== undefined) grantedRules.add(rule);
        resolve(allow);
      };
      emit({ type: "permission", call: id, tool, input, view, rules, granted, respond });
    });
  }

  return {
    isNew: ({ toolCallId }) => !calls.has(toolCallId),

    update(report): void {
      const call = note(report);
      const status = report.status ?? "pending";
      if (status === "pending") return;
      if (!call.isChatTool) void announce(call, true);
      if (status === "completed") end(call, "done");
      if (status === "failed") end(call, "failed");
    },

    async permit(asked): Promise<RequestPermissionResponse> {
      const call = note(asked.toolCall);
      const allow = call.isChatTool || (await isAllowed(call));
      // Not every agent reports the end of a call that was denied.
      if (!allow) end(call, "denied");
      return answer(asked, allow);
    },

    isBusy: () => [...calls.values()].some(({ hasEnded }) => !hasEnded),
  };
}
