import * as z from "zod";
import { type Message, messageSchema } from "./message.js";
import type { Api } from "./rest.js";
import { compareIds } from "./snowflake.js";

export const PAGE_SIZE = 100;

/** The page of a channel's messages that lies next to an id, oldest first. */
export async function fetchPage(
  api: Api,
  channel: string,
  bound: `${"after" | "before"}=${string}`,
  signal?: AbortSignal,
): Promise<Message[]> {
  const request = `GET /channels/${channel}/messages?${bound}&limit=${PAGE_SIZE}`;
  const page = await api.call(request, z.array(messageSchema), { signal });
  return page.sort((a, b) => compareIds(a.id, b.id));
}

/** All of a channel's messages after an id, a page at a time, oldest first. */
export async function* pagesAfter(
  api: Api,
  channel: string,
  start: string,
  signal?: AbortSignal,
): AsyncGenerator<Message[]> {
  for (let after: string | undefined = start; after !== undefined; ) {
    const page: Message[] = await fetchPage(api, channel, `after=${after}`, signal);
    yield page;
    after = page[PAGE_SIZE - 1]?.id;
  }
}

export const fetchMessage = (
  api: Api,
  channel: string,
  id: string,
  signal?: AbortSignal,
): Promise<Message> =>
  api.call(`GET /channels/${channel}/messages/${id}`, messageSchema, { signal });
