import { expect, test } from "vitest";
import { createPromptCache } from "./prompt-cache.js";

const block = (letter, tokens, mark) => ({
  type: "text",
  text: letter.repeat(4 * tokens),
  ...(mark && { cache_control: { type: "ephemeral", ...mark } }),
});

function metered() {
  const clock = { minutes: 0 };
  const meter = createPromptCache(() => clock.minutes * 60_000);
  /** The tokens that are read, written and uncached. */
  function ask(...content) {
    const system = [{ type: "text", text: `x-anthropic-billing-header: ${Math.random()}` }];
    const usage = meter(JSON.stringify({ model: "m", system, messages: [{ content }] }));
    return [usage.cache_read_input_tokens, usage.cache_creation_input_tokens, usage.input_tokens];
  }
  return { clock, ask };
}

test("a prefix is read for five minutes after its last use, and then written again", () => {
  const { clock, ask } = metered();
  expect(ask(block("a", 2000, {}), block("b", 10))).toEqual([0, 2000, 10]);
  clock.minutes = 4;
  expect(ask(block("a", 2000), block("b", 10, {}))).toEqual([2000, 10, 0]);
  clock.minutes = 8;
  expect(ask(block("a", 2000), block("c", 10, {}))).toEqual([2000, 10, 0]);
  clock.minutes = 14;
  expect(ask(block("a", 2000), block("c", 10, { ttl: "1h" }))).toEqual([0, 2010, 0]);
  clock.minutes = 70;
  expect(ask(block("a", 2000), block("c", 10, {}))).toEqual([2010, 0, 0]);
});

test("a short prefix is not cached, and one that is far behind every mark is not found", () => {
  const { ask } = metered();
  expect(ask(block("a", 1000, {}))).toEqual([0, 0, 1000]);
  ask(block("a", 2000, {}));
  const between = (count) => Array.from({ length: count }, () => block("b", 1));
  expect(ask(block("a", 2000), ...between(20), block("c", 1, {}))).toEqual([0, 2021, 0]);
  expect(ask(block("a", 2000), ...between(19), block("c", 1, {}))).toEqual([2000, 20, 0]);
});
