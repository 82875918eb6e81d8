import { Client } from "discord.js";
import { expect, it } from "vitest";
import { discord } from "./channel.js";
import { render, renderRest } from "./render.js";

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

// The numbers are those with which the second and third parts of 0.1.0 began.
it.each([
  ["prose", prose, [52, 104], 300],
  ["a list", list, [36, 71], 200],
  ["code", code, [161, 314], 600],
  ["a table", table, [73, 134], 300],
])("goes on with %s where 0.1.0 stopped", (_, markdown, starts, count) => {
  for (const [index, start] of starts.entries())
    expect(numbers(renderRest(markdown, index + 1))).toEqual(range(start, count));
});

it("gives all of a reply of which nothing was sent, and none of one that was sent whole", () => {
  expect(renderRest(table, 0)).toEqual(render(table));
  expect(renderRest(prose, 99)).toEqual([]);
});

it("is offered by the channel", () => {
  const channel = discord(new Client({ intents: [] }), { chats: [] });
  expect(numbers(channel.renderRest(prose, 1))).toEqual(range(52, 300));
});
