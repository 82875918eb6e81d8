// The SDK's own stream answers a line that is not JSON-RPC and then waits on, so an agent that
// writes only garbage would keep a chat waiting. This stream tells its owner of such an agent.

import type { Readable, Writable } from "node:stream";
import { type AnyMessage, DEFAULT_MAX_MESSAGE_BYTES, type Stream } from "@agentclientprotocol/sdk";
import { lineSplitter } from "@turnkeeper/runner-kit";

/**
 * An agent that is silent after a stray line may only be thinking, so it is sent this request. A
 * working agent answers at once that it has no such method.
 */
const PING = {
  jsonrpc: "2.0",
  id: "turnkeeper-ping",
  method: "_turnkeeper/ping",
  params: {},
} as const;
const PING_INTERVAL_MS = 3000;
const MAX_UNANSWERED_PINGS = 4;

function parseMessage(line: string): AnyMessage | undefined {
  try {
    const message: unknown = JSON.parse(line);
    const { jsonrpc, id, method } = Object(message);
    const isMessage = jsonrpc === "2.0" && (id ?? method) !== undefined;
    return isMessage ? (message as AnyMessage) : undefined;
  } catch {
    return undefined;
  }
}

export function openWire(input: Writable, output: Readable, onGarbage: () => void): Stream {
  const split = lineSplitter();
  const send = (message: AnyMessage): void => void input.write(`${JSON.stringify(message)}\n`);
  /** How much has come since the last message that is not, or not yet, a message. */
  let unread = 0;
  let timer: NodeJS.Timeout | undefined;

  function startPinging(): NodeJS.Timeout {
    let pings = 0;
    return setInterval(() => {
      if (pings++ < MAX_UNANSWERED_PINGS) send(PING);
      else onGarbage();
    }, PING_INTERVAL_MS).unref();
  }

  function* messagesIn(chunk: string): Generator<AnyMessage> {
    for (const line of split(chunk)) {
      const message = parseMessage(line);
      if (!message) {
        unread += line.trim().length;
        continue;
      }
      clearInterval(timer);
      [timer, unread] = [undefined, 0];
      if (!("id" in message && message.id === PING.id)) yield message;
    }
    unread += chunk.slice(chunk.lastIndexOf("\n") + 1).trim().length;
    if (unread > DEFAULT_MAX_MESSAGE_BYTES) onGarbage();
    else if (unread > 0) timer ??= startPinging();
  }

  const readable = new ReadableStream<AnyMessage>({
    start(controller): void {
      output.setEncoding("utf8").on("data", (chunk: string) => {
        for (const message of messagesIn(chunk)) controller.enqueue(message);
      });
      output.once("close", () => {
        clearInterval(timer);
        controller.close();
      });
    },
    cancel(): void {
      clearInterval(timer);
      output.removeAllListeners("data").removeAllListeners("close");
    },
  });
  return { readable, writable: new WritableStream<AnyMessage>({ write: send }) };
}
