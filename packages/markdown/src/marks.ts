// Markdown sees emphasis and escapes in much that programmers write, such as `*.ts` or `__init__`.
// These rules tell such text from real formatting. In doubt a mark stays as typed, since a stray
// asterisk does less harm than a changed glob.

import type { StateInline, Token } from "markdown-it";

/** Scripts that put no spaces between words, or none between a word and its particle. */
const UNSPACED =
  "[\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{scx=Hang}\\p{sc=Thai}\\p{sc=Laoo}\\p{sc=Khmr}]";
const LETTER = `(?:(?!${UNSPACED})[\\p{L}\\p{N}])`;

type Rule = readonly [before: string, mark: string, after: string];

const NEVER_OPENS: readonly Rule[] = [
  [LETTER, ".+", `(?!${UNSPACED}|[\\u3000-\\u303f\\uff00-\\uffef])`], // a*b, x**2
  ["[\\\\=$^%@#&<]", ".+", "[!-~]"], // dir\*x, q=*a
  ["[./)\\]}+]", "\\*", "[!-~]"], // .*a, src/*a, (a)*b
  ["[./)\\]}+]", "\\*\\*+", "[\\d./(-]"], // src/**/a, (a)**2
  ["[./)\\]}[{+,:?-]", "_+", ""], // self._a, a[_i]
  ["", "[*_]", "[.,/;:)\\]}=?\\\\>]"], // *.ts, count(*)
  ["", "\\*", "_"], // *_test.go
  ["", "\\*\\*+", "(?:/\\*|[,;)\\]}])"], // **/*.ts
];

const NEVER_CLOSES: readonly Rule[] = [
  ["", "[*_]", `(?:\\.?${LETTER}|[([])`], // *a*b, *a*.txt, (*a)*(b)
  ["[/([{=\\\\<]", "[*_]", ""], // src/*, count(*)
  ["(?:_|\\b(?:char|int|void|float|double)|\\w_t)", "\\*", ""], // test_*, char*
  [LETTER, "\\*\\*+", "\\d"], // x**2
  ["/", "\\*\\*+", "(?:/|\\.\\w)"], // src/**/a
];

const NEVER_OPENS_OR_CLOSES: readonly Rule[] = [
  ["", "(?:.{4,}|~~~)", ""],
  ['"', "\\*", '"'],
  ["'", "\\*", "'"],
];

/** Builds one pattern from `rules`, for a string of the form `before NUL marks NUL after`. */
const anyOf = (rules: readonly Rule[]): RegExp =>
  new RegExp(rules.map(([before, mark, after]) => `${before}\0${mark}\0${after}`).join("|"), "u");

type State = typeof StateInline;

/** Extends the parser's state so that the marks that the rules above match are not emphasis. */
export function withLiteralMarks(Base: State): State {
  const neverOpens = anyOf([...NEVER_OPENS, ...NEVER_OPENS_OR_CLOSES]);
  const neverCloses = anyOf([...NEVER_CLOSES, ...NEVER_OPENS_OR_CLOSES]);
  return class extends Base {
    override scanDelims(
      start: number,
      canSplitWord: boolean,
    ): ReturnType<StateInline["scanDelims"]> {
      const { can_open, can_close, length } = super.scanDelims(start, canSplitWord);
      const end = start + length;
      const before = this.src.slice(Math.max(0, start - 7), start);
      const run = `${before}\0${this.src.slice(start, Math.min(end, start + 4))}\0${this.src.slice(end, end + 3)}`;
      return {
        can_open: can_open && !neverOpens.test(run),
        can_close: can_close && !neverCloses.test(run),
        length,
      };
    }
  };
}

/** Whether two marks that Markdown paired belong to a name or a pattern, given what is inside. */
export function isLiteralPair(mark: string, first: Token, last: Token): boolean {
  const [head, tail] = [first, last].map(({ type, content }) => (type === "text" ? content : ""));
  const whole = first === last ? head : "";
  if (mark.startsWith("_") && `${head}${tail}`.includes("_")) return true; // _GNU_SOURCE_
  if (mark === "__") return /^\w+$/.test(whole ?? ""); // __init__
  if (mark === "**") return head?.[0] === "/" && tail?.at(-1) === "/"; // **/dist/**
  return mark.length === 1 && /^[!-/:-@[-`{-~]+$|[;{]\n/.test(whole ?? ""); // *-*, lines of C
}

const ESCAPED_PAIR = /(?<![\w:.\\])((?:\\[*_~`]){1,3})([^\\\n`]{1,200})\1(?!\w)/y;
const ESCAPED_BLOCK = /(?<=^|\n)(?:\\(?:#+|[>*+-])|\d{1,9}\\\.)(?= )/y;

/**
 * A markdown-it rule for backslashes. A backslash escapes only what would have been formatting: a
 * pair of marks, or the mark that starts a line. Any other backslash belongs to a path, a pattern
 * or a command, and stays.
 */
export function escapes(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  if (pos > 0 && src[pos] !== "\\") return false;
  ESCAPED_PAIR.lastIndex = ESCAPED_BLOCK.lastIndex = pos;
  const escaped = (ESCAPED_PAIR.exec(src) ?? ESCAPED_BLOCK.exec(src))?.[0];
  const typed = escaped ?? (src.startsWith("\\`", pos) ? "\\`" : undefined);
  if (typed === undefined || pos + typed.length > state.posMax) return false;
  if (!silent) state.pending += escaped?.replaceAll("\\", "") ?? typed;
  state.pos += typed.length;
  return true;
}
