import { expect, test } from "vitest";
import { repeatsIn, tookEffect } from "./count.js";

const events = (text) =>
  text.split(", ").map((line) => {
    const [what, step, value] = line.split(" ");
    return { what, step, value: Number(value) };
  });

test.each([
  ["began 1.1, began 1.2", []],
  ["began 1.1, began 1.1", [false]],
  ["began 1.1, yes 1.1, began 1.1", [true]],
  ["began 1.1, skip 1.1, began 1.1", [false]],
  ["began 1.1, yes 1.2, began 1.1", [false]],
  ["began 1.1, began 1.1, yes 1.1", [false]],
  ["yes 1.1, began 1.1, began 1.1", [false]],
  ["began 1.1, yes 1.1, yes 1.1, began 1.1, began 1.1", [true, false]],
])("a yes covers only the step's next run: %s", (text, expected) => {
  expect(repeatsIn(events(text)).map(({ hadYes }) => hadYes)).toEqual(expected);
});

test("an effect belongs to the call whose process had it, also when it comes late", () => {
  const file = events(
    "called 1.1 100, called 1.1 200, began 1.1 7, called 1.1 300, began 1.1 8, effect 1.1 7",
  );
  expect([150, 250, 350].map((at) => tookEffect(file, "1.1", at))).toEqual([false, true, false]);
});
