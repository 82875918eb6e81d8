import { describe, expect, it, vi } from "vitest";
import { format } from "./format.js";
import { TextBuilder } from "./formatted.js";
import { split } from "./split.js";

const styles = ({ text, spans }) =>
  spans
    .filter(({ type }) => type !== "marker")
    .map(({ type, start, end }) => `${type}|${text.slice(start, end)}`);

describe("markup", () => {
  it.each([
    ["这是**“重点”**内容", "这是“重点”内容", ["bold|“重点”"]],
    ["API**重要**です、*強調*です", "API重要です、強調です", ["bold|重要", "italic|強調"]],
    ["**a**/**b** non-**c** **D**ef", "a/b non-c Def", ["bold|a", "bold|b", "bold|c", "bold|D"]],
    ["**.env** **/new** **src/**", ".env /new src/", ["bold|.env", "bold|/new", "bold|src/"]],
    ["*Done.* (_a_) *b*'s", "Done. (a) b's", ["italic|Done.", "italic|a", "italic|b"]],
    ["**Use src/**/*.ts now**", "Use src/**/*.ts now", ["bold|Use src/**/*.ts now"]],
    ["**__init__**", "__init__", ["bold|__init__"]],
    ['![a](https://example.com "b")', "a (b)", ["link|a"]],
    ["[](https://example.com/)", "https://example.com/", ["link|https://example.com/"]],
    ["\\# a\n\n1\\. b", "# a\n\n1. b", []],
    ["> a\nb", "a\nb", ["blockquote|a"]],
    ["1. a  \n   b\n\n   c\nd", "1. a\n   b\n\n   c\nd", []],
    ["a\r\n\r\n---\r\n\r\nb", "a\n\n———\n\nb", []],
    ["if a:\n\n    *b*", "if a:\n\n    *b*", ["pre|    *b*"]],
    ["```\nSay: ```js\n```", "Say: ```js", ["pre|Say: ```js"]],
  ])("reads %j", (markdown, text, expected) => {
    const formatted = format(markdown);
    expect([formatted.text, styles(formatted)]).toEqual([text, expected]);
  });
});

describe("a table", () => {
  it("is aligned by display width, as its rule asks", () => {
    const { text, spans } = format("|名前|n|c|\n|-|-:|:-:|\n|👨‍👩‍👧❤️|1|abc|\n|e\u0301|200|");
    expect(text.split("\n")).toEqual([
      "名前 |   n |  c",
      "-----+-----+----",
      "👨‍👩‍👧❤️ |   1 | abc",
      "e\u0301    | 200",
    ]);
    expect(spans).toEqual([{ type: "pre", start: 0, end: text.length }]);
  });

  it("becomes records, with its cells' formatting, once a phone would wrap it", () => {
    const table = (width) => format(`|a|b|\n|-|-|\n|*c*|${"x".repeat(width)}|\n||\`d|e\`<br>f|`);
    const { text } = format(`|a|b|\n|-|-|\n|c|${"天".repeat(17)}|`);
    expect(text).toBe(`a: c\nb: ${"天".repeat(17)}`);
    expect(format(`|a|b|\n|-|-|\n|c|${"天".repeat(16)}|`).spans[0].type).toBe("pre");
    expect(table(40).text).toBe(`a: c\nb: ${"x".repeat(40)}\n\nb: d|e\nf`);
    expect(styles(table(40))).toEqual(["bold|a", "italic|c", "bold|b", "bold|b", "code|d|e"]);
  });

  it("keeps an empty column's name, and a cell that has no column", () => {
    expect(format("|a|b|\n|-|-|\n|~~c~~||d|").text).toBe("a: c\nd\n\nb");
  });

  it("is found after a line of text, and ends at one", () => {
    expect(format("See\na|b\n-|-\nc|d\nBye").text).toBe("See\na | b\n--+--\nc | d\nBye");
  });
});

describe("costly text", () => {
  it("gives 3,000 columns and 3,000 short rows a line for each cell", () => {
    const markdown = `${"|a".repeat(3000)}|\n${"|-".repeat(3000)}|\n${"|x|\n".repeat(3000)}`;
    const { text } = format(markdown);
    expect(text.match(/^a: x$/gm)).toHaveLength(3000);
    expect(text.length).toBeLessThan(2 * markdown.length);
  });

  it.each([
    ["a long header over many rows", `|${"h".repeat(5000)}|\n|-|${"\n|x|".repeat(3000)}`],
    ["40,000 underscores", "_".repeat(40_000)],
    ["a paragraph of marks", "*a*,".repeat(6000)],
    ["too many lines", "- a\n".repeat(10_001)],
    ["too long a text", `**a** ${"b".repeat(250_000)}`],
  ])("leaves %s as it is", (_, markdown) => {
    expect(format(markdown)).toEqual({ text: markdown, spans: [] });
  });

  it("goes as it is if its layout fails", () => {
    vi.spyOn(TextBuilder.prototype, "append").mockImplementationOnce(() => {
      throw new RangeError("Invalid string length");
    });
    expect(format("a|b\n-|-")).toEqual({ text: "a|b\n-|-", spans: [] });
  });

  it.each(["> ", "- ", "> 1. "])("keeps what is nested 1,000 deep in %j", (mark) => {
    const { text } = format(`${mark.repeat(1000)}deep\n\nend`);
    expect(text).toMatch(/deep\n\nend$/);
  });
});

describe("split", () => {
  const parts = (markdown) => split(format(markdown), 12, () => true);

  it("keeps the indentation of code at the start of a part", () => {
    const [, second] = parts("while a:\n    b()");
    expect([second.text, styles(second)]).toEqual(["    b()", ["code|    b()"]]);
  });

  it("does not take a list's indentation for code", () => {
    const [, second] = parts("- aaaaaaa\n  bbb");
    expect([second.text, styles(second)]).toEqual(["bbb", []]);
  });
});
