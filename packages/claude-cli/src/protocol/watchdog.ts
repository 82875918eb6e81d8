import { CHAT_SERVER } from "../options.js";
import type { CliEvent } from "./messages.js";

export interface Watchdog {
  /** Call this on any sign of life, from the process or from the caller. */
  feed(event?: CliEvent): void;
  /** Call this when a tool is allowed to run, since its call may have come before the watchdog started. */
  expectResult(blockId: string): void;
  /** When the oldest of the CLI's own calls that have no result began, by `performance.now()`. */
  oldestCall(): number | undefined;
  cancel(): void;
}

/** The CLI gives a shell command ten minutes at most, but waits for an MCP server for hours. */
const TOOL_SILENCE_MS = 30 * 60_000;
/** The CLI does not stream the summary that it compacts to, so a long silence is normal. */
const COMPACTION_PATIENCE = 3;

/** Calls `onStall` once the process has been silent for `ms` with no reason to be. */
export function startWatchdog(
  ms: number,
  waitsOnCaller: () => boolean,
  onStall: () => void,
): Watchdog {
  /** When each call that has no result began. */
  const runningTools = new Map<string | undefined, number>();
  const noteCall = (id: string | undefined): void => {
    if (!runningTools.has(id)) runningTools.set(id, performance.now());
  };
  let silentMs = 0;
  let retryDelayMs = 0;
  let compacting = false;
  let summaryLength: number | undefined;
  const timer = setInterval(() => {
    if (waitsOnCaller()) return;
    silentMs += ms;
    const excusedMs = runningTools.size > 0 ? TOOL_SILENCE_MS : retryDelayMs;
    if (silentMs >= ms * (compacting ? COMPACTION_PATIENCE : 1) + excusedMs) onStall();
  }, ms);

  return {
    feed(event?: CliEvent): void {
      if (event?.type === "system" && event.subtype === "status") {
        const repeated = compacting && event.compact_output_chars === summaryLength;
        compacting = event.status === "compacting";
        summaryLength = event.compact_output_chars;
        // This status is repeated twice a minute, even if the API has gone silent.
        if (compacting && repeated) return;
      }
      silentMs = 0;
      retryDelayMs = event?.type === "system" ? (event.retry_delay_ms ?? 0) : 0;
      timer.refresh();
      if (event?.type !== "assistant" && event?.type !== "user") return;
      for (const { type, id, name, tool_use_id } of event.message.content) {
        if (type === "tool_result") runningTools.delete(tool_use_id);
        else if (type === "tool_use" && !name?.startsWith(`mcp__${CHAT_SERVER}__`)) noteCall(id);
      }
    },
    expectResult: noteCall,
    oldestCall: (): number | undefined => [...runningTools.values()][0],
    cancel: (): void => clearInterval(timer),
  };
}
