import type { Attachment, InboundMessage, Sender } from "@turnkeeper/core/adapter";
import { isDirectChannel, timeOf } from "../api/ids.js";
import type { Card, File, Message } from "../api/payloads.js";
import { withPersonAsId } from "../commands/typed.js";
import type { Context } from "./context.js";
import { mentionedIds, mentions, toMarkdown } from "./markup.js";

/** Slack's other subtypes are its own lines about joins, topics, pins and the like. */
const WRITTEN = [undefined, "file_share", "thread_broadcast", "me_message", "bot_message"];

/** Bounds the requests for a message that mentions a crowd. The others stay ids. */
const MOST_NAMES = 20;

export const isWritten = ({ subtype }: Message): boolean => WRITTEN.includes(subtype);

export const isOwn = ({ me }: Context, { user, bot_id }: Message): boolean =>
  user === me.user_id || (user === undefined && bot_id !== undefined && bot_id === me.bot_id);

function fileAttachment({
  id,
  name = "file",
  mimetype,
  size,
  url_private,
  mode,
}: File): Attachment {
  if (mode === "external") return { kind: "other", name, text: url_private };
  const kind = mimetype?.startsWith("audio/") ? "voice" : "file";
  return {
    kind: mimetype?.startsWith("image/") ? "image" : kind,
    name,
    mimeType: mimetype,
    bytes: size,
    // In a channel that is shared with another company, an event gives only the file's id.
    ref: url_private ?? id,
  };
}

const cardText = ({ pretext, title, text, fallback = "" }: Card): string =>
  [pretext, title, text].filter(Boolean).join("\n") || fallback;

export async function senderOf({ directory, signal }: Context, id: string): Promise<Sender> {
  return { id, name: (await directory.nameOf(id, signal)) ?? id };
}

/** Writes Slack's markup as Markdown, and looks up the names that this takes. */
export async function readable({ directory, me, signal }: Context, text: string): Promise<string> {
  const ids = [...new Set(mentionedIds(text))].filter((id) => id !== me.user_id);
  const names = await Promise.all(
    ids.slice(0, MOST_NAMES).map(async (id) => [id, await directory.nameOf(id, signal)] as const),
  );
  return toMarkdown(withPersonAsId(text, me.user_id), new Map(names).set(me.user_id, me.user));
}

/** A message that is shared into another counts as its quote, so that its words keep their author. */
async function quoteOf(context: Context, card: Card): Promise<InboundMessage["quote"]> {
  const text = await readable(context, card.text ?? "");
  return { sender: card.author_id, name: card.author_name ?? "unknown", text };
}

export async function translate(
  context: Context,
  channel: string,
  message: Message,
): Promise<InboundMessage> {
  const { ts, user, bot_id = "unknown", username = "an app" } = message;
  const attachments = message.files.filter(({ mode }) => mode !== "tombstone").map(fileAttachment);
  // A card with `from_url` is a link's preview, which the sender did not write.
  for (const card of message.attachments.filter((it) => !it.from_url && !it.is_msg_unfurl))
    attachments.push({
      kind: "other",
      name: "card",
      text: await readable(context, cardText(card)),
    });
  const shared = message.attachments.find((card) => card.is_msg_unfurl);
  const direct = isDirectChannel(channel);
  const name = direct ? undefined : await context.directory.nameOf(channel, context.signal);
  return {
    id: ts,
    sender: user === undefined ? { id: bot_id, name: username } : await senderOf(context, user),
    text: await readable(context, message.text),
    ...(attachments.length > 0 && { attachments }),
    ...(shared && { quote: await quoteOf(context, shared) }),
    ...(name && { chatName: `#${name}` }),
    sentAt: timeOf(ts),
    direct,
    callsBot: mentions(message.text, context.me.user_id),
    fromBot: user === undefined || user === "USLACKBOT" || message.bot_id !== undefined,
  };
}
