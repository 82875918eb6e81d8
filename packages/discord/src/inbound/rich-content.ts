// What people read in a message besides its text and files.

import type { Body, Component, Embed, Emoji, Poll } from "../api/message.js";
import { formatTime } from "./markup.js";

export interface RichContent {
  name: string;
  text: string;
}

const join = (separator: string, ...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

const labelled = (label: string, value: string | undefined): string | undefined =>
  value && `${label}: ${value}`;

const linked = (label: string | undefined, url: string | undefined): string | undefined =>
  label && url ? `[${label}](${url})` : label || url;

const emojiText = (emoji: Emoji | undefined): string | undefined =>
  emoji?.id && emoji.name ? `:${emoji.name}:` : emoji?.name;

/** Components and all that they hold, in reading order. */
export const flatten = (components: readonly Component[]): Component[] =>
  components.flatMap((one) => [
    one,
    ...flatten([...one.components, ...one.items, ...(one.accessory ? [one.accessory] : [])]),
  ]);

function componentText({ content, emoji, label, url, placeholder, options }: Component): string {
  const choices = options.map((option) => join(": ", option.label, option.description));
  return join(
    "\n",
    content,
    labelled("Button", linked(join(" ", emojiText(emoji), label), url)),
    labelled("Menu", join("\n- ", placeholder ?? (choices.length > 0 && "Choose"), ...choices)),
  );
}

const componentsText = (components: readonly Component[]): string =>
  join("\n", ...flatten(components).map(componentText));

const embedText = (embed: Embed): string =>
  join(
    "\n",
    embed.provider?.name,
    embed.author?.name,
    linked(embed.title, embed.url),
    embed.description,
    ...embed.fields.map(({ name, value }) => join(": ", name, value)),
    componentsText(embed.components),
    labelled("Thumbnail", embed.thumbnail?.description),
    labelled("Video", embed.video?.url),
    embed.footer?.text,
    formatTime(embed.timestamp),
  );

/** Whether Discord made the embed from a link in the text. An app's own embeds are `rich`. */
function isLinkPreview({ type = "rich", url, fields }: Embed, content: string): boolean {
  if (url === undefined) return false;
  // A preview's address is the one after redirects, so it may differ from the link.
  return type === "rich" ? content.includes(url) && fields.length === 0 : /https?:/i.test(content);
}

export const ownEmbeds = ({ embeds, content }: Body): Embed[] =>
  embeds.filter((embed) => !isLinkPreview(embed, content));

function pollText({ question, answers, results, allow_multiselect, expiry }: Poll): string {
  const lines = answers.map(({ answer_id, poll_media: { emoji, text } }) => {
    const votes = results?.answer_counts.find(({ id }) => id === answer_id)?.count;
    return join(" ", "-", emojiText(emoji), text, Boolean(votes) && `(votes: ${votes})`);
  });
  return join(
    "\n",
    question?.text,
    ...lines,
    allow_multiselect && "Several answers are allowed.",
    labelled("Ends", formatTime(expiry)),
  );
}

export function richContentOf(body: Body): RichContent[] {
  const { poll, activity, application, interaction, shared_client_theme: theme } = body;
  const stickers = body.sticker_items.length > 0 ? body.sticker_items : body.stickers;
  const components = componentsText(body.components);
  const user = interaction?.user?.global_name ?? interaction?.user?.username ?? "Somebody";
  return [
    interaction?.name ? { name: "command", text: `${user} used /${interaction.name}` } : [],
    stickers.map(({ name, description }) => ({
      name: "sticker",
      text: join(": ", name, description),
    })),
    poll ? { name: "poll", text: pollText(poll) } : [],
    ownEmbeds(body).map((embed) => ({ name: "embed", text: embedText(embed) })),
    components ? { name: "interactive message", text: components } : [],
    activity ? { name: "activity invite", text: application?.name ?? "" } : [],
    theme ? { name: "theme", text: theme.colors.join(", ") } : [],
  ].flat();
}
