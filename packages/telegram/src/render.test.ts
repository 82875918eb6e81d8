import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scene } from "../test/scene.js";
import { formatMarkdown } from "./markdown.js";
import { plainText, render } from "./render.js";

const spans = ({ text, entities = [] }) =>
  entities.map(({ type, offset, length, url, language }) =>
    [type, text.slice(offset, offset + length), url ?? language].filter(Boolean).join("|"),
  );

describe("render", () => {
  it.each([
    ["😀 **b** *i* ~~s~~ `c`", "😀 b i s c", ["bold|b", "italic|i", "strikethrough|s", "code|c"]],
    ["# Title\n\ntext", "Title\n\ntext", ["bold|Title"]],
    ["[`docs`](https://example.com/a_(b))", "docs", ["text_link|docs|https://example.com/a_(b)"]],
    ["```ts\n  a<b>\n\t**c**\n```", "  a<b>\n\t**c**", ["pre|  a<b>\n\t**c**|ts"]],
    ["```js a.js\nx\n```", "a.js\nx", ["pre|x|js"]],
    ["> a\n> > b", "a\nb", ["blockquote|a\nb"]],
    ["- a\n  - b\n- [x] c\n- [ ] d", "• a\n   • b\n• ☑ c\n• ☐ d", []],
    ["3. step\n   ```\n   ls\n   ```\n7. go", "3. step\nls\n7. go", ["pre|ls"]],
    [
      "|a|bb|\n|-|-|\n|**ccc**|d|",
      "a   | bb\n----+---\nccc | d",
      ["pre|a   | bb\n----+---\nccc | d"],
    ],
    ["<div>\n**b**\n</div>", "<div>\nb\n</div>", ["bold|b"]],
    ["A:\n- b\n\nC\n\n```\nd\n```\n\nE", "A:\n• b\n\nC\n\nd\n\nE", ["pre|d"]],
    ["\\*not\\*", "*not*", []],
  ])("formats %j", (markdown, text, expected) => {
    const [part, ...more] = render(markdown);
    expect([part.text, spans(part), more]).toEqual([text, expected, []]);
  });

  it.each([
    ...["Array<string>", "a_b and c_d_e", "an **unclosed mark", "__init__.py", "2*3*4 and 2**3**4"],
    ...[
      "~5~ or so",
      "a &amp; b",
      "42.",
      "-",
      "#",
      ">5 ms",
      "```",
      "<!-- hidden -->",
      "me@example.com",
    ],
    ...["[file](/tmp/a.txt)", "[dev](http://localhost:3000)", "handlers[name](event)"],
    ...["[1]: https://example.com", "https://example.com/a_b_c*d*", "C:\\Users\\ada"],
  ])("leaves %j as typed", (text) => {
    expect(render(text)).toEqual([{ text }]);
  });

  it("keeps the cells of a row that is wider than its header", () => {
    expect(render("|a|b|\n|-|-|\n|1|2|extra|")[0].text).toContain("extra");
  });

  it("gives no part for what Telegram calls empty", () => {
    expect(render("\u200b \n\u2800")).toEqual([]);
  });

  it("carries a code block's formatting into each part", () => {
    const parts = render(`\`\`\`py\n${"  pass\n".repeat(1000)}\`\`\``);
    expect(parts).toHaveLength(2);
    for (const part of parts) {
      expect(part.text).toMatch(/^ {2}pass\n.*pass$/s);
      expect(spans(part)).toEqual([`pre|${part.text}|py`]);
    }
  });

  it("splits rather than drops formatting when there are many entities", () => {
    expect(render("**b**\n\n".repeat(250)).flatMap(spans)).toEqual(Array(250).fill("bold|b"));
  });

  it.each(["[a](", "**a ", "> ", "[`` a"])("gets through 5,000 times %j", (unit) => {
    const text = `${unit.repeat(5000)}end`;
    expect(render(text).at(-1).text).toMatch(/end$/);
  });
});

const MARKS = [
  ...[
    " ",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "    ",
    "*",
    "**",
    "_",
    "__",
    "~~",
    "`",
    "\\",
  ],
  ...["\n```\n", "\n```", "\n# ", "\n> ", "\n- ", "\n  - ", "\n1. ", "\n- [ ] ", "\n---\n", "|"],
  ...[
    "\n|a|b|\n|-|-|\n",
    "[",
    "]",
    "](",
    ")",
    "![",
    "]: ",
    "<",
    ">",
    "<!--",
    '"',
    "&",
    "😀",
    "\ud83d",
  ],
];
/** Markdown soup in which each `§` becomes a word of its own. */
const soup = fc
  .array(
    fc.oneof(
      { weight: 30, arbitrary: fc.constantFrom(...MARKS) },
      {
        weight: 20,
        arbitrary: fc.constantFrom("§", "**§** ", "`§`", "[§](https://example.com/§)"),
      },
      {
        weight: 1,
        arbitrary: fc.constantFrom("§ ".repeat(700), "😀".repeat(2100), "*§*\n".repeat(120)),
      },
      { weight: 1, arbitrary: fc.constant(`[§](https://example.com/${"p".repeat(1900)}) `) },
    ),
    { maxLength: 80, size: "max" },
  )
  .map((atoms) => {
    let count = 0;
    return atoms.join("").replaceAll("§", () => `w${count++}w`);
  });

describe("any Markdown", () => {
  it("keeps every word, in order", () => {
    fc.assert(
      fc.property(soup, (markdown) => {
        const { text, entities } = formatMarkdown(markdown);
        // A fence's language is shown as the heading of its block.
        const languages = entities.map(({ language }) => language).join(" ");
        const words = (source) =>
          (source.match(/w\d+w/g) ?? []).filter((word) => !languages.includes(word));
        expect(words(plainText({ text, entities }))).toEqual(words(markdown));
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it("loses only white space in the split", () => {
    fc.assert(
      fc.property(soup, (markdown) => {
        const whole = formatMarkdown(markdown.toWellFormed()).text.replace(/\s/g, "");
        fc.pre(whole !== "");
        expect(
          render(markdown)
            .map(({ text }) => text)
            .join("")
            .replace(/\s/g, ""),
        ).toBe(whole);
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  it("gives parts that Telegram accepts, with their entities and without", async () => {
    const { newBot, group } = await scene();
    const { api } = newBot();
    await fc.assert(
      fc.asyncProperty(soup, async (markdown) => {
        for (const part of render(markdown)) {
          await api.sendMessage(group.chat, part.text, { entities: part.entities });
          await api.sendMessage(group.chat, plainText(part));
        }
      }),
      { seed: 3, numRuns: 150 },
    );
  });
});
