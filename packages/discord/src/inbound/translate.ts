import type { Attachment, InboundMessage, Sender } from "@turnkeeper/core/adapter";
import { MessageFlags, MessageReferenceType, MessageType } from "discord.js";
import type { Body, Message, PlainMessage } from "../api/message.js";
import type { User } from "../api/payloads.js";
import { timeOf } from "../api/snowflake.js";
import { withPersonAsId } from "../commands/argument.js";
import { attachmentRef } from "./download.js";
import { filesOf } from "./files.js";
import { type Names, readable } from "./markup.js";
import { richContentOf } from "./rich-content.js";

/** Discord's other types are its own lines about pins, joins, new threads and the like. */
const WRITTEN: readonly number[] = [
  MessageType.Default,
  MessageType.Reply,
  MessageType.ChatInputCommand,
  MessageType.ContextMenuCommand,
];

/** A type that is newer than discord.js counts if it has text. */
export const isWritten = ({ type, content }: Message): boolean =>
  WRITTEN.includes(type) || (!(type in MessageType) && content !== "");

export const isFromBot = ({ author, webhook_id }: Message): boolean =>
  author.bot === true || Boolean(webhook_id);

export function senderOf(user: User, nick?: string, roles: string[] = []): Sender {
  const name = nick ?? user.global_name ?? user.username;
  return { id: user.id, name, ...(roles.length > 0 && { roles }) };
}

const authorOf = ({ author, member }: PlainMessage, names: Names): Sender =>
  senderOf(author, member?.nick ?? names.nick(author.id), member?.roles);

/** Adds the names that the message itself carries. */
function namesIn({ mentions, mention_channels }: Body, names: Names): Names {
  return {
    ...names,
    channel: (id) => mention_channels.find((one) => one.id === id)?.name ?? names.channel(id),
    user(id: string): string | undefined {
      const user = mentions.find((one) => one.id === id);
      const nick = user?.member?.nick ?? names.nick(id);
      return user ? senderOf(user, nick).name : (nick ?? names.user(id));
    },
  };
}

function fileAttachments(body: Body, holder: PlainMessage): Attachment[] {
  const isVoice = (body.flags & MessageFlags.IsVoiceMessage) !== 0;
  return filesOf(body).map(({ id, url, name, mimeType: type, bytes, description }): Attachment => {
    const mimeType = type?.split(";")[0]?.trim();
    const kind = isVoice ? "voice" : mimeType?.startsWith("image/") ? "image" : "file";
    return {
      kind: url ? kind : "other",
      name,
      ...(mimeType && { mimeType }),
      ...(bytes !== undefined && { bytes }),
      ...(url && { ref: attachmentRef(holder.channel_id, holder.id, { id, url }) }),
      ...(description && { text: description }),
    };
  });
}

const isForward = ({ message_snapshots, message_reference }: PlainMessage): boolean =>
  message_snapshots.length > 0 || message_reference?.type === MessageReferenceType.Forward;

function contentOf(
  message: PlainMessage,
  known: Names,
): Pick<InboundMessage, "text" | "attachments"> {
  const snapshots = message.message_snapshots.map((snapshot) => snapshot.message);
  const texts: string[] = [];
  const attachments: Attachment[] = [];
  for (const body of [...snapshots, message]) {
    const names = namesIn(body, known);
    // Discord sends a forwarder's comment as a second message. Text here is not the original's.
    const isComment = body === message && snapshots.length > 0 && body.content !== "";
    if (!isComment && body.content !== "") texts.push(readable(body.content, names));
    const comment = isComment ? [{ name: "forwarder's comment", text: body.content }] : [];
    attachments.push(...fileAttachments(body, message));
    for (const { name, text } of [...richContentOf(body), ...comment]) {
      attachments.push({ kind: "other", name, ...(text && { text: readable(text, names) }) });
    }
  }
  return { text: texts.join("\n\n"), ...(attachments.length > 0 && { attachments }) };
}

function quoteOf(target: PlainMessage, names: Names): InboundMessage["quote"] {
  const { id: sender, name } = authorOf(target, names);
  return {
    id: target.id,
    sender,
    name: isForward(target) ? `a message that ${name} forwarded` : name,
    ...contentOf(target, names),
  };
}

export function translate(message: Message, direct: boolean, names: Names): InboundMessage {
  const forwarded = isForward(message);
  const target = forwarded ? undefined : message.referenced_message;
  const callsBot =
    message.mentions.some(({ id }) => id === names.bot.id) ||
    message.mention_roles.some((id) => names.roles.get(id)?.ours) ||
    target?.author.id === names.bot.id;
  return {
    id: message.id,
    sender: authorOf(message, names),
    ...contentOf({ ...message, content: withPersonAsId(message.content, names.bot.id) }, names),
    ...(target && { quote: quoteOf(target, names) }),
    // Discord does not say who wrote the original.
    ...(forwarded && { forward: {} }),
    sentAt: timeOf(message.id),
    direct,
    callsBot: callsBot && !forwarded,
    fromBot: isFromBot(message),
  };
}
