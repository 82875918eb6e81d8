import type { CallOutcome, InputBlock, Tool, ToolResult } from "@turnkeeper/core/adapter";
import { mcpContent } from "@turnkeeper/runner-kit";
import { CHAT_SERVER, toolName } from "../options.js";
import type { EventOf } from "./messages.js";

/** A question from the CLI that only the run's caller can answer. */
export type Call = ToolCall | PermissionCall | StartCall | EndCall | StepCall;
export type ControlRequest = EventOf<"control_request">;
export type Send = (message: object) => void;

interface AnyCall {
  requestId: string;
  /** The id of the model's `tool_use` block that the call is for. */
  blockId: string | undefined;
  /** The id of the subagent that asks. One in the background asks whenever it likes, outside any turn. */
  subagent?: string | undefined;
}

interface ToolCall extends AnyCall {
  type: "tool";
  name: string;
  input: unknown;
  respond(result: ToolResult): void;
}

export interface PermissionCall extends AnyCall {
  type: "permission";
  request: ControlRequest["request"];
  /** The tool call that asks, if its start was reported. */
  started: Started | undefined;
  allow(changes?: { updatedInput?: object; updatedPermissions?: object[] }): void;
  deny(message: string): void;
}

/** What the caller is told of a tool call's start. */
export interface Started {
  id: string;
  tool: string;
  input: unknown;
  readOnly: boolean;
  subagent?: string | undefined;
}

/** One of the CLI's own tools waits to run. */
export interface StartCall extends AnyCall, Started {
  type: "start";
  /** Only a call that was `reported` to the caller gets an end. A second answer is ignored. */
  respond(refusal: string | undefined, how: { reported: boolean }): void;
}

export interface EndCall extends AnyCall {
  type: "end";
  id: string;
  outcome: CallOutcome;
  result: string;
  respond(): void;
}

interface StepCall extends AnyCall {
  type: "step";
  respond(input?: readonly InputBlock[]): void;
}

export const NOT_PERMITTED = "Permission for this call was not given.";

/** Answers a call without the caller. Nothing that waits to run does so. */
export function decline(call: Call, reason: string = "The turn was stopped."): void {
  if (call.type === "permission") call.deny(NOT_PERMITTED);
  else if (call.type === "tool") call.respond({ text: reason, isError: true });
  else if (call.type === "start") call.respond(reason, { reported: false });
  else call.respond();
}

/** Lets a call go on if nobody needs to know of it, and says whether it did. */
export function waveThrough(call: Call): boolean {
  if (call.type === "step") call.respond();
  else if (call.type === "start" && call.readOnly) call.respond(undefined, { reported: false });
  else return false;
  return true;
}

export const answerTo = (request_id: string, response: object): object => ({
  type: "control_response",
  response: { subtype: "success", request_id, response },
});

/** What the process's hooks must hear of the other calls. */
export interface CallWatcher {
  /** The start of this tool call, if that has been reported and the end has not. */
  startOf(id: string | undefined): Started | undefined;
  /** Reports the end of a denied call, for which the CLI fires no hook. */
  noteDenied(id: string | undefined, reason: string): void;
  /** Notes that a tool's result ends the turn, so that no model call follows its batch. */
  noteLastBatch(): void;
}

/** Answers a request that needs no decision, such as the MCP handshake. Returns any other as a call. */
export function serveControl(
  { request_id, request }: ControlRequest,
  tools: readonly Tool[],
  send: Send,
  watcher: CallWatcher,
): Call | undefined {
  const answer = (response: object): void => send(answerTo(request_id, response));

  if (request.subtype === "can_use_tool") {
    const { tool_use_id: blockId, agent_id: subagent } = request;
    const call: PermissionCall = {
      type: "permission",
      requestId: request_id,
      blockId,
      subagent,
      request,
      started: watcher.startOf(blockId),
      allow: (changes) => answer({ behavior: "allow", updatedInput: request.input, ...changes }),
      deny(message): void {
        answer({ behavior: "deny", message });
        watcher.noteDenied(blockId, message);
      },
    };
    // While the model plans, the CLI asks even about the request's own tools.
    if (!tools.some((tool) => toolName(tool) === request.tool_name)) return call;
    call.allow();
    return undefined;
  }
  if (request.subtype !== "mcp_message" || !request.message) {
    const error = `Unsupported request: ${request.subtype}`;
    send({ type: "control_response", response: { subtype: "error", request_id, error } });
    return undefined;
  }

  // The CLI waits for an answer even to a notification, which has no id.
  const { id = 0, method, params } = request.message;
  const reply = (body: object): void => answer({ mcp_response: { jsonrpc: "2.0", id, ...body } });
  if (method === "tools/call") {
    const respond = (result: ToolResult): void => {
      const { isError, endsRun } = result;
      if (endsRun) watcher.noteLastBatch();
      const _meta = endsRun ? { "claude/endTurn": true } : undefined;
      reply({ result: { content: mcpContent(result), isError, _meta } });
    };
    const { name = "", arguments: input, _meta } = params ?? {};
    return {
      type: "tool",
      name,
      input: input ?? {},
      respond,
      requestId: request_id,
      blockId: _meta?.["claudecode/toolUseId"],
    };
  }
  if (method === "initialize") {
    const serverInfo = { name: CHAT_SERVER, version: "1" };
    const protocolVersion = params?.protocolVersion;
    reply({ result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") reply({ result: { tools } });
  else if (method === "ping" || method?.startsWith("notifications/")) reply({ result: {} });
  else reply({ error: { code: -32601, message: "Method not found" } });
  return undefined;
}
