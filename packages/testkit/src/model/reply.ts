import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { sendJson } from "../loopback.js";
import type { ModelBlock, ModelReply } from "./script.js";

interface Asked {
  model: string;
  stream: boolean;
  usage: { input_tokens: number; output_tokens: number };
}

const SIGNATURE = "c3RhbmQtaW4=";

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll("-", "")}`;

export async function sendReply(
  response: ServerResponse,
  asked: Asked,
  reply: ModelReply,
): Promise<void> {
  if (typeof reply === "string") return sendReply(response, asked, [{ text: reply }]);
  if ("status" in reply) {
    const error = { type: reply.type, message: reply.message };
    return sendJson(response, reply.status, { type: "error", error }, reply.headers);
  }
  const blocks = "fault" in reply ? [] : reply;
  const fault = "fault" in reply ? reply.fault : undefined;
  if (fault === "drop") return void response.destroy();
  const calls = blocks.some((block) => "send" in block || "tool" in block);
  const stopReason = fault === "refuse" ? "refusal" : calls ? "tool_use" : "end_turn";
  const message = {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model: asked.model,
    stop_sequence: null,
    usage: asked.usage,
  };
  if (!asked.stream) {
    if (fault === "stall") return;
    const content = await Promise.all(blocks.map(wholeBlock));
    return sendJson(response, 200, { ...message, content, stop_reason: stopReason });
  }

  const emit = (type: string, data: object = {}): void => {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  };
  response.writeHead(200, { "content-type": "text/event-stream", "request-id": newId("req") });
  emit("message_start", { message: { ...message, content: [], stop_reason: null } });
  if (fault === "stall") return;
  for (const [index, block] of blocks.entries()) {
    const delta = (value: object): void => emit("content_block_delta", { index, delta: value });
    if ("text" in block || "thinking" in block) {
      const [kind, source] =
        "text" in block ? (["text", block.text] as const) : (["thinking", block.thinking] as const);
      emit("content_block_start", { index, content_block: { type: kind, [kind]: "" } });
      if (typeof source === "string") delta({ type: `${kind}_delta`, [kind]: source });
      else
        for await (const piece of source) {
          if (response.destroyed) return;
          delta({ type: `${kind}_delta`, [kind]: piece });
        }
      if (kind === "thinking") delta({ type: "signature_delta", signature: SIGNATURE });
    } else {
      const call = toolUse(block);
      emit("content_block_start", { index, content_block: { ...call, input: {} } });
      delta({ type: "input_json_delta", partial_json: JSON.stringify(call.input) });
    }
    emit("content_block_stop", { index });
  }
  emit("message_delta", {
    delta: { stop_reason: stopReason, stop_sequence: null },
    usage: { output_tokens: asked.usage.output_tokens },
  });
  emit("message_stop");
  response.end();
}

function toolUse(block: Extract<ModelBlock, { send: string } | { tool: string }>): {
  type: string;
  id: string;
  name: string;
  input: unknown;
} {
  const call =
    "send" in block
      ? { name: "mcp__chat__message", input: { text: block.send, final: block.final } }
      : { name: block.tool, input: block.input };
  return { type: "tool_use", id: newId("toolu"), ...call };
}

async function wholeBlock(block: ModelBlock): Promise<object> {
  if ("text" in block) return { type: "text", text: await gather(block.text) };
  if ("thinking" in block)
    return { type: "thinking", thinking: await gather(block.thinking), signature: SIGNATURE };
  return toolUse(block);
}

async function gather(source: string | AsyncIterable<string>): Promise<string> {
  if (typeof source === "string") return source;
  let text = "";
  for await (const piece of source) text += piece;
  return text;
}
