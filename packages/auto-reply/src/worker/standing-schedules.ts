// An idle conversation sleeps until its next schedule is due. When the settings, the time zone or
// the clock change, it has to be woken sooner, so that it can adjust its schedules.

import { randomUUID } from "node:crypto";
import { parseConversationId } from "@turnkeeper/core";
import { channelId, isPermanent } from "@turnkeeper/core/adapter";
import {
  followClock,
  followSettings,
  wasClockAhead,
  withChosenZone,
} from "@turnkeeper/core/internal";
import { type BotScope, conversationAt, policyAt } from "../scope.js";
import { callStore, conversationsOf, nextTick } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

export function hasStandingSchedule(scope: BotScope | undefined, conversation: string): boolean {
  const { chat, thread } = parseConversationId(conversation);
  return (
    !!scope?.channel.chats?.some(
      ({ id, schedule }) => id === (thread ?? chat) && schedule?.length,
    ) && conversationAt(scope, { chat, thread }) === conversation
  );
}

const wake = ({ store }: BotScope, conversation: string): Promise<boolean> =>
  recordOnce(store, {
    conversation,
    key: `settings:${randomUUID()}`,
    entry: { type: "settings-changed", at: Date.now() },
  });

async function startSchedulesOf(scope: BotScope, id: string): Promise<void> {
  const place = await callStore(async () => (await scope.channel.placeOf?.(id)) ?? { chat: id });
  const policy = policyAt(scope, place);
  if (!policy) return;
  const conversation = conversationAt(scope, place);
  const state = await loadState(scope.store, conversation);
  if (followSettings(state, { now: Date.now(), policy }).length > 0)
    await wake(scope, conversation);
}

/** Wakes each listed chat or thread whose `schedule` setting differs from what its journal has. */
export async function startSchedules(scope: BotScope, stop: AbortSignal): Promise<void> {
  const errors: unknown[] = [];
  for (const { id, schedule } of scope.channel.chats ?? []) {
    if (!schedule?.length || stop.aborted) continue;
    // One chat that cannot be looked up must not hold back the schedules of the others.
    await startSchedulesOf(scope, id).catch((error: unknown) => errors.push(error));
    await nextTick();
  }
  if (errors.length > 0) throw errors[0];
}

/** The bot's notes of the zones and the time at which the schedules were last known to be right. */
const ZONE_NOTE = "schedules:timeZone";
const TIME_NOTE = "schedules:checkedAt";

/** Wakes each conversation whose schedules a change of the zone or of the clock has made wrong. */
export async function checkClock(scope: BotScope, stop: AbortSignal): Promise<void> {
  const { store, channel, bot } = scope;
  const owner = channelId({ platform: channel.platform, bot: bot.id });
  const notes = store.notes(owner);
  const last = await callStore(() => notes.list("schedules:"));
  const chatZones = channel.chats?.flatMap(({ id, timeZone }) =>
    timeZone ? `${id}=${timeZone}` : [],
  );
  const zones = [scope.policy.timeZone, ...(chatZones ?? [])].join(" ");
  const now = Date.now();
  if (last.get(ZONE_NOTE) !== zones || wasClockAhead(Number(last.get(TIME_NOTE)), now)) {
    for await (const conversation of conversationsOf(store, owner)) {
      if (stop.aborted) return;
      try {
        const state = await loadState(store, conversation);
        const listed = policyAt(scope, parseConversationId(conversation));
        const policy = withChosenZone(listed ?? scope.policy, state);
        if (followClock(state, { now: Date.now(), policy }).length > 0)
          await wake(scope, conversation);
      } catch (error) {
        // One damaged journal must not hold back all that come after it.
        if (!isPermanent(error)) throw error;
      }
      await nextTick();
    }
    await callStore(() => notes.set(ZONE_NOTE, zones));
  }
  await callStore(() => notes.set(TIME_NOTE, String(now)));
}
