// discord.js takes a dispatcher for REST, but has no such option for the gateway's WebSocket. So
// discord.js gets the address of a relay on loopback, and the relay opens the real WebSocket through
// the dispatcher.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import {
  type ClientOptions,
  DefaultRestOptions,
  type ResponseLike,
  SimpleShardingStrategy,
} from "discord.js";
import type { Dispatcher } from "undici";
import * as z from "zod";

const gatewaySchema = z.looseObject({ url: z.string() });

async function tunnel(
  dispatcher: Dispatcher,
  target: URL,
  request: IncomingMessage,
  client: Duplex,
): Promise<void> {
  const gone = new AbortController();
  client.on("close", () => gone.abort());
  const upgrade = {
    origin: target.origin.replace(/^ws/, "http"),
    path: target.pathname + target.search,
    protocol: "websocket",
    headers: Object.fromEntries(
      Object.entries(request.headers).filter(([name]) => name.startsWith("sec-websocket-")),
    ),
    signal: gone.signal,
  };
  const { headers, socket } = await dispatcher.upgrade(upgrade);
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
  pipeline(client, socket, client, () => {});
}

/** Returns a function that turns a gateway's address into a relay address, which leads only there. */
function createRelay(dispatcher: Dispatcher): (url: string) => Promise<string> {
  const paths = new Map<string, string>();
  let listening: Promise<unknown> | undefined;
  const server: Server = createServer((_, response) => response.writeHead(404).end()).unref();
  server.on("upgrade", (request: IncomingMessage, client: Duplex) => {
    client.on("error", () => client.destroy());
    const [path, query = ""] = (request.url ?? "").split("?");
    const url = [...paths].find(([, other]) => other === path)?.[0];
    if (url === undefined) return client.destroy();
    return tunnel(dispatcher, new URL(`?${query}`, url), request, client).catch(() =>
      client.end("HTTP/1.1 502 Bad Gateway\r\n\r\n", () => client.destroy()),
    );
  });

  return async (url) => {
    listening ??= once(server.listen(0, "127.0.0.1"), "listening");
    await listening;
    const relay = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
    // discord.js saves a session with its relayed address, so that address comes back here.
    if (url.startsWith(`${relay}/`)) return url;
    const path = paths.get(new URL(url).href) ?? `/${randomUUID()}`;
    paths.set(new URL(url).href, path);
    return relay + path;
  };
}

/** Client options that send every request, download and gateway connection through `dispatcher`. */
export function proxiedOptions(dispatcher: Dispatcher): Pick<ClientOptions, "rest" | "ws"> {
  const relayed = createRelay(dispatcher);
  return {
    rest: {
      agent: dispatcher,
      async makeRequest(url, init): Promise<ResponseLike> {
        const response = await DefaultRestOptions.makeRequest(url, init);
        if (!response.ok || !url.endsWith("/gateway/bot")) return response;
        const gateway = gatewaySchema.parse(await response.json());
        return Response.json({ ...gateway, url: await relayed(gateway.url) }) as ResponseLike;
      },
    },
    ws: {
      // Discord gives each session another address to resume at, which must be relayed too.
      buildStrategy(manager): SimpleShardingStrategy {
        const { retrieveSessionInfo } = manager.options;
        manager.options.retrieveSessionInfo = async (shard) => {
          const session = await retrieveSessionInfo(shard);
          return session && { ...session, resumeURL: await relayed(session.resumeURL) };
        };
        return new SimpleShardingStrategy(manager);
      },
    },
  };
}
