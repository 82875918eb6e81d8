import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startWatchdog } from "./watchdog.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The seconds until a watchdog of two minutes fires, given an event at each half minute. */
function secondsToStall(eventAt) {
  const start = Date.now();
  let stalled: number | undefined;
  const watchdog = startWatchdog(
    120_000,
    () => false,
    () => {
      stalled ??= (Date.now() - start) / 1000;
    },
  );
  for (let second = 0; second < 3600; second += 30) {
    const event = eventAt(second);
    if (event) watchdog.feed(event);
    vi.advanceTimersByTime(30_000);
  }
  watchdog.cancel();
  return stalled;
}

const compacting = { type: "system", subtype: "status", status: "compacting" };
const call = (name) => ({
  type: "assistant",
  message: { content: [{ type: "tool_use", id: "1", name }] },
});
const result = { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "1" }] } };

test("a compaction's heartbeat is no progress, but a growing summary is", () => {
  expect(secondsToStall(() => compacting)).toBe(360);
  expect(secondsToStall((at) => ({ ...compacting, compact_output_chars: at }))).toBeUndefined();
  expect(secondsToStall((at) => ({ 0: compacting, 30: { ...compacting, status: null } })[at])).toBe(
    150,
  );
});

test("only an operator's tool that is still running excuses silence, and not for ever", () => {
  expect(secondsToStall((at) => ({ 0: call("Bash") })[at])).toBe(120 + 1800);
  expect(secondsToStall((at) => ({ 0: call("Bash"), 600: result })[at])).toBe(720);
  expect(secondsToStall((at) => ({ 0: call("mcp__chat__message") })[at])).toBe(120);
});
