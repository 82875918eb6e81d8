import { conversationId, parseConversationId } from "@turnkeeper/core";
import {
  concernsJoinedChats,
  type Entry,
  joinedIds,
  joinedJob,
  personAt,
  type Situation,
} from "@turnkeeper/core/internal";
import { type Conversation, conversationAt, type Services } from "../scope.js";
import { botsOn, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

/** The other direct chats of this chat's person. A chat that cannot be read is left out. */
export async function loadJoined({
  scope,
  address,
  journal,
}: Conversation): Promise<Situation["joined"]> {
  const ids = personAt(address, journal.state, scope.policy);
  if (Object.keys(ids).length === 0) return [];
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

/** Records a job in each joined chat whose sessions may have read what `erasure` takes from `id`. */
export async function eraseInJoinedChats(
  { store, policy }: Services,
  id: string,
  erasure: Entry,
): Promise<string[]> {
  if (!concernsJoinedChats(erasure)) return [];
  const chats: string[] = [];
  // The store's list also has the chats of bots that are not attached to this process.
  for (const [platform, chat] of Object.entries(joinedIds(parseConversationId(id), policy)))
    for await (const bot of botsOn(store, platform)) {
      const conversation = conversationId({ platform, bot, chat });
      const read = pacedReader(store, conversation);
      if (conversation === id || (await read({ limit: 1 })).length === 0) continue;
      const job = await joinedJob(erasure, id, { conversation, read }, Date.now());
      if (!job) continue;
      await recordOnce(store, job);
      chats.push(conversation);
    }
  return chats;
}
