import type { Channel } from "@turnkeeper/core/adapter";
import { ignoredAnswer } from "../api/payloads.js";
import type { Outbound } from "./context.js";

/** Slack would show a status for two minutes, also after a turn that ended in silence. */
const SHOWN_MS = 6000;

/** Shows a status under a thread. Slack gives a bot nothing of the kind outside threads. */
export function createTyping({ api, directory }: Outbound): Channel["typing"] {
  const timers = new Map<string, NodeJS.Timeout>();
  return async (place, signal) => {
    if (place.thread === undefined) return;
    const { channel, thread } = await directory.locate(place, signal);
    const key = `${channel}:${thread}`;
    function show(status: string, signal?: AbortSignal): Promise<unknown> {
      const args = { channel_id: channel, thread_ts: thread, status };
      return api.call("assistant.threads.setStatus", args, ignoredAnswer, signal);
    }
    function clear(): void {
      timers.delete(key);
      show("").catch(() => {});
    }
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(clear, SHOWN_MS).unref());
    await show("is thinking…", signal);
  };
}
