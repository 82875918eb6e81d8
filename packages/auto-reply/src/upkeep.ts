// Work that no message sets off. It only records, and each conversation's holder does the rest.

import { randomUUID } from "node:crypto";
import { channelId } from "@turnkeeper/core/adapter";
import {
  DAY,
  dayOf,
  describeError,
  followSettings,
  HOUR,
  ledgerId,
  pages,
  retentionHorizon,
  retentionJob,
} from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import { recordOnce } from "./books.js";
import { type BotScope, conversationAt, policyAt } from "./scope.js";
import { loadState } from "./state.js";
import { callStore, conversationsOf, isPermanent, nextTick, pacedReader } from "./store-calls.js";

const RETRY = 60_000;
/** How far back the first sweep looks for ledgers. */
const LEDGER_DAYS = 400;
const TALK = [
  "message",
  "edited",
  "command",
  "reply",
  "said",
  "transcribed",
  "prompt",
  "post",
] as const;

export const hasStandingSchedule = (scope: BotScope | undefined, conversation: string): boolean =>
  !!scope?.channel.chats?.some(
    ({ id: chat, schedule }) =>
      schedule?.length && conversationAt(scope, { chat }) === conversation,
  );

const sweepEvery = ({ policy: { retentionDays = 1 } }: BotScope): number =>
  Math.max(1000, Math.min(1, retentionDays) * 6 * HOUR);

/** Wakes each chat whose `schedule` is not what its journal has. */
async function startSchedules(scope: BotScope, stop: AbortSignal): Promise<void> {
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

async function hasOldTalk({ store }: BotScope, id: string, before: number): Promise<boolean> {
  const read = pacedReader(store, id);
  const [first] = await read({ types: TALK, limit: 1 });
  if (first && first.at < before) return true;
  for await (const page of pages(read, { types: ["imported"] }))
    if (page.some(({ at }) => at < before)) return true;
  return false;
}

async function dropLedgers({ store, channel, bot }: BotScope, before: number): Promise<void> {
  const notes = store.notes(channelId({ platform: channel.platform, bot: bot.id }));
  const swept = Number(
    (await callStore(() => notes.list("retention"))).get("retention") ?? before - LEDGER_DAYS * DAY,
  );
  // Two days of room, so that the day is over in every zone.
  for (let at = swept - 2 * DAY; at < before - 2 * DAY; at += DAY) {
    const id = ledgerId(dayOf(at, "UTC"));
    for await (const page of pages(pacedReader(store, id), {}))
      await callStore(async () =>
        store.rewrite?.(id, { replace: [], remove: page.map(({ seq }) => seq) }),
      );
  }
  await callStore(() => notes.set("retention", String(before)));
}

async function sweep(scope: BotScope, stop: AbortSignal): Promise<void> {
  const { store, channel, bot, policy, erasing } = scope;
  const now = Date.now();
  const before = retentionHorizon(now, policy);
  if (before === -Infinity) return;
  // Every machine sweeps, and the key makes one job of theirs.
  const key = `retention:${policy.retentionDays}:${Math.floor(now / sweepEvery(scope))}`;
  for await (const conversation of conversationsOf(
    store,
    channelId({ platform: channel.platform, bot: bot.id }),
  )) {
    if (stop.aborted) return;
    try {
      if (!(await hasOldTalk(scope, conversation, before))) continue;
      const entry = retentionJob(await loadState(store, conversation), before, Date.now());
      await recordOnce(store, { conversation, key, entry });
    } catch (error) {
      // One damaged journal must not keep all that come after it.
      if (!isPermanent(error)) throw error;
    }
    await nextTick();
    await erasing.last;
  }
  await dropLedgers(scope, before);
}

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
