// A reply is sent as rich text, in which a style or a mention is structure and never markup. So
// the words show as typed, and nothing in them can ping.
import { shorten } from "@turnkeeper/channel-kit";
import type { Button } from "@turnkeeper/core/adapter";
import type { Formatted, Span } from "@turnkeeper/markdown";
import { isUserGroup } from "../api/ids.js";

const LONGEST_LABEL = 75;

const STYLES: Partial<Record<Span["type"], string>> = {
  bold: "bold",
  heading: "bold",
  italic: "italic",
  strikethrough: "strike",
  code: "code",
};

/** Slack makes no link of an address in rich text by itself. */
const ADDRESS = /https?:\/\/[^\s<>`]*[^\s<>`.,:;!?"')\]*_~]/g;

/**
 * A wrong ping cannot be taken back, so a tag such as `<!channel>` is also broken by an invisible
 * character, in case any of Slack's views reads the text as markup.
 */
const withoutTags = (text: string): string =>
  text.replace(/<(?=!(?:channel|here|everyone|group|subteam)\b|@[UW][A-Z\d]+[|>])/g, "<\u2060");

/** Escapes the three characters that have a meaning in a message's `text`. */
export const escapeText = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function withLinks({ text, spans }: Formatted): Span[] {
  const links = [...text.matchAll(ADDRESS)]
    .map(
      ({ 0: url, index }): Span => ({ type: "link", url, start: index, end: index + url.length }),
    )
    .filter((link) => URL.canParse(text.slice(link.start, link.end)))
    .filter(
      (link) =>
        !spans.some(
          ({ type, start, end }) =>
            ["code", "pre", "link"].includes(type) && start < link.end && end > link.start,
        ),
    );
  return [...spans, ...links];
}

/** A stretch of text over which the same spans lie. */
interface Run {
  text: string;
  spans: Span[];
}

interface Section {
  type: string;
  runs: Run[];
}

function sectionType(spans: readonly Span[]): string {
  if (spans.some(({ type }) => type === "pre")) return "rich_text_preformatted";
  return spans.some(({ type }) => type === "blockquote") ? "rich_text_quote" : "rich_text_section";
}

/** Cuts a part wherever a span begins or ends, and groups the pieces into text, quotes and code. */
function sectionsOf(part: Formatted): Section[] {
  const all = withLinks(part);
  const edges = new Set([part.text.length, ...all.flatMap(({ start, end }) => [start, end])]);
  const sections: Section[] = [];
  let from = 0;
  for (const to of [...edges].filter((edge) => edge > 0).sort((a, b) => a - b)) {
    const spans = all.filter(({ start, end }) => start <= from && end >= to);
    const [type, run] = [sectionType(spans), { text: part.text.slice(from, to), spans }];
    const last = sections.at(-1);
    if (last?.type === type) last.runs.push(run);
    else sections.push({ type, runs: [run] });
    from = to;
  }
  return sections;
}

function elementOf({ text, spans }: Run): object {
  const styles = spans.flatMap(({ type }) => STYLES[type] ?? []);
  const url = spans.find((span) => span.type === "link")?.url;
  return {
    ...(url === undefined ? { type: "text" } : { type: "link", url }),
    text: withoutTags(text),
    ...(styles.length > 0 && { style: Object.fromEntries(styles.map((name) => [name, true])) }),
  };
}

/** Each section starts a line by itself, so the line break between two of them is left out. */
function elementsOf({ type, runs }: Section, index: number, all: readonly Section[]): object[] {
  return runs.flatMap(({ text, spans }, at) => {
    if (type === "rich_text_preformatted") return elementOf({ text, spans: [] });
    const rest = at === 0 && index > 0 ? text.replace(/^\n/, "") : text;
    const isBeforeSection = at === runs.length - 1 && index < all.length - 1;
    const shown = isBeforeSection ? rest.replace(/\n$/, "") : rest;
    // Slack refuses an empty element.
    return shown === "" ? [] : elementOf({ text: shown, spans });
  });
}

export function textBlock(part: Formatted): object {
  const sections = sectionsOf(part)
    .map((section, at, all) => ({ type: section.type, elements: elementsOf(section, at, all) }))
    .filter(({ elements }) => elements.length > 0);
  return { type: "rich_text", elements: sections };
}

/** The tags that notify these people and user groups. */
export const mentionTags = (ids: readonly string[]): string =>
  ids.map((id) => (isUserGroup(id) ? `<!subteam^${id}>` : `<@${id}>`)).join(" ");

export const mentionBlock = (ids: readonly string[]): object => ({
  type: "section",
  text: { type: "mrkdwn", text: mentionTags(ids), verbatim: true },
});

export function buttonBlocks(buttons: readonly Button[] = []): object[] {
  const elements = buttons.map(({ label, value }) => ({
    type: "button",
    text: { type: "plain_text", text: shorten(withoutTags(label), LONGEST_LABEL) },
    action_id: value,
    value,
  }));
  return elements.length > 0 ? [{ type: "actions", elements }] : [];
}
