// A forum has no messages of its own, so a reply to the forum itself starts a new post there.
import type { Delivery } from "@turnkeeper/core/adapter";
import { ApiError, unlessDenied } from "../api/failures.js";
import { fetchMessage } from "../api/history.js";
import type { Message } from "../api/message.js";
import { channelSchema, idSchema, threadListSchema } from "../api/payloads.js";
import type { Api } from "../api/rest.js";
import { isAfter } from "../api/snowflake.js";
import { plainText } from "./plain.js";
import { threadTitle } from "./title.js";

/** A post is a conversation of its own, which a press would go to, and it outlives a status line. */
export function refuseInForum({ temporary, buttons = [] }: Delivery): void {
  if (!temporary && buttons.length === 0) return;
  const reason = "A forum cannot show a status or a question with buttons. Use one of its posts.";
  throw new ApiError({ outcome: "refused", reason });
}

function titleOf({ part, file }: Delivery): string {
  const words = plainText(part.text).replace(/```.*|\\(?=[^\w\s]|_)/g, "");
  return threadTitle(/\S.*/.exec(words)?.[0] ?? file?.name ?? "…");
}

/** Resolves to the id of the new post, which is also the id of its first message. */
export async function createForumPost(
  api: Api,
  forum: string,
  message: object,
  delivery: Delivery,
): Promise<string> {
  const { file, signal } = delivery;
  const options = { body: { name: titleOf(delivery), message }, files: file && [file], signal };
  return (await api.call(`POST /channels/${forum}/threads`, idSchema, options)).id;
}

/** The first message of each post that the bot started in a forum after an id. */
export async function* ownForumPosts(
  api: Api,
  { forum, after, bot }: { forum: string; after: string; bot: string },
  signal?: AbortSignal,
): AsyncGenerator<Message[]> {
  const { guild_id } = await api.call(`GET /channels/${forum}`, channelSchema, { signal });
  const lists = [
    `GET /guilds/${guild_id}/threads/active`,
    `GET /channels/${forum}/threads/archived/public?limit=100`,
  ];
  for (const request of lists) {
    const { threads } = await api.call(request, threadListSchema, { signal });
    for (const { id, parent_id, owner_id } of threads) {
      if (parent_id !== forum || owner_id !== bot || !isAfter(id, after)) continue;
      const first = await unlessDenied(fetchMessage(api, id, id, signal));
      if (first) yield [first];
    }
  }
}
