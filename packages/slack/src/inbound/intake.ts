// Passes messages, edits and deletions to the inbox. Call these in the channel's queue.
import { storeMessage } from "@turnkeeper/channel-kit";
import type { Place } from "@turnkeeper/core/adapter";
import { unlessRefused } from "../api/failures.js";
import { historyPages } from "../api/history.js";
import { isAfter, timeOf } from "../api/ids.js";
import { type Message, threadOf } from "../api/payloads.js";
import type { Chat, Context, Session } from "./context.js";
import { advanceCursor, noteThread, type Owner, ownerOf, setStart, startOf } from "./notes.js";
import { markUnreconciled, reconcile } from "./reconcile.js";
import { route } from "./routing.js";
import { isOwn, isWritten, translate } from "./translate.js";

/**
 * Before the first reply that the bot sees in a thread, stores what people see above that reply and
 * the bot has not had there: the root, and the replies from before the chat was listed.
 */
async function enterThread(context: Context, where: Chat, reply: Message): Promise<Owner> {
  const { api, inbox, signal } = context;
  const place = { chat: where.chat, thread: reply.thread_ts };
  const start = (await startOf(context, where.chat)) ?? reply.ts;
  const first = await unlessRefused(historyPages(api, { ...where, ...place }, signal).next());
  const page: Message[] = first?.value ?? [];
  let owner: Owner = "theirs";
  for (const earlier of page.filter((it) => isWritten(it) && isAfter(reply.ts, it.ts))) {
    const [isRoot, isOld] = [earlier.ts === place.thread, isAfter(start, earlier.ts)];
    const isQuestion = isRoot && (await route(context, where, earlier)).place.thread !== undefined;
    if (isQuestion || (isRoot && isOwn(context, earlier))) owner = "ours";
    // A newer question or reply has an event of its own, which must not find it stored as background.
    if (!isOld && (isQuestion || !isRoot)) continue;
    const message = await translate(context, where.channel, earlier);
    await inbox.receive(place, { ...message, callsBot: false, background: true });
  }
  return owner;
}

async function storeListed(context: Context, where: Chat, raw: Message): Promise<void> {
  const [{ chat }, root] = [where, threadOf(raw)];
  const owner =
    root === undefined
      ? undefined
      : ((await ownerOf(context, { chat, thread: root })) ??
        (await enterThread(context, where, raw)));
  const { place, message } = await route(context, where, raw, owner);
  await reconcile(context, where, place);
  await context.inbox.receive(place, message);
  const { thread } = place;
  if (thread !== undefined) await noteThread(context, { chat, thread }, owner ?? "ours", raw.ts);
}

async function offerUnlisted(context: Context, where: Chat, raw: Message): Promise<void> {
  const { inbox, access } = context;
  const { chat } = where;
  const routed = await route(context, where, raw);
  const isTaken = await storeMessage(inbox, { ...routed, isListed: false });
  // A `chats` function may list a chat without this thread, and the chat's cursor is then in use.
  if (!isTaken && access.settings({ chat })) return;
  if (await inbox.awaitsConfirmation?.({ chat })) return;
  // What was turned away must not be answered if the chat is listed again.
  if (isTaken || (await startOf(context, chat))) await setStart(context, chat, raw.ts);
}

export async function takeMessage(session: Session, where: Chat, raw: Message): Promise<void> {
  const { access, taken } = session;
  const { chat } = where;
  // Slack has been seen to deliver one typed message under two values of `ts`.
  const keys = [raw.ts, raw.client_msg_id ?? raw.ts].map((id) => `${chat}:${id}`);
  if (!isWritten(raw) || isOwn(session, raw) || keys.some((key) => taken.has(key))) return;
  if (access.settings({ chat, thread: threadOf(raw) })) {
    await storeListed(session, where, raw);
    await advanceCursor(session, chat, raw.ts);
  } else await offerUnlisted(session, where, raw);
  for (const key of keys) taken.set(key, true);
}

/** A top-level message can be in two conversations: the channel's, and that of its own thread. */
const placesOf = (chat: string, ts: string, thread: string | undefined): Place[] =>
  thread === undefined ? [{ chat }, { chat, thread: ts }] : [{ chat, thread }];

export async function takeEdit(
  context: Context,
  where: Chat,
  { message: raw, previous }: { message: Message; previous: Message | undefined },
): Promise<void> {
  const { inbox, access } = context;
  const [{ chat }, root] = [where, threadOf(raw)];
  // Slack also tells of a message again for a link's preview, or a new reply under it.
  if (!raw.edited || !isWritten(raw) || isOwn(context, raw)) return;
  if (!access.settings({ chat, thread: root })) {
    for (const place of placesOf(chat, raw.ts, root)) markUnreconciled(context, place);
    return;
  }
  const editedAt = timeOf(raw.edited.ts);
  const { place, message } = await route(context, where, raw);
  await inbox.edited(place, message, editedAt);
  if (root !== undefined) return;

  // The message is at the top level, so its other conversation may have a copy.
  const thread = { chat, thread: raw.ts };
  const copy = { ...message, callsBot: false };
  if (place.thread === undefined) {
    if (await ownerOf(context, thread)) await inbox.edited(thread, copy, editedAt);
    return;
  }
  if (!(await ownerOf(context, thread))) await noteThread(context, thread, "ours", raw.ts);
  const wasInChannel = previous && !(await route(context, where, previous)).place.thread;
  if (wasInChannel) await inbox.edited({ chat }, copy, editedAt);
}

export async function takeDeletion(
  context: Context,
  { chat }: Chat,
  { ts, thread }: { ts: string; thread: string | undefined },
): Promise<void> {
  for (const place of placesOf(chat, ts, thread)) {
    if (context.access.settings(place)) await context.inbox.deleted(place, [ts]);
    else markUnreconciled(context, place);
  }
}
