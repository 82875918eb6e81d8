import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { describeError } from "@turnkeeper/core/internal";

export interface HttpServer {
  url: string;
  close(): void;
}

const REQUEST_TIMEOUT_MS = 30_000;

/** `section` is the key of the config that holds the host and the port. */
export async function serve(
  section: string,
  { host, port }: { host: string; port: number },
  listener: RequestListener,
): Promise<HttpServer> {
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, listener);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new Error(
      `Cannot listen on ${host}:${port}: ${describeError(error)}. Change ${section}.port or ${section}.host.`,
    );
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}
