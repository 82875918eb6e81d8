import { expect, test } from "vitest";
import { errandIn } from "./errands.js";
import { reply } from "./script.js";

const TOLD = ["I adopted a puppy named Biscuit.", "We moved to Lisbon.", "I'm a nurse."];

function answer(question, ...later) {
  const input = [...TOLD, question]
    .map((text) => `<chat-message from="Ada">\n${text}\n</chat-message>`)
    .join("\n");
  const messages = [{ role: "user", text: input }, ...later];
  const toolResults = later.slice(1).map(({ text }) => text);
  return reply({ messages, toolResults, history: input, input: later.length ? "" : input }).at(-1);
}

test.each([
  ["Do I have any pets?", 0],
  ["which city is home", 1],
  ["whats my job", 2],
])("%j finds a fact that was told in other words", (question, index) => {
  expect(answer(question).text).toBe(`You told me: “${TOLD[index]}”`);
});

test("with no match it searches, and then shows all that it was given", () => {
  const { tool } = answer("Who barks?");
  const found = '<chat-message from="Ada">\nI snore.\n</chat-message>';
  const later = [
    { role: "assistant", text: `${tool} {}` },
    { role: "user", text: found },
  ];
  const { text } = answer("Who barks?", ...later);
  for (const line of [...TOLD, "I snore."]) expect(text).toContain(line);
});

test("a reminder's delay can come last, and in words", () => {
  const before = Date.now();
  const { input } = errandIn("Could you remind me to call Bo in two hours?");
  expect(input.post).toBe("Reminder: call Bo");
  expect(Math.floor((Date.parse(input.at) - before) / 3_600_000)).toBe(2);
});
