import { once } from "node:events";
import { createServer, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";

/**
 * A forward proxy that takes every host for this machine. So a stand-in that is given a name such
 * as `telegram.invalid` can be reached only through it.
 */
export async function startProxy(): Promise<{ url: string; hosts: string[] }> {
  const hosts: string[] = [];
  const server = createServer((incoming, response) => {
    const { host, port, pathname, search } = new URL(incoming.url ?? "");
    hosts.push(host);
    const { method, headers } = incoming;
    const target = { host: "127.0.0.1", port, path: pathname + search, method, headers };
    const outgoing = request(target, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {}),
    );
    pipeline(incoming, outgoing, (error) => error && response.destroy());
  });
  server.on("connect", ({ url = "" }, client) => {
    hosts.push(url);
    const upstream = connect(Number(url.split(":").at(-1)), "127.0.0.1", () =>
      client.write("HTTP/1.1 200 OK\r\n\r\n"),
    );
    pipeline(client, upstream, client, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, hosts };
}
