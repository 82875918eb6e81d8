import type { Store } from "@turnkeeper/core";

const PAGE = 500;

/** The id of each conversation in a store, read a page at a time. */
export async function* conversationsOf(store: Store): AsyncGenerator<string> {
  let page = await store.list({ limit: PAGE });
  while (page.length > 0) {
    yield* page;
    page = await store.list({ after: page.at(-1), limit: PAGE });
  }
}
