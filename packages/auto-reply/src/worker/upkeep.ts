// Work that no message sets off. It only records, and each conversation's holder does the rest.

import { describeError } from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import type { BotScope } from "../scope.js";
import { nextTick } from "../store/calls.js";
import { sweep, sweepEvery } from "./retention.js";
import { startSchedules } from "./standing-schedules.js";

const RETRY = 60_000;

/** Runs until `stop` aborts. Start it again after a change of settings. */
export async function keepUp(scope: BotScope, stop: AbortSignal): Promise<void> {
  await nextTick();
  while (!stop.aborted) {
    try {
      await startSchedules(scope, stop);
      await sweep(scope, stop);
      if (scope.policy.retentionDays === undefined) return;
      await pause(sweepEvery(scope), stop);
    } catch (error) {
      const message = `upkeep failed, and will be tried again: ${describeError(error)}`;
      if (!stop.aborted) scope.report({ level: "error", event: "upkeep-failed", message });
      await pause(RETRY, stop);
    }
  }
}
