import fc from "fast-check";
import { expect, it } from "vitest";
import { setScene } from "../../test/scene.js";
import { render } from "./render.js";

const texts = (markdown: string) => render(markdown).map(({ text }) => text);

const word = fc.oneof(
  fc.constantFrom(
    "Array<string>",
    "a_b",
    "2*3",
    "a||b",
    "👩‍👩‍👧‍👦",
    "é",
    "日本語",
    "@everyone",
    "\\",
  ),
  fc.nat(9999).map((n) => `w${n}`),
  fc.tuple(fc.constantFrom("x", "😀"), fc.nat(2500)).map(([unit, n]) => unit.repeat(n + 1)),
);
const prose = fc
  .array(fc.tuple(word, fc.constantFrom(" ", " ", "\n", "\n\n")), {
    minLength: 1,
    maxLength: 8,
  })
  .map((pairs) => pairs.flat().join(""));
const block = fc.record({
  body: prose,
  fence: fc.constantFrom("", "", "```", "```", "````"),
  language: fc.constantFrom("", "LANG"),
});
const document = fc
  .tuple(fc.array(block, { maxLength: 6 }), fc.boolean())
  .map(([blocks, cutShort]) => {
    const markdown = blocks
      .map(({ body, fence, language }) =>
        fence ? `\n${fence}${language}\n${body}\n${fence}\n` : body,
      )
      .join("");
    return { blocks, markdown: cutShort ? markdown.replace(/\n`{3,4}\n$/, "") : markdown };
  });

const unescaped = (text: string) => text.replace(/\\([^A-Za-z\d\s])/g, "$1");
const ink = (text: string) => text.replace(/\s/g, "");

/** Each visible character, marked with whether it shows as code. */
function shown(part: string, read = (prose: string) => prose) {
  const pieces = part.split(/`{3,4}(?:LANG)?/);
  expect(pieces.length % 2, "fences are balanced").toBe(1);
  return pieces
    .map((piece, n) => (n % 2 ? ink(piece).replace(/./gsu, "[$&]") : ink(read(piece))))
    .join("");
}

it("loses nothing, and keeps code as code in parts with balanced fences", () => {
  fc.assert(
    fc.property(document, ({ blocks, markdown }) => {
      const whole = blocks.map(({ body, fence }) =>
        shown(fence ? `${fence}\n${body}${fence}` : body),
      );
      expect(
        texts(markdown)
          .map((part) => shown(part, unescaped))
          .join(""),
      ).toBe(whole.join(""));
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("keeps every part whole and in bounds, whatever the backticks and wherever the cut falls", () => {
  const noise = fc.constantFrom(
    "`",
    "``",
    "```",
    "```js\n",
    "`".repeat(11),
    "\n",
    " ",
    "y",
    "\ud83d",
  );
  fc.assert(
    fc.property(
      fc.integer({ min: 1960, max: 2000 }),
      fc.array(noise, { maxLength: 25 }),
      (n, rest) => {
        const markdown = `${"x".repeat(n)}${rest.join("")}`;
        const parts = texts(markdown);
        for (const part of parts) expect(part).toMatch(/^(?=.*\S)\P{Surrogate}+$/su);
        for (const part of parts) expect(part.length).toBeLessThanOrEqual(2000);
        expect(parts.join("").replace(/[^xy]/g, "")).toBe(markdown.replace(/[^xy]/g, ""));
      },
    ),
    { seed: 2, numRuns: 1000 },
  );
});

it("gives only parts that Discord accepts and keeps as they are", async () => {
  const { start, send, posted } = await setScene();
  const channel = await start();
  const parts = fc
    .sample(document, { seed: 3, numRuns: 25 })
    .flatMap(({ markdown }) => texts(markdown));
  for (const [n, text] of parts.entries()) await send(channel, text, { key: String(n) });
  expect(parts.length).toBeGreaterThan(25);
  expect(posted()).toEqual(parts);
});

it("reopens a fence with its language, and keeps the indentation", () => {
  const parts = texts(`\`\`\`python\n${"    pass\n".repeat(300)}\`\`\``);
  expect(parts).toHaveLength(2);
  for (const part of parts) expect(part).toMatch(/^```python\n( {4}pass\n)+```$/);
});

it.each([
  "Array<string>, a_b and **unclosed",
  "Type ``` to start a block.",
  "snake_case_name, ~/a ~/b, a | b, &amp; and C:\\Users",
  "**a** *b* ***c*** ~~d~~ `e_*` [f_g](https://example.com/h_i_)",
  "**天气：**明天下雨。",
  "# A\n\n> b\n> c\n\n1. d\n   - e\n\n-# f",
  "<@1> <#2> <t:3:R> <:a_b_:4> </c_:5> :white_check_mark: ||spoiler|| ||**too**||",
  "https://example.com/_a_/__b__?q=*c* <https://example.com/d_>",
  "```make\nall:\n\techo *a* _b_\n```",
  "x".repeat(2000),
])("leaves %.30s as typed", (text) => {
  expect(texts(text)).toEqual([text]);
});

it.each([
  ["src/**/*.ts and lib/**/*.js", "src/\\*\\*/\\*.ts and lib/\\*\\*/\\*.js"],
  ["__init__.py", "\\_\\_init\\_\\_.py"],
  ["C:\\dir\\_x \\d+\\.", "C:\\dir\\\\_x \\d+\\\\."],
  ["a || b || c and a~~b~~c", "a \\|\\| b \\|\\| c and a\\~\\~b\\~\\~c"],
  ["arr[0](x)", "arr[0]\\(x)"],
  [">>> 1 + 1", "\\>>> 1 + 1"],
  ["def f():\n    # one\n    - two", "def f():\n    \\# one\n    \\- two"],
  ["**2*3** and a ` or `` b", "**2\\*3** and a \\` or \\`\\` b"],
  ["__two words__ _b_", "**two words** *b*"],
  ["#### Small", "**Small**"],
  ["``a`b``", "``a`b``"],
  ["````md\n```js\n````", "```md\n`\u200b``js\n```"],
  ["Run: ```sh\nls\n```\nDone", "Run:\n```sh\nls\n```\nDone"],
  ["**pass `**kwargs`**", "pass `**kwargs`"],
  ["[a*b*c](https://example.com/)", "a\\*b\\*c (<https://example.com/>)"],
  ["  return x\n}", "`  return x`\n}"],
  ["|a|b|\n|-|-|\n|天气|1|", "```\na    | b\n-----+--\n天气 | 1\n```"],
  ["|a|b|\n|-|-|\n|*c*|<@1>|", "**a**: *c*\n**b**: <@1>"],
])("writes %j as %j", (markdown, markup) => {
  expect(texts(markdown)).toEqual([markup]);
});

it("carries a quote and its emphasis over a cut", () => {
  const parts = texts(`> **${"word ".repeat(500)}end**`);
  expect(parts).toHaveLength(2);
  for (const part of parts) expect(part).toMatch(/^> \*\*word[a-z ]+d\*\*$/);
});

it("counts its backslashes towards the limit", () => {
  const parts = texts("_".repeat(5000));
  expect(parts).toEqual(Array(5).fill("\\_".repeat(1000)));
});
