import * as z from "zod";
import { type EntriesOf, entry } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const entries = [
  entry(
    "hook-ran",
    {
      session: z.number(),
      hook: z.string(),
      failed: z.object({ reason: z.string(), retryAt: z.number() }).optional(),
    },
    // A hook's error can repeat anything that the session had.
    (run, { notices, messages }) =>
      run.failed && (notices || messages?.size)
        ? { ...run, failed: { ...run.failed, reason: "" } }
        : run,
  ),
];
export type HookEntry = EntriesOf<typeof entries>;

export const log: Logs<HookEntry> = {
  "hook-ran"({ hook, failed }) {
    const what = failed ? `failed and will be retried: ${failed.reason}` : "ran";
    return line(failed ? "error" : "debug", `hook ${hook} ${what}`, { hook, failed: !!failed });
  },
};
