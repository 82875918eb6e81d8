import fc from "fast-check";
import { expect, test } from "vitest";
import { framed, turnContext, unframe } from "./markup.js";

const pieces = [
  "<",
  "/",
  ">",
  "\n",
  " ",
  '"',
  "&lt;",
  "&amp;",
  "amp;",
  "lt;",
  "chat-message",
  "TURN-context",
  "system-reminder",
  "x",
];
const hostile = fc
  .array(fc.constantFrom(...pieces), { maxLength: 14 })
  .map((chosen) => chosen.join(""));

test("no text or name can open or close a tag of ours, and the text reads back exactly", () => {
  const property = fc.property(hostile, hostile, (from, text) => {
    const prompt = `${framed("chat-message", { from }, text)}\n${turnContext(["ours"])}`;
    expect(prompt.match(/<[\s/]*(chat-message|turn-context|system-reminder)/gi)).toHaveLength(4);
    expect(unframe(prompt)?.map((message) => message.text)).toEqual([text]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("code reaches the model as typed", () => {
  expect(framed("chat-message", {}, "Array<string> && a &lt; b")).toContain(
    "\nArray<string> && a &lt; b\n",
  );
});
