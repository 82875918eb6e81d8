import { Bot } from "grammy";
import { expect, it } from "vitest";
import { telegram } from "../channel.js";
import { render, renderRest } from "../render.js";

const times = (count, write, gap) => Array.from({ length: count }, (_, n) => write(n)).join(gap);
const numbers = (parts) => parts.flatMap(({ text }) => text.match(/(?<=w)\d+/g) ?? []).map(Number);
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);

const prose = times(300, (n) => `Point w${n} is **bold**, or it is not.`, "\n\n");
const list = times(
  200,
  (n) => `- Item w${n}, [a link](https://example.com/${n})\n  and more`,
  "\n",
);
const code = `\`\`\`py\n${times(600, (n) => `\tprint(w${n})`, "\n")}\n\`\`\``;
const table = `|a|b|\n|-|-|\n${times(300, (n) => `|w${n}|${"x".repeat(n % 50)}|`, "\n")}`;
const images = times(300, (n) => `![w${n}](https://example.com/a.png) src/**/*.ts`, "\n");

// The numbers are those with which the second and third parts of 0.1.0 began.
it.each([
  ["prose", prose, [90, 180], 300],
  ["a list", list, [77, 152], 200],
  ["images and globs", images, [89, 176], 300],
  ["code", code, [323], 600],
  ["a table", table, [133, 251], 300],
])("goes on with %s where 0.1.0 stopped", (_, markdown, starts, count) => {
  for (const [index, start] of starts.entries())
    expect(numbers(renderRest(markdown, index + 1))).toEqual(range(start, count));
});

it("gives all of a reply of which nothing was sent, and none of one that was sent whole", () => {
  expect(renderRest(table, 0)).toEqual(render(table));
  expect(renderRest(prose, 99)).toEqual([]);
});

it.each([
  ["3,000 columns", `${"|a".repeat(3000)}|\n${"|-".repeat(3000)}|\n${"|x|\n".repeat(3000)}`],
  ["15,000 code spans", "`a` ".repeat(15_000)],
  ["40,000 underscores", `a${"_".repeat(40_000)}`],
])("starts again a reply with %s, which 0.1.0's renderer cannot afford", (_, markdown) => {
  expect(renderRest(markdown, 1)).toEqual(render(markdown));
});

it("is offered by the channel", () => {
  const channel = telegram(new Bot("1:token"), { chats: [] });
  expect(numbers(channel.renderRest(prose, 1))).toEqual(range(90, 300));
});
