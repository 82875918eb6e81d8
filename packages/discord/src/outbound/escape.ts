import type { Formatted } from "@turnkeeper/markdown";

/** What Discord renders by itself, and a backslash would break. */
const NATIVE = [
  /https?:\/\/[^\s<]*[^\s<.,:;"')\]]/, // an address
  /<(?:a?:\w{2,32}|\/[-\w ]{1,98}):\d+>/, // a server's emoji, or a command
  /(?<!\w):[a-z\d]{1,32}(?:_[a-z\d]{1,32}){1,8}:/, // an emoji by its name
].map(({ source }) => source);

/** A backslash before a sign, the bracket of a would-be link, and a block's mark on a line. */
const ALWAYS = /\\(?![A-Za-z\d\s])|(?<=\])\(|(?=#{1,3} |> |>>> |[-*] )(?<=^ *)./.source;
const SIGNS = new RegExp(`(${NATIVE.join("|")})|(${ALWAYS})|[*_~\`|]`, "gm");

/** Unlike those of `a || b` and `a||b||c`, a spoiler's bars hug its text and stand apart from words. */
const SPOILER = /(?<![\w|)\]'"])\|\|(?=[^\s|])[^|]*[^\s|]\|\|(?![\w|])/g;

/**
 * The places in a part that need a backslash to show as typed. A mark that nothing in the part could
 * pair with needs none, which keeps notifications and copied text clean.
 */
export function placesToEscape({ text, spans }: Formatted): Set<number> {
  const has = (...types: string[]): boolean => spans.some(({ type }) => types.includes(type));
  const spoilers = new Set(
    [...text.matchAll(SPOILER)].flatMap(({ 0: { length }, index }) =>
      [0, 1, length - 2, length - 1].map((offset) => index + offset),
    ),
  );
  const canPair: Readonly<Record<string, boolean>> = {
    "*": has("bold", "italic", "heading") || /\*[^*]+\*|\*{3}/.test(text),
    // An underscore before a letter or digit closes nothing, as in snake_case.
    _: /_[^_]*_(?![A-Za-z\d])|__/.test(text),
    "~": has("strikethrough") || text.indexOf("~~") !== text.lastIndexOf("~~"),
    "`": has("code", "pre") || /`[^`]+`|`{4}/.test(text),
    "|": text.indexOf("||") !== text.lastIndexOf("||"),
  };
  const places = new Set<number>();
  // Each stretch between two edges of spans is read alone, as marks will stand between them.
  const edges = new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const markerEnds = new Set(spans.flatMap(({ type, end }) => (type === "marker" ? end : [])));
  let from = 0;
  for (const to of [...edges].sort((a, b) => a - b)) {
    // Keeps a stretch in the middle of a line from looking like the start of one.
    const lead = from > 0 && !markerEnds.has(from) && text[from - 1] !== "\n" ? "." : "";
    const stretch = lead + text.slice(from, to);
    // Most stretches have no sign, and `matchAll` would copy the long pattern for each of them.
    for (const match of stretch.search(SIGNS) < 0 ? [] : stretch.matchAll(SIGNS)) {
      const [sign, native, always] = match;
      const at = from + match.index - lead.length;
      if (!native && (always || (canPair[sign] && !spoilers.has(at)))) places.add(at);
    }
    from = to;
  }
  return places;
}
