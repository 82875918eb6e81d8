import { parseConversationId } from "@turnkeeper/core";
import { channelId, isPermanent } from "@turnkeeper/core/adapter";
import {
  expiredLedgers,
  hasTalkBefore,
  joinedIds,
  pages,
  retentionHorizon,
  retentionJob,
} from "@turnkeeper/core/internal";
import type { BotScope } from "../scope.js";
import { callStore, conversationsOf, nextTick, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

async function dropLedgers({ store }: BotScope, channel: string, horizon: number): Promise<void> {
  const notes = store.notes(channel);
  const previous = (await callStore(() => notes.list("retention"))).get("retention");
  for (const id of expiredLedgers(horizon, previous === undefined ? undefined : Number(previous)))
    for await (const page of pages(pacedReader(store, id), {}))
      await callStore(() => store.rewrite(id, { replace: [], remove: page.map(({ seq }) => seq) }));
  await callStore(() => notes.set("retention", String(horizon)));
}

/**
 * Whether the conversation has talk from before `horizon`. Lines that a search has brought from a
 * joined chat count too.
 */
async function hasExpired(
  { store, policy }: BotScope,
  id: string,
  horizon: number,
): Promise<boolean> {
  if (await hasTalkBefore(horizon, pacedReader(store, id))) return true;
  if (Object.keys(joinedIds(parseConversationId(id), policy)).length === 0) return false;
  const { oldestShownAt = Infinity } = (await loadState(store, id)).recall;
  return oldestShownAt < horizon;
}

/** Records a job in each of the bot's conversations that has talk older than `retentionDays`. */
export async function sweep(scope: BotScope, stop: AbortSignal): Promise<void> {
  const { store, policy, erasing } = scope;
  const horizon = retentionHorizon(Date.now(), policy);
  if (horizon === -Infinity) return;
  const channel = channelId({ platform: scope.channel.platform, bot: scope.bot.id });
  for await (const id of conversationsOf(store, channel)) {
    if (stop.aborted) return;
    try {
      if (!(await hasExpired(scope, id, horizon))) continue;
      const state = await loadState(store, id);
      await recordOnce(store, retentionJob(id, state, Date.now(), policy));
    } catch (error) {
      // One damaged journal must not keep retention from the journals after it.
      if (!isPermanent(error)) throw error;
    }
    await nextTick();
    await erasing.last;
  }
  await dropLedgers(scope, channel, horizon);
}
