import { expect, test } from "vitest";
import { explainTurns } from "./explain.js";

test("a turn's account counts the messages that joined it after its start", () => {
  const entries = [
    { type: "turn-started", kind: "user_request", mode: "automatic", requests: [1] },
    { type: "turn-extended", requests: [3, 4] },
    { type: "steered", requests: [7], context: [6] },
  ].map((entry, index) => ({ ...entry, seq: 10 + index, at: 0 }));
  expect(explainTurns(entries).map(({ messages }) => messages)).toEqual([4]);
});
