import type { ExportItem, Store } from "@turnkeeper/core";
import { exportItems } from "@turnkeeper/core/internal";
import { pacedReader } from "../store/calls.js";

/**
 * What was said and done in a conversation until now, oldest first. The journal is read only as fast
 * as the items are taken.
 */
export async function* exportConversation(
  store: Store,
  conversation: string,
): AsyncGenerator<ExportItem> {
  const read = pacedReader(store, conversation);
  const [last] = await read({ newestFirst: true, limit: 1 });
  if (!last)
    throw new Error(
      `There is no conversation "${conversation}". \`listConversations\` gives the store's ids.`,
    );
  yield* exportItems(read, last.seq);
}
