import { randomUUID } from "node:crypto";
import { sendJson, serveLoopback } from "../loopback.js";
import { createWatch } from "../watch.js";
import { createPromptCache, tokensIn } from "./prompt-cache.js";
import { sendReply } from "./reply.js";
import { describeRequest, parseBody } from "./request.js";
import type { ModelReply, ModelRequest, ModelStandIn, ModelUsage, Script } from "./script.js";

const MAX_BODY_LENGTH = 32 * 1024 * 1024;
const CHARACTERS_PER_TOKEN = 4;
const OUTPUT_TOKENS = 10;

interface ModelOptions {
  keepRequests?: boolean;
  /** Meters each answer as the API does with its prompt cache. `now` is the scenario's clock. */
  promptCache?: { now(): number; onUsage?(usage: ModelUsage): void };
}

/** Starts a Messages API that answers from `script`; by default, with "ok". */
export async function startModel(
  script: Script = () => "ok",
  { keepRequests = true, promptCache }: ModelOptions = {},
): Promise<ModelStandIn> {
  const apiKey = `sk-ant-api03-made-up-${randomUUID()}`;
  const credentials = new Set([apiKey]);
  const requests: ModelRequest[] = [];
  const refusals: string[] = [];
  const watch = createWatch();
  let current = script;
  const meter = promptCache && createPromptCache(promptCache.now);

  /** An error or a fault costs nothing, and leaves the cache as it is. */
  function meteredUsage(raw: string, reply: ModelReply): ModelUsage | undefined {
    if (!meter || (typeof reply !== "string" && !Array.isArray(reply))) return undefined;
    const output = typeof reply === "string" ? reply : JSON.stringify(reply);
    const usage = { ...meter(raw), output_tokens: tokensIn(output) };
    promptCache?.onUsage?.(usage);
    return usage;
  }

  const { url, close } = await serveLoopback(async ({ method, url, headers }, raw, response) => {
    const refuse = (status: number, type: string, message: string): void => {
      refusals.push(message);
      sendJson(response, status, { type: "error", error: { type, message } });
      watch.changed();
    };
    const path = url?.split("?")[0];
    const counting = path === "/v1/messages/count_tokens";
    if (method !== "POST" || !(path === "/v1/messages" || counting))
      return refuse(404, "not_found_error", `Not found: ${method} ${path}`);
    const credential = String(
      headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, "") ?? "",
    );
    if (!credentials.has(credential))
      return refuse(401, "authentication_error", "invalid x-api-key");
    if (!headers["anthropic-version"])
      return refuse(400, "invalid_request_error", "anthropic-version: header is required");
    if (raw.length > MAX_BODY_LENGTH)
      return refuse(413, "request_too_large", "Request exceeds the maximum size");
    const inputTokens = Math.ceil(raw.length / CHARACTERS_PER_TOKEN);
    if (counting) return sendJson(response, 200, { input_tokens: inputTokens });
    const body = parseBody(raw);
    if (typeof body === "string") return refuse(400, "invalid_request_error", body);

    const hangUp = new AbortController();
    response.once("close", () => {
      if (!response.writableEnded) hangUp.abort();
    });
    const request = describeRequest(body, { raw, headers, credential, signal: hangUp.signal });
    if (keepRequests) requests.push(request);
    let reply: ReturnType<Script>;
    try {
      reply = current(request);
    } finally {
      watch.changed();
    }
    const answer = await reply;
    const plain = { input_tokens: inputTokens, output_tokens: OUTPUT_TOKENS };
    const usage = meteredUsage(raw, answer) ?? plain;
    await sendReply(response, { model: body.model, stream: body.stream, usage }, answer);
  });

  return {
    url,
    apiKey,
    requests,
    refusals,
    accept(credential: string): void {
      credentials.add(credential);
    },
    script(next: Script): void {
      current = next;
    },
    until: watch.until,
    close,
  };
}
