import type { Attachment, Bot, InboundMessage, Sender } from "@turnkeeper/core/adapter";
import { MessageFlags, MessageType } from "discord.js";
import { refOf } from "./download.js";
import type { Body, Message, User } from "./payloads.js";
import { timeOf } from "./snowflake.js";

/** What it takes to turn ids in a text into names. */
export interface Names {
  bot: Bot;
  roles: ReadonlyMap<string, { name: string; ours: boolean }>;
  channel(id: string): string | undefined;
}

/** The other types are Discord's own lines about pins, joins, new threads and the like. */
const WRITTEN: readonly number[] = [
  MessageType.Default,
  MessageType.Reply,
  MessageType.ChatInputCommand,
  MessageType.ContextMenuCommand,
];

const CODE_OR_MENTION = /```.*?```|`[^`]+`|<(@!?|@&|#)(\d+)>/gs;

export const isWritten = (message: Message): boolean => WRITTEN.includes(message.type);

export function senderOf(user: User, member?: { nick?: string | null } | null): Sender {
  return { id: user.id, name: member?.nick ?? user.global_name ?? user.username };
}

function textOf(body: Body, { bot, roles, channel }: Names): string {
  function nameOf(kind: string, id: string): string | undefined {
    if (kind === "#") return channel(id);
    if (kind === "@&") return roles.get(id)?.ours ? bot.handle : roles.get(id)?.name;
    if (id === bot.id) return bot.handle;
    const user = body.mentions.find((other) => other.id === id);
    return user && senderOf(user, user.member).name;
  }
  return body.content.replace(CODE_OR_MENTION, (typed, kind?: string, id?: string) => {
    const name = kind && id ? nameOf(kind, id) : undefined;
    return name === undefined ? typed : `${kind === "#" ? "#" : "@"}${name}`;
  });
}

function attachmentsOf(body: Body, holder: Pick<Message, "channel_id" | "id">): Attachment[] {
  const isVoice = (body.flags & MessageFlags.IsVoiceMessage) !== 0;
  const files = body.attachments.map((file): Attachment => {
    const mimeType = file.content_type?.split(";")[0]?.trim();
    return {
      kind: isVoice ? "voice" : mimeType?.startsWith("image/") ? "image" : "file",
      name: file.filename,
      ...(mimeType && { mimeType }),
      bytes: file.size,
      ref: refOf(holder.channel_id, holder.id, file),
    };
  });
  const titled = (what: string, title?: string | null): string =>
    title ? `${what}: ${title}` : what;
  // Beside text, an embed is a link's preview and says nothing new.
  const textless = body.content === "";
  const others = [
    ...body.sticker_items.map(({ name }) => titled("sticker", name)),
    ...(body.poll ? [titled("poll", body.poll.question.text)] : []),
    ...(textless ? body.embeds.map(({ title }) => titled("embed", title)) : []),
    ...(textless && body.components.length > 0 ? ["interactive message"] : []),
  ];
  return [...files, ...others.map((name): Attachment => ({ kind: "other", name }))];
}

function contentOf(
  body: Body,
  holder: Pick<Message, "channel_id" | "id">,
  names: Names,
): { text: string; attachments?: Attachment[] } {
  const attachments = attachmentsOf(body, holder);
  return { text: textOf(body, names), ...(attachments.length > 0 && { attachments }) };
}

function quoteOf(message: Message, names: Names): InboundMessage["quote"] {
  const [forward] = message.message_snapshots;
  if (forward) return { name: "forwarded message", ...contentOf(forward.message, message, names) };
  const target = message.referenced_message;
  if (!target) return undefined;
  return { name: senderOf(target.author, target.member).name, ...contentOf(target, target, names) };
}

export function translate(message: Message, direct: boolean, names: Names): InboundMessage {
  const quote = quoteOf(message, names);
  return {
    id: message.id,
    sender: senderOf(message.author, message.member),
    ...contentOf(message, message, names),
    ...(quote && { quote }),
    sentAt: timeOf(message.id),
    direct,
    callsBot:
      message.mentions.some(({ id }) => id === names.bot.id) ||
      message.mention_roles.some((id) => names.roles.get(id)?.ours) ||
      message.referenced_message?.author.id === names.bot.id,
    fromBot: message.author.bot === true || Boolean(message.webhook_id),
  };
}
