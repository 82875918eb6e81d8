import { expect, test } from "vitest";
import { BadInput } from "../bad-input.js";
import { parseTrigger } from "./request.js";

const withData = (json) => Buffer.from(`{"conversation":"a:1:2","text":"Hi","data":${json}}`);

test("data that is nested too deeply is the sender's fault, and not worth sending again", () => {
  const parse = () => parseTrigger(withData(`${"[".repeat(50_000)}${"]".repeat(50_000)}`));
  expect(parse).toThrow(BadInput);
  expect(parse).toThrow("nested too deeply");
});

test.each([null, 1.5, {}])("the key %j is refused with what a key must be", (key) => {
  const body = Buffer.from(JSON.stringify({ conversation: "a:1:2", text: "Hi", key }));
  expect(() => parseTrigger(body)).toThrow("key: It must be a string or a whole number.");
});
