import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { Readable } from "node:stream";
import type { ApiClientOptions } from "grammy";

export interface Exchange {
  url: URL;
  /** Posted if given. Without it, the request is a GET. */
  json?: string | undefined;
  signal: AbortSignal;
  /** Whether Telegram may have got the request. The transport keeps it up to date. */
  left: boolean;
}

export interface Reply {
  status: number;
  body: Readable;
}

export type Transport = (exchange: Exchange) => Promise<Reply>;

/** Well below the time after which servers and routers forget an idle connection. */
const IDLE_MS = 10_000;
const HEADERS = { "content-type": "application/json" };
const NEVER_OPENED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

/**
 * grammY's client cannot say whether a failed request left, and its plugins may send it again. So
 * the channel makes its own requests, through the bot's `fetch` or proxy agent where it has one.
 */
export function createTransport({ fetch, baseFetchConfig }: ApiClientOptions): Transport {
  if (fetch) return viaFetch(fetch, baseFetchConfig);
  const pool = { keepAlive: true, timeout: IDLE_MS };
  const agents = { plain: new http.Agent(pool), secure: new https.Agent(pool) };
  const theirs: http.Agent | ((url: URL) => http.Agent) | undefined = baseFetchConfig?.agent;
  return (exchange: Exchange): Promise<Reply> => {
    const ours = exchange.url.protocol === "https:" ? agents.secure : agents.plain;
    return viaAgent(
      exchange,
      typeof theirs === "function" ? theirs(exchange.url) : (theirs ?? ours),
    );
  };
}

function viaAgent(exchange: Exchange, agent: http.Agent): Promise<Reply> {
  const { url, json, signal } = exchange;
  return new Promise((resolve, reject) => {
    const request = (url.protocol === "https:" ? https : http).request(url, {
      agent,
      ...(json !== undefined && { method: "POST", headers: HEADERS }),
    });
    signal.addEventListener("abort", () => request.destroy(signal.reason));
    request.once("socket", (socket: Socket) => {
      const write = (): void => {
        if (request.destroyed || !socket.writable) return;
        exchange.left = true;
        request.end(json);
      };
      if (socket.connecting)
        socket.once("encrypted" in socket ? "secureConnect" : "connect", write);
      // Two immediates have a poll for I/O between them, which shows if the other end has closed.
      else setImmediate(() => setImmediate(write));
    });
    request.once("response", (body: IncomingMessage) => {
      resolve({ status: body.statusCode ?? 0, body });
    });
    request.on("error", (error: Error) => {
      const wasStale = request.reusedSocket && !exchange.left && !signal.aborted;
      if (wasStale) resolve(viaAgent(exchange, agent));
      else reject(error);
    });
  });
}

function viaFetch(fetch: typeof globalThis.fetch, config: object | undefined): Transport {
  return async (exchange: Exchange): Promise<Reply> => {
    const { url, json: body, signal } = exchange;
    exchange.left = true;
    try {
      const post = body !== undefined && { method: "POST", headers: HEADERS, body };
      const response = await fetch(url.href, { ...config, ...post, signal });
      return { status: response.status, body: Readable.from(response.body ?? []) };
    } catch (error) {
      const causes = [error, error instanceof Error && error.cause];
      exchange.left = !causes.some((cause) => NEVER_OPENED.test(String(Object(cause).code)));
      throw error;
    }
  };
}

/** Resolves to `undefined`, and reads no further, once there is more than `maxBytes`. */
export function readAtMost(body: Readable, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Events, because an async iterator delays each message by a measurable part of its turn.
  return new Promise((resolve, reject) => {
    body.on("data", (chunk: Uint8Array) => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      body.pause();
      resolve(undefined);
    });
    body.on("end", () => resolve(Buffer.concat(chunks)));
    body.on("error", reject);
  });
}
