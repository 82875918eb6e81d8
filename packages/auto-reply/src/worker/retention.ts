import { channelId } from "@turnkeeper/core/adapter";
import {
  DAY,
  dayOf,
  HOUR,
  ledgerId,
  pages,
  retentionHorizon,
  retentionJob,
} from "@turnkeeper/core/internal";
import type { BotScope } from "../scope.js";
import { callStore, conversationsOf, isPermanent, nextTick, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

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

export const sweepEvery = ({ policy: { retentionDays = 1 } }: BotScope): number =>
  Math.max(1000, Math.min(1, retentionDays) * 6 * HOUR);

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
      await callStore(() => store.rewrite(id, { replace: [], remove: page.map(({ seq }) => seq) }));
  }
  await callStore(() => notes.set("retention", String(before)));
}

export async function sweep(scope: BotScope, stop: AbortSignal): Promise<void> {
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
