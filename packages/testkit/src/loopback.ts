import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Loopback {
  server: Server;
  /** The server's address, with no trailing slash. */
  url: string;
  close(): Promise<void>;
}

export type Handler = (
  request: IncomingMessage,
  body: string,
  response: ServerResponse,
  /** The body as raw bytes, which an upload needs. */
  bytes: Buffer,
) => void | Promise<void>;

/** An HTTP server on a free loopback port. A handler that throws answers 500 with the reason. */
export async function serveLoopback(handler: Handler): Promise<Loopback> {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    try {
      const bytes = await buffer(request);
      await handler(request, bytes.toString(), response, bytes);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else sendJson(response, 500, { standInError: String(error) });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The server's address. A test of a proxy gives a `host` name, which only its proxy resolves. */
export const urlWithHost = ({ url }: Loopback, host: string | undefined): string =>
  host ? `http://${host}:${new URL(url).port}` : url;

/** A loopback port that was free a moment ago, for a program that must be told its port. */
export async function freePort(): Promise<number> {
  const { url, close } = await serveLoopback(() => undefined);
  await close();
  return Number(new URL(url).port);
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}
