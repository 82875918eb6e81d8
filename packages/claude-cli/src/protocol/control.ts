import type { Tool, ToolResult } from "@turnkeeper/core/adapter";
import { CHAT_SERVER, toolName } from "../options.js";
import type { EventOf } from "./messages.js";

/** A question from the CLI that only the run's caller can answer. */
export type Call = ToolCall | PermissionCall;

interface AnyCall {
  requestId: string;
  /** The id of the model's `tool_use` block that the call is for. */
  blockId: string | undefined;
}

interface ToolCall extends AnyCall {
  type: "tool";
  name: string;
  input: unknown;
  respond(result: ToolResult): void;
}

export interface PermissionCall extends AnyCall {
  type: "permission";
  request: EventOf<"control_request">["request"];
  allow(changes?: { updatedInput?: object; updatedPermissions?: object[] }): void;
  deny(message: string): void;
}

export const NOT_PERMITTED = "Permission for this call was not given.";

/** A subagent in the background asks whenever it likes, so its question belongs to no turn. */
export const isFromSubagent = (call: Call): boolean =>
  call.type === "permission" && call.request.agent_id !== undefined;

export function decline(call: Call, reason: string = "The turn was stopped."): void {
  if (call.type === "permission") call.deny(NOT_PERMITTED);
  else call.respond({ text: reason, isError: true });
}

/** Answers a request that needs no decision, such as the MCP handshake. Returns any other as a call. */
export function serveControl(
  { request_id, request }: EventOf<"control_request">,
  tools: readonly Tool[],
  send: (message: object) => void,
): Call | undefined {
  const answer = (response: object): void =>
    send({ type: "control_response", response: { subtype: "success", request_id, response } });

  if (request.subtype === "can_use_tool") {
    const call: PermissionCall = {
      type: "permission",
      requestId: request_id,
      blockId: request.tool_use_id,
      request,
      allow: (changes) => answer({ behavior: "allow", updatedInput: request.input, ...changes }),
      deny: (message) => answer({ behavior: "deny", message }),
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
    const respond = ({ text, isError, endsRun }: ToolResult): void => {
      const _meta = endsRun ? { "claude/endTurn": true } : undefined;
      reply({ result: { content: [{ type: "text", text }], isError, _meta } });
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
