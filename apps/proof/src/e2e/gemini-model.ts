import type { ModelReply } from "@turnkeeper/testkit";
import {
  type Loopback,
  sendJson,
  serveLoopback,
} from "../../../../packages/testkit/src/loopback.js";

function partsOf(reply: ModelReply): object[] {
  if (typeof reply === "string") return [{ text: reply }];
  if (!Array.isArray(reply)) throw new Error("This stand-in plays no faults.");
  return reply.map(({ text, tool, input }) =>
    tool ? { functionCall: { name: tool, args: input } } : { text },
  );
}

/** Gemini's `streamGenerateContent` on loopback. `script` gets each request's body. */
export const startGeminiModel = (
  apiKey: string,
  script: (body: string) => Promise<ModelReply>,
): Promise<Loopback> =>
  serveLoopback(async ({ url, headers }, body, response) => {
    const refuse = (code: number, message: string): void =>
      sendJson(response, code, { error: { code, message } });
    if (!url?.endsWith(":streamGenerateContent?alt=sse")) return refuse(404, "Not found.");
    if (headers["x-goog-api-key"] !== apiKey) return refuse(400, "API key not valid.");
    const content = { role: "model", parts: partsOf(await script(body)) };
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 5, totalTokenCount: 105 };
    const chunk = { candidates: [{ content, finishReason: "STOP" }], usageMetadata };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\n`);
  });
