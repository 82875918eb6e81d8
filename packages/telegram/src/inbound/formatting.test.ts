import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { me, translate } from "../../test/translate.js";

/** Each mark is a type, the words that it covers, and its other fields. */
const formatted = (text, marks) =>
  translate({
    text,
    entities: marks.map(([type, words, rest]) => ({
      type,
      offset: text.indexOf(words),
      length: words.length,
      ...rest,
    })),
  });

const url = "https://example.com/";

describe("formatting", () => {
  it.each([
    ["buy milk eggs", [["strikethrough", "eggs"]], "buy milk ~~eggs~~"],
    [
      "a b c d",
      [
        ["bold", "a"],
        ["italic", "b"],
        ["underline", "c"],
        ["spoiler", "d"],
      ],
      "**a** *b* __c__ ||d||",
    ],
    ["👨‍👩‍👧 𝒳 is it", [["bold", "is"]], "👨‍👩‍👧 𝒳 **is** it"],
    ["a😀b", [["bold", "a\ud83d"]], "**a😀**b"],
    ["one two three", [["bold", " two "]], "one **two** three"],
    [
      "one two three",
      [
        ["italic", "two"],
        ["bold", "one two three"],
      ],
      "**one *two* three**",
    ],
    [
      "one two three",
      [
        ["bold", "one two"],
        ["strikethrough", "two three"],
      ],
      "**one ~~two~~** ~~three~~",
    ],
    [
      "onetwo",
      [
        ["bold", "one"],
        ["bold", "two"],
      ],
      "**onetwo**",
    ],
    ["one\n\ntwo\nthree", [["bold", "one\n\ntwo\nthree"]], "**one**\n\n**two\nthree**"],
    [
      "run a*b now",
      [
        ["code", "a*b"],
        ["bold", "b now"],
      ],
      "run **`a*b` now**",
    ],
    ["run `a` now", [["code", "`a`"]], "run `` `a` `` now"],
    [
      "see\n  f(1)\n\n```\nok",
      [["pre", "  f(1)\n\n```", { language: "py" }]],
      "see\n````py\n  f(1)\n\n```\n````\nok",
    ],
    ["see f(1) ok", [["pre", "f(1)"]], "see \n```\nf(1)\n```\n ok"],
    [
      "said\none\n\ntwo\nreally?",
      [
        ["blockquote", "one\n\ntwo"],
        ["bold", "two"],
      ],
      "said\n> one\n>\n> **two**\n\nreally?",
    ],
    [
      "one\ntwo",
      [
        ["blockquote", "one"],
        ["blockquote", "two"],
      ],
      "> one\n\n> two",
    ],
    [
      "a\nb",
      [
        ["expandable_blockquote", "a\nb"],
        ["pre", "b"],
      ],
      "> a\n> ```\n> b\n> ```",
    ],
    [
      "the big docs",
      [
        ["text_link", "the big docs", { url }],
        ["bold", "big"],
      ],
      `[the **big** docs](${url})`,
    ],
    ["wiki", [["text_link", "wiki", { url: `${url}a_(b)` }]], `[wiki](<${url}a_(b)>)`],
    ["ask Bo", [["text_mention", "Bo", { user: { id: 5 } }]], "ask [Bo](tg://user?id=5)"],
    ["at noon", [["date_time", "noon", { unix_time: 43_200 }]], "at noon (1970-01-01 12:00 UTC)"],
    ["at noon", [["date_time", "noon", { unix_time: 1e18 }]], "at noon"],
    [
      "*a* _b_ #c <d>",
      [
        ["hashtag", "#c"],
        ["sparkle", "_b_"],
      ],
      "*a* _b_ #c <d>",
    ],
    [
      "one two",
      [
        ["bold", "two", { length: 99 }],
        ["italic", "one", { offset: -1 }],
      ],
      "one **two**",
    ],
  ])("of %j with %j is %j", (text, marks, markdown) => {
    expect(formatted(text, marks).text).toBe(markdown);
  });

  it.each([
    [
      "/new",
      [
        ["bot_command", "/new"],
        ["bold", "/new"],
      ],
      "/new",
      true,
    ],
    [
      "/model opus",
      [
        ["bot_command", "/model"],
        ["code", "opus"],
      ],
      "/model opus",
      true,
    ],
    [
      "Keep /new",
      [
        ["italic", "Keep /new"],
        ["text_mention", "Keep", { user: me }],
        ["bot_command", "/new"],
      ],
      "@keeper_bot /new",
      true,
    ],
    [
      "/help me not you",
      [
        ["bot_command", "/help"],
        ["bold", "not"],
      ],
      "/help me **not** you",
      true,
    ],
    [
      "@keeper_bot hi",
      [
        ["mention", "@keeper_bot"],
        ["bold", "@keeper_bot hi"],
      ],
      "**@keeper_bot hi**",
      true,
    ],
    ["/new", [["code", "/new"]], "`/new`", false],
    [
      "/new",
      [
        ["blockquote", "/new"],
        ["bot_command", "/new"],
      ],
      "> /new",
      false,
    ],
  ])("of the call %j with %j is %j", (typed, marks, text, callsBot) => {
    expect(formatted(typed, marks)).toMatchObject({ text, callsBot });
  });

  it("keeps every letter in order, and closes each mark, however the entities overlap", () => {
    const type = fc.constantFrom(..."bold strikethrough spoiler code pre blockquote".split(" "));
    const entities = fc.array(fc.record({ type, offset: fc.nat(20), length: fc.nat(20) }));
    const text = fc.string({ unit: fc.constantFrom("a", "b", "😀", " ", "\n"), maxLength: 20 });
    const property = fc.property(text, entities, (text, entities) => {
      const markdown = translate({ text, entities }).text;
      expect(markdown.replace(/[*~|`>\s]/g, "")).toBe(text.replace(/\s/g, ""));
      expect(markdown).not.toMatch(/\p{Cs}/u);
      for (const mark of ["**", "~~", "||"]) expect(markdown.split(mark).length % 2).toBe(1);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
