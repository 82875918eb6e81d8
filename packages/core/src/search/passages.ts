import { clip } from "../text/quote.js";
import { splitText } from "../text/split.js";

/** A piece of a document that is searched and shown as a whole. */
export interface Passage {
  file: string;
  /** The headings above the passage, outermost first, such as "Billing > Refunds". */
  heading: string | undefined;
  text: string;
}

const PASSAGE_CHARS = 1200;
const HEADING_CHARS = 120;

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:)([\s\S]{0,4000}?)\n---[ \t]*(?:\n|$)/;
const TITLE = /^title:[ \t]*["']?(.*[^\s"'])/m;
const FENCE = /^[ \t]*(`{3,}(?!.*`)|~{3,})/;
const HASH_HEADING = /^ {0,3}(#{1,6})\s+(\S.*)/;
const UNDERLINE = /^ {0,3}(?:(={3,})|-{3,})\s*$/;

interface Heading {
  level: number;
  title: string;
}

interface Section {
  heading?: Heading | undefined;
  lines: string[];
}

const headingOf = (level: number, typed: string): Heading => ({
  level,
  title: clip(typed.trim(), HEADING_CHARS).replace(/\s#+$/, ""),
});

/** The heading that `line` is or underlines. An underlined title is taken off `before`. */
function takeHeading(line: string, before: string[]): Heading | undefined {
  const [, hashes, title = ""] = HASH_HEADING.exec(line) ?? [];
  if (hashes) return headingOf(hashes.length, title);
  const underline = UNDERLINE.exec(line);
  // Below a paragraph of several lines, dashes are more likely meant as a rule.
  const isTitle = underline && before.at(-1)?.trim() && !before.at(-2)?.trim();
  return isTitle ? headingOf(underline[1] ? 1 : 2, before.pop() ?? "") : undefined;
}

/** Cuts a document at its headings. A `#` in a code block begins none. */
function* sectionsOf(text: string): Generator<Section> {
  const [frontMatter = "", fields = ""] = FRONT_MATTER.exec(text) ?? [];
  const title = TITLE.exec(fields)?.[1];
  let section: Section = { heading: title ? headingOf(0, title) : undefined, lines: [] };
  let openFence: string | undefined;
  for (const line of text.slice(frontMatter.length).split("\n")) {
    const fence = FENCE.exec(line)?.[1];
    const heading = openFence || fence ? undefined : takeHeading(line, section.lines);
    if (!openFence) openFence = fence;
    else if (fence?.startsWith(openFence)) openFence = undefined;
    if (heading) {
      yield section;
      section = { heading, lines: [] };
    } else section.lines.push(line);
  }
  yield section;
}

/** The passages of a Markdown or text file, in order. */
export function* passagesOf(file: string, content: string): Generator<Passage> {
  let above: Heading[] = [];
  /** A heading with no text of its own. It is a passage unless deeper headings follow it. */
  let bare: { level: number; passage: Passage } | undefined;
  for (const { heading: own, lines } of sectionsOf(content.replace(/\r\n?/g, "\n"))) {
    if (own) above = [...above.filter(({ level }) => level < own.level), own];
    if (bare && own && own.level <= bare.level) yield bare.passage;
    const heading = above.map(({ title }) => title).join(" > ") || undefined;
    const body = lines.join("\n").trim();
    bare = own && !body ? { level: own.level, passage: { file, heading, text: "" } } : undefined;
    for (const { start, end } of splitText(body, PASSAGE_CHARS))
      yield { file, heading, text: body.slice(start, end).trim() };
  }
  if (bare) yield bare.passage;
}
