/** Escapes, code and addresses. Code keeps its backticks, or Discord would read marks in it. */
const LITERAL = /\\.|```[\s\S]*?```|``.+?``|`[^`]+`|https?:\/\/[^\s<]*[^\s<*~]/.source;
const LINK = /\[((?:[^[\]]|\[[^[\]]*\])+)\]\((?=<?https?:)/.source;

const LINKS = new RegExp(`${LITERAL}|${LINK}`, "g");
const MARKS = new RegExp(`${LITERAL}|(\\*+|~~|^#{1,3} )`, "gm");

/** A part without its emphasis and headings, and with its addresses written out. Never longer. */
export function plainText(markup: string): string {
  const text = markup.replace(LINKS, (match, label?: string) => (label ? `${label} (` : match));
  const marks = Array.from(text.matchAll(MARKS), ([, mark]) => mark?.[0]);
  // Only a mark that nothing could pair with is written without a backslash.
  const isAlone = (sign?: string): boolean =>
    sign !== "#" && marks.indexOf(sign) === marks.lastIndexOf(sign);
  const plain = text.replace(MARKS, (match, mark?: string) =>
    mark && !isAlone(mark[0]) ? "" : match,
  );
  return plain.trim() || markup;
}
