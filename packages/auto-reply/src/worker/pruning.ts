import { channelId, isPermanent, type SessionUse, type Store } from "@turnkeeper/core/adapter";
import type { BotScope } from "../scope.js";
import { conversationsOf } from "../store/calls.js";
import { loadState } from "../store/state.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";

async function endedAmong(
  store: Store,
  conversation: string,
  sessionIds: readonly string[],
): Promise<string[]> {
  try {
    const { bindings } = (await loadState(store, conversation)).session;
    return sessionIds.filter((id) => !bindings.some(({ sessionId }) => sessionId === id));
  } catch (error) {
    // The sessions of a damaged journal may be all that is left of its talk.
    if (isPermanent(error)) return [];
    throw error;
  }
}

async function* sessionUses(scope: BotScope, stop: AbortSignal): AsyncGenerator<SessionUse> {
  const { store, channel, bot } = scope;
  const owner = channelId({ platform: channel.platform, bot: bot.id });
  for await (const conversation of conversationsOf(store, owner)) {
    if (stop.aborted) return;
    yield { conversation, ended: (sessionIds) => endedAmong(store, conversation, sessionIds) };
  }
}

/** Lets each runner delete its old sessions that the bot's conversations have no more use for. */
export async function pruneSessions(scope: BotScope, stop: AbortSignal): Promise<void> {
  for (const runner of scope.runners.all)
    await supervise(
      "The runner's pruning",
      DEADLINES.maintenance,
      () => runner.prune?.(sessionUses(scope, stop)),
      stop,
    );
}
