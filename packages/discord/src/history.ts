import * as z from "zod";
import type { Api } from "./api.js";
import { type Message, messageSchema } from "./message.js";
import { isAfter } from "./snowflake.js";

const PAGE = 100;

/** A channel's messages after an id, a page at a time, oldest first. */
export async function* pagesAfter(
  api: Api,
  channel: string,
  start: string,
  signal?: AbortSignal,
): AsyncGenerator<Message[]> {
  for (let after: string | undefined = start; after !== undefined; ) {
    const request = `GET /channels/${channel}/messages?after=${after}&limit=${PAGE}`;
    const page: Message[] = await api.call(request, z.array(messageSchema), { signal });
    yield page.sort((a, b) => (isAfter(a.id, b.id) ? 1 : -1));
    after = page[PAGE - 1]?.id;
  }
}
