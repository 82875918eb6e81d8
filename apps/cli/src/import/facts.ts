const FRONT_MATTER = /^---\n.*?\n---\n/s;
const COMMENT = /<!--.*?(?:-->|$)/gs;
const HEADING = /^(#{1,6})\s+(.*)/;
const ITEM = /^(\s*)(?:[-*+]|\d+[.)])\s+(.*)/;
const BREAK = /^\s*(?:[-*_]{3,}\s*)?$/;
/** OpenClaw's template has labels that nobody has filled in, and hints in italics. */
const UNFILLED = /^(?:[^:]*:)?\s*(?:[_*]\(.*\)[_*])?$|^_[^_]+_$/;

/**
 * Cuts Markdown into statements that can stand alone: one for each list item or paragraph. Each
 * begins with its heading and with the items above it, since "Allergic to nuts" needs its "Ada".
 */
export function splitIntoFacts(markdown: string): string[] {
  const text = markdown.replace(/\r\n?/g, "\n").replace(FRONT_MATTER, "").replace(COMMENT, "");
  const statements: { topics: string[]; text: string }[] = [];
  let heading: string[] = [];
  let parents: { indent: number; text: string }[] = [];
  let continues = false;

  for (const line of text.replaceAll("**", "").split("\n")) {
    const [, marks, title] = HEADING.exec(line) ?? [];
    const [, indent = "", item] = ITEM.exec(line) ?? [];
    const last = statements.at(-1);
    const isBreak = title !== undefined || BREAK.test(line);
    if (title !== undefined) {
      // The file's own title says nothing about what follows.
      heading = marks === "#" && /\b(user|memory)\b/i.test(title) ? [] : [title];
      parents = [];
    } else if (!isBreak && item === undefined && continues && last) last.text += ` ${line.trim()}`;
    else if (!isBreak) {
      parents = parents.filter((parent) => parent.indent < indent.length);
      const own = (item ?? line).trim();
      statements.push({ topics: [...heading, ...parents.map((it) => it.text)], text: own });
      parents.push({ indent: indent.length, text: own });
    }
    continues = !isBreak;
  }
  return statements
    .filter(({ text }) => !UNFILLED.test(text))
    .map(({ topics, text }) =>
      [...topics.map((it) => it.trim().replace(/:$/, "")), text].join(": "),
    );
}
