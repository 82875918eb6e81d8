import type { Range } from "../../ports/store.js";
import type { Read } from "../kernel/entry.js";

const PAGE = 200;

/** The range that holds one entry and no other. */
export const entryAt = (seq: number): Range => ({ after: seq - 1, before: seq + 1 });

/** Reads a range a page at a time, oldest first, since a long journal would stall the process. */
export async function* pages<E extends { seq: number }>(
  read: Read<E>,
  range: Range,
): AsyncGenerator<E[]> {
  for (let { after } = range; ; ) {
    const page = await read({ ...range, after, limit: PAGE });
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
    after = page.at(-1)?.seq;
  }
}

/** As `pages`, but newest first. */
export async function* pagesBack<E extends { seq: number }>(
  read: Read<E>,
  range: Range,
): AsyncGenerator<E[]> {
  for (let { before } = range; ; ) {
    const page = await read({ ...range, before, limit: PAGE, newestFirst: true });
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
    before = page.at(-1)?.seq;
  }
}

export async function readAll<E extends { seq: number }>(
  read: Read<E>,
  range: Range,
): Promise<E[]> {
  const entries: E[] = [];
  for await (const page of pages(read, range)) entries.push(...page);
  return entries;
}
