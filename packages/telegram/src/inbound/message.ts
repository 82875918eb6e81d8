import type { Attachment, InboundMessage } from "@turnkeeper/core/adapter";
import { commandsBot, mentionsBot, unformatCommand } from "../commands/detect.js";
import type { Me } from "../identity.js";
import { contentsOf, itemOf } from "./attachments.js";
import { extrasOf } from "./extras.js";
import { type Formatted, toMarkdown } from "./formatting.js";
import { authorOf, nameOf, partyOf, SOMEONE, senderOf } from "./names.js";
import { readRich } from "./rich.js";
import type { WireContent, WireMessage, WireOrigin } from "./wire.js";

/** The fields, or their first words, that make a message Telegram's notice of an event. */
const SERVICE = new RegExp(
  `^(${[
    "new_chat_|left_chat_member|delete_chat_photo|chat_owner_|chat_background_set|migrate_",
    "(super)?group_chat_created|channel_chat_created|community_chat_|(general_)?forum_topic_",
    "message_auto_delete_timer_changed|pinned_message|video_chat_|boost_added",
    "successful_payment|refunded_payment|(direct|paid)_message_price_changed",
    "gift|unique_gift|giveaway_created|giveaway_completed|checklist_tasks_|poll_option_",
    "suggested_post_(?!info)|users?_shared|chat_shared|connected_website|write_access_allowed",
    "passport_data|web_app_data|proximity_alert_triggered|managed_bot_created",
  ].join("|")})`,
);

/** Telegram's apps cut a long paste into messages, each ending shortly before 4,096 characters. */
const SHORTEST_CUT_TEXT = 3500;

/** Gives our id for a message id of Telegram's in the same chat. */
type IdOf = (telegramId: number) => string;

/** Translates a message. A service message, such as a member joining, gives `undefined`. */
export function toInbound(message: WireMessage, idOf: IdOf, me: Me): InboundMessage | undefined {
  const { text, attachments, namesBot } = read(message, me);
  if (text === "") {
    if (Object.keys(message).some((field) => SERVICE.test(field))) return undefined;
    if (attachments.length === 0) attachments.push({ kind: "other", name: "unsupported message" });
  }
  // In a topic, a message that replies to nothing seems to reply to the topic's creation.
  const parent = message.reply_to_message?.forum_topic_created
    ? undefined
    : message.reply_to_message;
  const quote = quoteOf(message, parent, idOf, me);
  const origin = message.forward_origin;
  return {
    id: idOf(message.message_id),
    sender: senderOf(message),
    text,
    sentAt: message.date === undefined ? Date.now() : message.date * 1000,
    direct: message.chat.type === "private",
    ...(message.chat.title && { chatName: message.chat.title }),
    callsBot: !origin && (namesBot || parent?.from?.id === me.id),
    // With `sender_chat`, `from` is a placeholder. A linked channel's posts are a feed, not talk.
    fromBot: Boolean(message.sender_chat ? message.is_automatic_forward : message.from?.is_bot),
    ...((message.text ?? "").length >= SHORTEST_CUT_TEXT && { mayBeCut: true }),
    ...(quote && { quote }),
    ...(attachments.length > 0 && { attachments }),
    ...(message.media_group_id && { album: message.media_group_id }),
    ...(origin && { forward: forwardOf(origin) }),
  };
}

function forwardOf(origin: WireOrigin): NonNullable<InboundMessage["forward"]> {
  const [author, party] = [authorOf(origin), partyOf(origin)];
  return { ...(author && { author }), ...(party && { authorId: String(party.id) }) };
}

function read(
  content: WireContent,
  me: Me,
): { text: string; attachments: Attachment[]; namesBot: boolean } {
  let namesBot = false;
  let isFirst = true;
  function write(run: Formatted): string {
    if (run.text === "") return "";
    namesBot ||= mentionsBot(run, me) || (isFirst && commandsBot(run, me));
    const markdown = toMarkdown(isFirst ? unformatCommand(run, me) : run, me);
    isFirst = false;
    return markdown;
  }
  const rich = content.rich_message ? readRich(content.rich_message, me, write) : undefined;
  const typed = content.text ?? content.caption ?? "";
  const entities = content.entities ?? content.caption_entities ?? [];
  const text = rich?.text || write({ text: typed, entities });
  const attachments = [
    ...contentsOf(content, me),
    ...(rich?.attachments ?? []),
    ...extrasOf(content, text),
  ];
  return { text, attachments, namesBot };
}

function quoteOf(
  message: WireMessage,
  parent: WireContent | undefined,
  idOf: IdOf,
  me: Me,
): InboundMessage["quote"] {
  const { external_reply: external, reply_to_story: story, quote: chosen } = message;
  const quoted = parent ?? external ?? (story && { story }) ?? (chosen && {});
  if (!quoted) return undefined;
  // Of a message in another chat, Telegram gives no text but the excerpt.
  const whole = parent ? read(parent, me) : { text: "", attachments: contentsOf(quoted, me) };
  const item = itemOf(
    quoted,
    message.reply_to_checklist_task_id ?? message.reply_to_poll_option_id,
  );
  const excerpt = chosen && toMarkdown({ text: chosen.text, entities: chosen.entities ?? [] }, me);
  const origin = external?.origin;
  const elsewhere = origin ? authorOf(origin) : story?.chat && nameOf(story.chat);
  const author = parent
    ? (parent.sender_chat ?? parent.from)
    : ((origin && partyOf(origin)) ?? story?.chat);
  return {
    ...(parent?.message_id !== undefined && { id: idOf(parent.message_id) }),
    ...(author && { sender: String(author.id) }),
    name: parent ? writerOf(parent) : (elsewhere ?? SOMEONE),
    text: excerpt ?? item ?? whole.text,
    ...(whole.attachments.length > 0 && { attachments: whole.attachments }),
  };
}

function writerOf(content: WireContent): string {
  const { name } = senderOf(content);
  const origin = content.forward_origin;
  // A linked channel forwards its own posts.
  if (!origin || content.is_automatic_forward) return name;
  return `${authorOf(origin) ?? SOMEONE}, forwarded by ${name}`;
}
