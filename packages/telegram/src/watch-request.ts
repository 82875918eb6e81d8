import { randomUUID } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import type { ClientRequest } from "node:http";

// No `fetch` says whether a failed request left this machine. The two HTTP stacks beneath them,
// `node:http` and undici, tell it on their diagnostics channels, where a header marks our requests.

export interface RequestWatch {
  /** To be sent with the request. */
  headers: Record<string, string>;
  /** Whether it may have reached the server. `undefined` while no HTTP stack has told of it. */
  left: boolean | undefined;
  end(): void;
}

const HEADER = "x-request-id";
const watched = new Map<unknown, { watch: RequestWatch; onCut(error: Error): void }>();
let isSubscribed = false;

/** `onCut` hears of an answer that breaks off, on which node-fetch would wait for ever. */
export function watchRequest(onCut: (error: Error) => void): RequestWatch {
  if (!isSubscribed) {
    isSubscribed = true;
    subscribe("http.client.request.start", onNodeRequest);
    subscribe("undici:request:create", (event) => onUndiciRequest(event, false));
    subscribe("undici:client:sendHeaders", (event) => onUndiciRequest(event, true));
    // Over HTTP/2, only this one is published.
    subscribe("undici:request:bodySent", (event) => onUndiciRequest(event, true));
  }
  const id = randomUUID();
  const watch = { headers: { [HEADER]: id }, left: undefined, end: () => void watched.delete(id) };
  watched.set(id, { watch, onCut });
  return watch;
}

/** The request has its socket, and leaves as soon as that is open. */
function onNodeRequest(event: unknown): void {
  const { request } = event as { request: ClientRequest };
  const entry = watched.get(String(request.getHeader(HEADER)));
  if (!entry) return;
  const { socket } = request;
  const leave = (): void => {
    entry.watch.left = true;
  };
  entry.watch.left ??= false;
  if (socket?.connecting) socket.once("encrypted" in socket ? "secureConnect" : "connect", leave);
  else leave();
  request.once("response", (response) => response.once("error", entry.onCut));
}

function onUndiciRequest(event: unknown, left: boolean): void {
  const { headers } = (event as { request: { headers: unknown } }).request;
  if (!Array.isArray(headers)) return;
  const watch = watched.get(headers[headers.indexOf(HEADER) + 1])?.watch;
  if (watch) watch.left ||= left;
}
