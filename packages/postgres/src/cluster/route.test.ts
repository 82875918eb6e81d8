import { expect, test } from "vitest";
import { chooseNode } from "./route.js";

const peer = (node, more = {}) => ({
  node,
  machine: `${node}-disk`,
  holds: 0,
  hasRoom: true,
  ...more,
});
const last = { node: "a", machine: "a-disk" };

test.each([
  ["the warm node", [peer("b"), peer("a", { holds: 8 })], ["a", "a"]],
  ["a node on the same disk", [peer("b"), peer("c", { machine: "a-disk" })], ["c", "c"]],
  ["the others in turn if it is gone", [peer("b"), peer("c")], ["b", "c"]],
  ["another if it is full", [peer("a", { hasRoom: false }), peer("b")], ["b", "b"]],
  ["another if it is far busier", [peer("a", { holds: 20 }), peer("b", { holds: 2 })], ["b", "b"]],
  ["nobody in particular if all are full", [peer("a", { hasRoom: false })], [undefined, undefined]],
])("chooses %s", (_, peers, expected) => {
  expect([0, 1].map((turn) => chooseNode(last, peers, turn))).toEqual(expected);
});
