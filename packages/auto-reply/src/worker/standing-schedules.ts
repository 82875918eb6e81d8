import { randomUUID } from "node:crypto";
import { followSettings } from "@turnkeeper/core/internal";
import { type BotScope, conversationAt, policyAt } from "../scope.js";
import { nextTick } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

export const hasStandingSchedule = (scope: BotScope | undefined, conversation: string): boolean =>
  !!scope?.channel.chats?.some(
    ({ id: chat, schedule }) =>
      schedule?.length && conversationAt(scope, { chat }) === conversation,
  );

/** Wakes each chat whose `schedule` is not what its journal has. */
export async function startSchedules(scope: BotScope, stop: AbortSignal): Promise<void> {
  for (const { id: chat, schedule } of scope.channel.chats ?? []) {
    const policy = schedule?.length && !stop.aborted && policyAt(scope, { chat });
    if (!policy) continue;
    const conversation = conversationAt(scope, { chat });
    const at = Date.now();
    if (followSettings(await loadState(scope.store, conversation), { now: at, policy }).length > 0)
      await recordOnce(scope.store, {
        conversation,
        key: `settings:${randomUUID()}`,
        entry: { type: "settings-changed", at },
      });
    await nextTick();
  }
}
