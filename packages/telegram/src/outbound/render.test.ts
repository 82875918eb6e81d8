import { format } from "@turnkeeper/markdown";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scene } from "../../test/scene.js";
import { entitiesOf } from "./entities.js";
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
    ["```ts\n  a<b>\n\t**c**\n```", "  a<b>\n    **c**", ["pre|  a<b>\n    **c**|ts"]],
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
    ["**天气：**明天下雨。", "天气：明天下雨。", ["bold|天气："]],
    ["# A **b**", "A b", ["bold|A b"]],
    ["a\tb **c**", "a    b c", ["bold|c"]],
    ["  return x\n}", "  return x\n}", ["code|  return x"]],
    [
      "|a|b|\n|-|-|\n|*c*|[d](https://example.com/)|",
      "a: c\nb: d",
      ["bold|a", "italic|c", "bold|b", "text_link|d|https://example.com/"],
    ],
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

  it("counts the pieces into which Telegram cuts bold around code", () => {
    const parts = render(`**${"a `b` ".repeat(80)}c**`);
    expect(parts.map(({ entities }) => entities.length)).toEqual([31, 31, 21]);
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
        const whole = format(markdown);
        const [text, entities] = [whole.text, entitiesOf(whole)];
        // A fence's language is shown as the heading of its block.
        const languages = entities.map(({ language }) => language).join(" ");
        const words = (source) =>
          (source.match(/w\d+w/g) ?? []).filter((word) => !languages.includes(word));
        const [shown, typed] = [words(plainText({ text, entities })), words(markdown)];
        // A table's records repeat its header.
        if (markdown.includes("-|")) expect(new Set(shown)).toEqual(new Set(typed));
        else expect(shown).toEqual(typed);
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it("loses only white space in the split", () => {
    fc.assert(
      fc.property(soup, (markdown) => {
        const whole = format(markdown).text.replace(/\s/g, "");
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

  it("keeps the limits, with entities that nest as Telegram allows", () => {
    fc.assert(
      fc.property(soup, (markdown) => {
        for (const part of render(markdown)) {
          const { text, entities = [] } = part;
          expect(plainText(part).length).toBeLessThanOrEqual(4096);
          expect(entities.length).toBeLessThanOrEqual(90);
          expect(text).not.toMatch(/[\t\p{Cs}]/u);
          const open = [{ type: "message", end: text.length }];
          for (const { type, offset, length } of entities) {
            while (open.at(-1).end <= offset) open.pop();
            expect(length > 0 && offset + length <= open.at(-1).end).toBe(true);
            expect(open.some((outer) => [type, "code", "pre"].includes(outer.type))).toBe(false);
            open.push({ type, end: offset + length });
          }
        }
      }),
      { seed: 4, numRuns: 100 },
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
