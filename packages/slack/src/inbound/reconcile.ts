// Slack replays events for minutes at most. The edits and deletions of a longer gap are found by
// comparing the messages that the inbox has with Slack's history.
import { retry, warn } from "@turnkeeper/channel-kit";
import type { Place } from "@turnkeeper/core/adapter";
import { unlessAborted } from "@turnkeeper/waiting";
import { hasCode, unlessRefused } from "../api/failures.js";
import { historyPages, type Location } from "../api/history.js";
import { compareTs, isAfter, isTs, timeOf, tsAt } from "../api/ids.js";
import { isTombstone, type Message } from "../api/payloads.js";
import type { Chat, Context } from "./context.js";
import { route } from "./routing.js";
import { isOwn } from "./translate.js";

const MOST_MESSAGES = 500;
const MOST_PAGES = 10;
/** A free workspace hides what is older than 90 days, which must not count as a deletion. */
const VISIBLE_MS = 89 * 24 * 3_600_000;

const keyOf = ({ chat, thread }: Place): string => `${chat}:${thread}`;

/** Has a place compared again, because one of its edits or deletions was not passed on. */
export function markUnreconciled({ reconciled }: Context, place: Place): void {
  reconciled.delete(keyOf(place));
}

/** Looks for `ids`, which are sorted. An id beyond the pages that were read is in neither list. */
async function compare(
  { api, signal }: Context,
  where: Location,
  ids: readonly string[],
): Promise<{ present: Message[]; deleted: string[] }> {
  const found = new Map<string, Message>();
  let [checked, pages] = [ids, 0];
  try {
    for await (const page of historyPages(api, { ...where, oldest: ids[0] ?? "0" }, signal)) {
      for (const message of page) if (!isTombstone(message)) found.set(message.ts, message);
      const last = page.at(-1)?.ts;
      if (++pages < MOST_PAGES || last === undefined) continue;
      checked = ids.filter((id) => (where.thread ? isAfter(last, id) : isAfter(id, last)));
      break;
    }
  } catch (error) {
    if (!hasCode(error, "thread_not_found")) throw error;
  }
  return {
    present: ids.flatMap((id) => found.get(id) ?? []),
    deleted: checked.filter((id) => !found.has(id)),
  };
}

/** Tells the inbox of a place's missed edits and deletions, once after each gap. Call it in the channel's queue. */
export async function reconcile(context: Context, where: Chat, place: Place): Promise<void> {
  const { inbox, reconciled } = context;
  if (reconciled.has(keyOf(place))) return;
  const visible = tsAt(Date.now() - VISIBLE_MS);
  const ids = ((await inbox.recent?.(place, MOST_MESSAGES)) ?? [])
    .flatMap(({ id }) => (isTs(id) && isAfter(id, visible) ? id : []))
    .sort(compareTs);
  const location = { channel: where.channel, thread: place.thread };
  const result = ids.length > 0 ? await unlessRefused(compare(context, location, ids)) : undefined;
  if (result?.deleted.length) await inbox.deleted(place, result.deleted);
  for (const raw of result?.present ?? []) {
    if (!raw.edited || isOwn(context, raw)) continue;
    const { place: home, message } = await route(context, where, raw);
    const callsBot = message.callsBot && home.thread === place.thread;
    await inbox.edited(place, { ...message, callsBot }, timeOf(raw.edited.ts));
  }
  reconciled.set(keyOf(place), true);
}

/** As `reconcile`, before a turn. A request that was deleted while it waited in the store must not run. */
export async function reconcileBeforeTurn(context: Context, place: Place): Promise<void> {
  const { api, directory, queues, reconciled, signal } = context;
  if (reconciled.has(keyOf(place))) return;

  async function attempt(): Promise<void> {
    const { channel } = await directory.locate(place, signal);
    await queues(channel, () => reconcile(context, { chat: place.chat, channel }, place));
  }
  function onFailure(error: unknown, failures: number): void {
    const message = `A turn in Slack chat ${place.chat} waits for the chat's history. ${api.describe(error)}`;
    if (failures === 1) warn(context, "history-failed", message);
  }
  await unlessAborted(
    retry(() => unlessRefused(attempt()), { signal, onFailure }),
    signal,
  );
}
