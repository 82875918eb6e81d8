import { deliveryKey } from "@turnkeeper/channel-kit";
import type { Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { hasCode, sendFailure } from "../api/failures.js";
import type { Location } from "../api/history.js";
import { isAfter } from "../api/ids.js";
import { ignoredAnswer, tsSchema } from "../api/payloads.js";
import { buttonBlocks, escapeText, mentionBlock, mentionTags, textBlock } from "./blocks.js";
import type { Outbound } from "./context.js";
import { findPost } from "./lookup.js";
import type { SlackPart } from "./render.js";
import { uploadOnce } from "./upload.js";

/** This is well below the time after which another node takes a conversation over. */
const SLOW_POST_MS = 5000;

const postedSchema = z.object({ ts: tsSchema });

/** Without these, Slack would turn a bare `@channel` in `text` into a ping when a post is edited. */
export const NO_PARSING = { parse: "none", link_names: false } as const;

/** People see the blocks. `text` is what notifications and screen readers get. */
function contentOf({ part, plain, buttons, ping = [] }: Delivery<SlackPart>): object {
  const { text, spans = [] } = part;
  const pings = ping.length > 0;
  return {
    text: (pings ? `${mentionTags(ping)}\n` : "") + escapeText(text),
    blocks: [
      ...(pings ? [mentionBlock(ping)] : []),
      textBlock({ text, spans: plain ? [] : spans }),
      ...buttonBlocks(buttons),
    ],
    ...NO_PARSING,
  };
}

type FindCopy = (except?: string) => Promise<string | undefined>;

/**
 * An attempt that was held up, as on a paused node, can arrive after a retry has looked for it. This
 * deletes the newer of two copies, so that two senders cannot delete both, and gives the one that stays.
 */
async function keepOneCopy(
  outbound: Outbound,
  { place, signal }: Delivery,
  findCopy: FindCopy,
): Promise<string | undefined> {
  try {
    const one = await findCopy();
    const other = one && (await findCopy(one));
    if (!one || !other) return one;
    const [older, newer] = isAfter(one, other) ? [other, one] : [one, other];
    await remove(outbound, place, newer, signal);
    return older;
  } catch {
    // The post's own outcome stands, whatever becomes of this check.
    return undefined;
  }
}

/** Posts a part with a key in its metadata, unless history has a post with that key. */
async function postOnce(
  outbound: Outbound,
  where: Location,
  delivery: Delivery<SlackPart>,
): Promise<string> {
  const { api, access } = outbound;
  const { place, firstTriedAt, signal } = delivery;
  const key = deliveryKey(delivery);
  const began = Date.now();
  const findCopy: FindCopy = (except) =>
    findPost(api, where, {
      since: firstTriedAt ?? began,
      signal,
      matches: ({ metadata, ts }) => metadata?.event_payload.key === key && ts !== except,
    });
  const isRetry = firstTriedAt !== undefined;
  const earlier = isRetry ? await findCopy() : undefined;
  if (earlier !== undefined) return earlier;

  const unfurl = access.settings(place)?.linkPreviews === true;
  const post = {
    ...contentOf(delivery),
    channel: where.channel,
    thread_ts: where.thread,
    metadata: { event_type: "turnkeeper_post", event_payload: { key } },
    unfurl_links: unfurl,
    unfurl_media: unfurl,
  };
  const wasSlow = (): boolean => Date.now() - began >= SLOW_POST_MS;
  try {
    const { ts } = await api.call("chat.postMessage", post, postedSchema, signal);
    if (!isRetry && !wasSlow()) return ts;
    return (await keepOneCopy(outbound, delivery, findCopy)) ?? ts;
  } catch (error) {
    // The post may have arrived although its answer was lost.
    if (wasSlow()) await keepOneCopy(outbound, delivery, findCopy);
    throw error;
  }
}

async function deliver(outbound: Outbound, delivery: Delivery<SlackPart>): Promise<string> {
  const { api, directory, edits } = outbound;
  const { place, file, replace, signal } = delivery;
  const where = await directory.locate(place, signal);
  if (file) return uploadOnce(outbound, where, delivery, file);
  if (replace === undefined) return postOnce(outbound, where, delivery);
  const edit = { ...contentOf(delivery), channel: where.channel, ts: replace };
  await edits(replace, () => api.call("chat.update", edit, ignoredAnswer, signal));
  return replace;
}

export const send = (outbound: Outbound, delivery: Delivery<SlackPart>): Promise<SendOutcome> =>
  deliver(outbound, delivery).then((id): SendOutcome => ({ outcome: "sent", id }), sendFailure);

export async function remove(
  { api, directory }: Outbound,
  place: Place,
  id: string,
  signal?: AbortSignal,
): Promise<SendOutcome> {
  try {
    const { channel } = await directory.locate(place, signal);
    await api.call("chat.delete", { channel, ts: id }, ignoredAnswer, signal);
  } catch (error) {
    if (!hasCode(error, "message_not_found")) return sendFailure(error);
  }
  return { outcome: "sent", id };
}
