import type { RunEvent, Tool, ToolResult } from "@turnkeeper/core/adapter";
import { CHAT_SERVER } from "./options.js";
import type { EventOf } from "./protocol.js";

/** A question from the CLI that only the run's caller can answer. */
export type Call = Extract<RunEvent, { type: "tool" | "permission" }> & {
  /** The id of the model's `tool_use` block that it is for. */
  blockId: string | undefined;
};

export function decline(call: Call, reason: string = "The turn was stopped."): void {
  if (call.type === "permission") call.respond(false);
  else call.respond({ text: reason, isError: true });
}

/** Answers what needs no decision, which includes the MCP handshake, and returns the rest. */
export function serveControl(
  { request_id, request }: EventOf<"control_request">,
  tools: readonly Tool[],
  send: (message: object) => void,
): Call | undefined {
  const answer = (response: object): void =>
    send({ type: "control_response", response: { subtype: "success", request_id, response } });

  if (request.subtype === "can_use_tool") {
    const { input, tool_name: tool = "" } = request;
    const respond = (allow: boolean): void =>
      answer(
        allow
          ? { behavior: "allow", updatedInput: input }
          : { behavior: "deny", message: "Permission for this call was not given." },
      );
    return { type: "permission", tool, input, respond, blockId: request.tool_use_id };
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
