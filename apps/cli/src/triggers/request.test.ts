import { expect, test } from "vitest";
import { BadInput } from "../bad-input.js";
import { parseTrigger } from "./request.js";

const withData = (json) => Buffer.from(`{"conversation":"a:1:2","text":"Hi","data":${json}}`);

test("data that is nested too deeply is the sender's fault, and not worth sending again", () => {
  const parse = () => parseTrigger(withData(`${"[".repeat(50_000)}${"]".repeat(50_000)}`));
  expect(parse).toThrow(BadInput);
  expect(parse).toThrow("nested too deeply");
});
