// Slack gives a message's text in its own markup: `*bold*`, `~struck~`, and tags in angle brackets
// for mentions and links. The angle brackets and ampersands that a person typed are escaped.

const CODE = /(```[\s\S]*?```|`[^`\n]+`)/;
const TAG = /<([^<>|]+)(?:\|([^<>]*))?>/g;
/** Matches a tag too, so that the marks in an address stay as they are. */
const TAG_OR_EMPHASIS =
  /<[^<>]+>|(?<=^|[\s(_])([*~])(?=\S)((?:(?!\1)[^\n])+?)(?<=\S)\1(?=$|[\s).,:;!?_])/g;

type Names = ReadonlyMap<string, string | undefined>;

const unescapeText = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** The ids of the people and channels that a text mentions. */
export const mentionedIds = (text: string): string[] =>
  Array.from(text.matchAll(/<[@#](\w+)[|>]/g), ([, id = ""]) => id);

/** Whether the text mentions somebody outside of code. */
export const mentions = (text: string, person: string): boolean =>
  text.split(CODE).some((piece, at) => at % 2 === 0 && mentionedIds(piece).includes(person));

function readTag(target: string, label: string | undefined, names: Names): string {
  const [sign, id] = [target.charAt(0), target.slice(1)];
  if (sign === "@" || sign === "#") return sign + (names.get(id) ?? (label || id));
  // These are `<!here>`, a user group and a date. The last two carry the text that people see.
  if (sign === "!") return label || `@${id}`;
  // Slack makes a link of a typed `example.com` or mail address, and keeps the typed text as its label.
  const isAsTyped = label === target.replace(/^(?:https?:\/\/|mailto:|tel:)/, "");
  if (!label || label === target) return target;
  return isAsTyped ? label : `[${label}](${target})`;
}

/** Writes a text as Markdown, with names in place of ids. */
export function toMarkdown(text: string, names: Names): string {
  const doubled = (match: string, mark?: string): string => (mark ? mark + match + mark : match);
  return text
    .split(CODE)
    .map((piece, at) => (at % 2 === 0 ? piece.replace(TAG_OR_EMPHASIS, doubled) : piece))
    .map((piece) => piece.replace(TAG, (_, target, label) => readTag(target, label, names)))
    .map(unescapeText)
    .join("");
}
