import { personAt, type Situation } from "@turnkeeper/core/internal";
import { type Conversation, conversationAt } from "../scope.js";
import { loadState } from "../store/state.js";

/** The other direct chats of this chat's person. One that cannot be read is left out. */
export async function loadJoined({
  scope,
  address,
  journal,
}: Conversation): Promise<Situation["joined"]> {
  const ids = personAt(address, journal.state, scope.policy);
  if (!ids) return [];
  const others = [...scope.bots.values()].flatMap((bot) => {
    const chat = ids[bot.channel.platform];
    return chat === undefined || bot === scope ? [] : [conversationAt(bot, { chat })];
  });
  const loaded = await Promise.all(
    others.map(async (conversation) => {
      const state = await loadState(scope.store, conversation).catch(() => undefined);
      return state && state.queue.direct !== false ? [{ conversation, state }] : [];
    }),
  );
  return loaded.flat();
}
