// The SDK's own stream answers a line that is not JSON-RPC and then waits on, so an agent that
// writes only garbage would keep a chat waiting. This stream tells its owner of such an agent.

import type { Readable, Writable } from "node:stream";
import { type AnyMessage, DEFAULT_MAX_MESSAGE_BYTES, type Stream } from "@agentclientprotocol/sdk";
import { lineSplitter } from "@turnkeeper/runner-kit";

/** A stray line is forgiven if a message follows this soon. A wrapper may print one while the agent loads. */
const PATIENCE_MS = { starting: 10_000, running: 3000 };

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
  let patience = PATIENCE_MS.starting;
  /** How much has come since the last message that is not, or not yet, a message. */
  let unread = 0;
  let timer: NodeJS.Timeout | undefined;

  function* messagesIn(chunk: string): Generator<AnyMessage> {
    for (const line of split(chunk)) {
      const message = parseMessage(line);
      if (!message) {
        unread += line.trim().length;
        continue;
      }
      clearTimeout(timer);
      [timer, unread, patience] = [undefined, 0, PATIENCE_MS.running];
      yield message;
    }
    unread += chunk.slice(chunk.lastIndexOf("\n") + 1).trim().length;
    if (unread > DEFAULT_MAX_MESSAGE_BYTES) onGarbage();
    else if (unread > 0) timer ??= setTimeout(onGarbage, patience).unref();
  }

  const readable = new ReadableStream<AnyMessage>({
    start(controller): void {
      output.setEncoding("utf8").on("data", (chunk: string) => {
        for (const message of messagesIn(chunk)) controller.enqueue(message);
      });
      output.once("close", () => controller.close());
    },
    cancel(): void {
      output.removeAllListeners("data").removeAllListeners("close");
    },
  });
  const writable = new WritableStream<AnyMessage>({
    write: (message) => void input.write(`${JSON.stringify(message)}\n`),
  });
  return { readable, writable };
}
