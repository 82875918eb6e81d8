import {
  type Attachment,
  CHAT_COMMANDS,
  type InboundMessage,
  type Sender,
} from "@turnkeeper/core/adapter";
import type { Me } from "./identity.js";
import type { WireContent, WireFile, WireMessage, WireUser } from "./wire.js";

/** An animation also comes as a document, so the first that is present counts. */
const FILES = [
  "voice",
  "animation",
  "document",
  "audio",
  "video",
  "video_note",
  "sticker",
] as const;
/** A venue also comes as a location. */
const WITHOUT_BYTES = [
  ...["venue", "location", "contact", "poll", "dice", "game", "story", "checklist", "invoice"],
  ...["paid_media", "live_photo", "rich_message", "giveaway", "giveaway_winners"],
];
/** Content that the Bot API cannot express arrives with no field but these. */
const ENVELOPE =
  /^(message_|sender_|forward_|reply_to_|is_|has_)|^(from|chat|date|quote|external_reply|author_signature|via_bot)$/;

/** Translates a message. A service message, such as a member joining, gives `undefined`. */
export function toInbound(message: WireMessage, id: string, me: Me): InboundMessage | undefined {
  const text = textOf(message, me);
  const attachments = attachmentsOf(message);
  if (text === "" && !attachments) return undefined;
  // In a topic, a message that replies to nothing seems to reply to the topic's creation.
  const parent = message.reply_to_message?.forum_topic_created
    ? undefined
    : message.reply_to_message;
  const quoted = parent ?? message.external_reply;
  return {
    id,
    sender: senderOf(message),
    text,
    sentAt: message.date * 1000,
    direct: message.chat.type === "private",
    callsBot: parent?.from?.id === me.id || namesBot(message, me),
    // With `sender_chat`, `from` is a placeholder. A linked channel's posts are a feed, not talk.
    fromBot: Boolean(message.sender_chat ? message.is_automatic_forward : message.from?.is_bot),
    ...(quoted && { quote: quoteOf(quoted, message.quote?.text, me) }),
    ...(attachments && { attachments }),
    ...(message.media_group_id && { album: message.media_group_id }),
  };
}

export function person({ id, first_name, last_name }: WireUser): Sender {
  return { id: String(id), name: last_name ? `${first_name} ${last_name}` : first_name };
}

function senderOf({ from, sender_chat: chat, author_signature }: WireContent): Sender {
  if (chat) return { id: String(chat.id), name: author_signature ?? chat.title ?? "Anonymous" };
  return from ? person(from) : { id: "unknown", name: "Someone" };
}

function quoteOf(
  quoted: WireContent,
  excerpt: string | undefined,
  me: Me,
): InboundMessage["quote"] {
  const attachments = attachmentsOf(quoted);
  const text = excerpt ?? textOf(quoted, me);
  return { name: senderOf(quoted).name, text, ...(attachments && { attachments }) };
}

function textOf(content: WireContent, me: Me): string {
  const typed = content.text ?? content.caption ?? "";
  let text = "";
  let done = 0;
  for (const { offset, length, url, user } of content.entities ?? content.caption_entities ?? []) {
    const end = offset + length;
    if (offset < done || (user?.id !== me.id && !url)) continue;
    // A link's address is hidden behind its words, and the model would otherwise never see it.
    text += url
      ? `${typed.slice(done, end)} (${url})`
      : `${typed.slice(done, offset)}@${me.username}`;
    done = end;
  }
  return text + typed.slice(done);
}

function namesBot(content: WireContent, me: Me): boolean {
  const typed = content.text ?? content.caption ?? "";
  const mention = `@${me.username.toLowerCase()}`;
  return (content.entities ?? content.caption_entities ?? []).some((entity) => {
    const word = typed.slice(entity.offset, entity.offset + entity.length).toLowerCase();
    if (entity.type === "mention") return word === mention;
    if (entity.type === "text_mention") return entity.user?.id === me.id;
    if (entity.type !== "bot_command" || entity.offset > 0) return false;
    return word.endsWith(mention) || CHAT_COMMANDS.some(({ name }) => word === `/${name}`);
  });
}

function attachmentsOf(content: WireContent): Attachment[] | undefined {
  // Telegram lists a photo's sizes from small to large, and keeps each as a JPEG.
  const photo = content.photo?.at(-1);
  if (photo) return [fileOf("photo", { ...photo, mime_type: "image/jpeg" })];
  for (const field of FILES) {
    const file = content[field];
    if (file) return [fileOf(field, file)];
  }
  const other = WITHOUT_BYTES.find((field) => field in content);
  if (other) return [{ kind: "other", name: other.replaceAll("_", " ") }];
  const isEmpty = Object.keys(content).every((field) => ENVELOPE.test(field));
  return isEmpty ? [{ kind: "other", name: "unsupported message" }] : undefined;
}

function fileOf(field: string, file: WireFile): Attachment {
  const kind = file.mime_type?.startsWith("image/") ? "image" : "file";
  return {
    kind: field === "voice" ? "voice" : kind,
    name: file.file_name ?? [field.replace("_", " "), file.emoji].join(" ").trim(),
    ref: file.file_id,
    ...(file.mime_type !== undefined && { mimeType: file.mime_type }),
    ...(file.file_size !== undefined && { bytes: file.file_size }),
  };
}
