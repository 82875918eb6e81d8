import { maybe } from "@turnkeeper/channel-kit";
import * as z from "zod";
import { isTombstone, messageSchema, threadOf, tsSchema } from "../api/payloads.js";
import { takePress } from "../commands/buttons.js";
import { takeSlashCommand } from "../commands/slash.js";
import { catchUp, keepTrying } from "./catch-up.js";
import type { Chat, Session } from "./context.js";
import { takeDeletion, takeEdit, takeMessage } from "./intake.js";
import { isOwn, isWritten } from "./translate.js";

/** What the socket's client gives for each of Slack's envelopes. */
export interface Envelope {
  type: string;
  body: unknown;
  ack(answer?: string): Promise<void>;
}

const previous_message = maybe(messageSchema);
const channel = z.string();

const eventSchema = z.union([
  z.object({ type: z.literal(["channel_deleted", "group_deleted"]), channel }),
  z.object({
    subtype: z.literal("message_changed"),
    channel,
    message: messageSchema,
    previous_message,
  }),
  z.object({
    subtype: z.literal("message_deleted"),
    channel,
    deleted_ts: tsSchema,
    previous_message,
  }),
  // A mention comes as both of these, with one `ts`.
  messageSchema.extend({ type: z.literal(["message", "app_mention"]), channel }),
]);
type Event = z.infer<typeof eventSchema>;

const callbackSchema = z.object({ event: eventSchema });

async function apply(session: Session, where: Chat, event: Event): Promise<void> {
  if ("ts" in event) return takeMessage(session, where, event);
  if ("type" in event) return session.inbox.gone?.({ chat: where.chat });
  const { previous_message: previous } = event;
  if ("deleted_ts" in event)
    return takeDeletion(session, where, {
      ts: event.deleted_ts,
      thread: previous && threadOf(previous),
    });
  const { message } = event;
  if (isTombstone(message))
    return takeDeletion(session, where, { ts: message.ts, thread: undefined });
  return takeEdit(session, where, { message, previous });
}

async function takeEvent(session: Session, event: Event): Promise<void> {
  const { directory, queues, signal } = session;
  const { channel } = event;
  if ("ts" in event && isOwn(session, event)) return;
  const person = "ts" in event && isWritten(event) ? event.user : undefined;
  const subject = `Slack chat ${channel}`;
  await queues(channel, async () => {
    const chat = await keepTrying(session, subject, () =>
      directory.chatOf(channel, person, signal),
    );
    if (chat === undefined) return;
    await catchUp(session, { chat, channel });
    await keepTrying(session, subject, () => apply(session, { chat, channel }, event));
  });
}

/** Acknowledges an envelope only once it is stored. Without that, Slack delivers it again. */
export async function takeEnvelope(session: Session, { type, body, ack }: Envelope): Promise<void> {
  if (type === "interactive") return takePress(session, body, ack);
  if (type === "slash_commands") return ack(await takeSlashCommand(session, body));
  const { data } = callbackSchema.safeParse(body);
  if (data) await takeEvent(session, data.event);
  await ack();
}
