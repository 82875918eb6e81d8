import { PassThrough } from "node:stream";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openWire } from "./wire.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;

test.each(["Thinking...\n", "Thinking..."])(
  "an agent that prints %j and then thinks for minutes keeps its turn",
  async (stray) => {
    const [stdin, stdout, onGarbage] = [new PassThrough(), new PassThrough(), vi.fn()];
    stdin.on("data", (request) =>
      stdout.write(line({ id: JSON.parse(request).id, error: { code: -32601 } })),
    );
    const messages = openWire(stdin, stdout, onGarbage).readable.getReader();
    stdout.write(line({ id: 1, result: {} }) + stray);
    await vi.advanceTimersByTimeAsync(120_000);
    expect(onGarbage).not.toHaveBeenCalled();
    stdout.write(line({ id: 2, result: {} }));
    expect([await messages.read(), await messages.read()].map(({ value }) => value.id)).toEqual([
      1, 2,
    ]);
  },
);
