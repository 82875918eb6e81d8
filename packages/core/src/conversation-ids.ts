import type { Store } from "./ports/store.js";

const PAGE = 100;

/** The id of each conversation in a store that begins with `prefix`, read a page at a time. */
export async function* conversationIds(
  store: Pick<Store, "list">,
  prefix: string = "",
): AsyncGenerator<string> {
  for (let after: string | undefined = prefix; after !== undefined; ) {
    const page: string[] = await store.list({ after, limit: PAGE });
    const own = page.filter((id) => id.startsWith(prefix));
    yield* own;
    after = own.length === PAGE ? own.at(-1) : undefined;
  }
}
