// Discord keeps a post as Markdown, and its apps render that. This is as much of it as the bot writes.

import { element } from "./dom.js";

const MARKUP =
  /\\(?<escaped>[^\p{L}\p{N}\s])|```\w*\n(?<block>[\s\S]*?)\n```|(?<ticks>``?)(?<code>.+?)\k<ticks>|(?<mark>\*\*|~~|\*)(?=\S)(?<inner>(?:\\.|[^\\\n])+?)\k<mark>(?!\*)|\[(?<label>(?:\\.|[^\\\]\n])+)\]\(https?:[^\s)]+\)/gu;
const STYLES: Readonly<Record<string, string>> = { "**": "bold", "*": "italic", "~~": "struck" };

/** Shows a post as its platform does. */
export type Render = (post: string) => (Element | string)[];

export function rendered(markdown: string): (Element | string)[] {
  const nodes: (Element | string)[] = [];
  let done = 0;
  for (const { 0: match, index, groups = {} } of markdown.matchAll(MARKUP)) {
    const { escaped, block, code, mark = "", label, inner = label } = groups;
    const styled = inner && element("span", STYLES[mark] ?? "", ...rendered(inner));
    nodes.push(
      markdown.slice(done, index),
      escaped ?? styled ?? element("code", "", block ?? code ?? ""),
    );
    done = index + match.length;
  }
  return [...nodes, markdown.slice(done)];
}
