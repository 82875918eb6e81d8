// Work that no message sets off. It only records entries, and each conversation's worker does the rest.

import { describeError, sweepInterval } from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import type { BotScope } from "../scope.js";
import { nextTick } from "../store/calls.js";
import { pruneSessions } from "./pruning.js";
import { sweep } from "./retention.js";
import { checkClock, startSchedules } from "./standing-schedules.js";

const RETRY_MS = 60_000;
const PRUNE_MS = 24 * 60 * 60_000;
const CLOCK_CHECK_MS = 10 * 60_000;

/** Runs until `stop` aborts. Start it again after a change of settings. */
export async function keepUp(scope: BotScope, stop: AbortSignal): Promise<void> {
  /** Does a job until it succeeds, and with `everyMs` again and again. */
  async function run(job: typeof sweep, everyMs?: number): Promise<void> {
    while (!stop.aborted) {
      try {
        await job(scope, stop);
        if (everyMs === undefined) return;
        await pause(everyMs, stop);
      } catch (error) {
        const message = `upkeep failed, and will be tried again: ${describeError(error)}`;
        if (!stop.aborted) scope.report({ level: "error", event: "upkeep-failed", message });
        await pause(RETRY_MS, stop);
      }
    }
  }

  await nextTick();
  await Promise.all([
    run(startSchedules),
    run(pruneSessions, PRUNE_MS),
    run(checkClock, CLOCK_CHECK_MS),
    run(sweep, scope.policy.retentionDays === undefined ? undefined : sweepInterval(scope.policy)),
  ]);
}
